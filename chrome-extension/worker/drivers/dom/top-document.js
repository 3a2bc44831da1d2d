// Follows a tab's top document through webNavigation, and calls into it through scripting.

import { documentGone, ignore } from '../../problems.js';

const SCRIPTS = ['flowrun.js', 'own/page/dom-input.js', 'own/page/hide-frames.js'];
const WORLDS = /** @type {const} */ (['page', 'own']);

/** @type {Source} No request is heard, so none is asked about. */
const source = { isTop: true, isWorker: false, closed: false, caughtUp: async () => {}, requestBody: () => Promise.reject(documentGone()), responseBody: () => Promise.reject(documentGone()) };

export class TopDocument {
  /**
   * @param {string} frameId
   * @param {number} tabId
   */
  constructor(frameId, tabId) {
    this.frameId = frameId;
    this.tabId = tabId;
    /** @type {DriverClient} */
    this.client = { setup: {}, hear: ignore };
    this.documentId = '';
    this.navigating = false;
    /** @type {(outcome: Navigated) => void} Answers `navigate`. */
    this.arrive = ignore;
    /** @type {Map<string, Promise<unknown>>} The files that the current document has been given. */
    this.loaded = new Map();
    /** @type {() => void} */
    this.stop = ignore;
  }

  get target() {
    return { tabId: this.tabId, documentIds: [this.documentId] };
  }

  /** @type {<N extends keyof Events>(name: N, event: Events[N]) => void} */
  emit(name, event) {
    this.client.hear(name, { ...event, source });
  }

  /** @param {DriverClient} client */
  listen(client) {
    this.client = client;
    const { frameId } = this;
    const { webNavigation: events } = chrome;
    /** @type {(outcome: Navigated) => void} */
    const end = (outcome) => {
      this.navigating = false;
      this.arrive(outcome);
    };
    /** @param {{url: string}} details */
    const moved = ({ url }) => {
      this.emit('onAddress', { frameId, url });
      end({});
    };
    /** @type {[any, (details: any) => void][]} */
    const listeners = [
      [events.onBeforeNavigate, ({ url }) => {
        this.navigating = true;
        this.emit('onNavigationStart', { frameId, url });
      }],
      [events.onCommitted, ({ url, documentId }) => {
        this.enter('onCommit', url, documentId);
        end({ documentId });
      }],
      [events.onDOMContentLoaded, () => this.emit('onMilestone', { frameId, name: 'parsed' })],
      [events.onCompleted, () => this.emit('onMilestone', { frameId, name: 'loaded' })],
      [events.onErrorOccurred, ({ error }) => {
        this.emit('onMilestone', { frameId, name: 'stopped' });
        end({ error });
      }],
      [events.onHistoryStateUpdated, moved],
      [events.onReferenceFragmentUpdated, moved],
    ];
    const removers = listeners.map(([event, listener]) => {
      const own = (/** @type {any} */ details) => details.tabId === this.tabId && details.frameId === 0 && listener(details);
      event.addListener(own);
      return () => event.removeListener(own);
    });
    this.stop = () => removers.forEach((remove) => remove());
  }

  /** Tells of the document that is there already. */
  async find() {
    const { url = '', documentId = '' } = (await chrome.webNavigation.getFrame({ tabId: this.tabId, frameId: 0 })) ?? {};
    if (!this.documentId || this.documentId === documentId) this.enter('onFound', url, documentId);
  }

  /** @type {(how: 'onCommit' | 'onFound', url: string, documentId: string) => void} */
  enter(how, url, documentId) {
    const { frameId } = this;
    if (documentId !== this.documentId) this.emit('onWorldsGone', { ids: WORLDS.map((kind) => `${kind} ${this.documentId}`) });
    Object.assign(this, { documentId, loaded: new Map() });
    this.emit(how, { frameId, url, documentId });
    for (const kind of WORLDS) this.emit('onWorld', { frameId, id: `${kind} ${documentId}`, kind, origin: URL.parse(url)?.origin ?? '' });
  }

  /** @type {Driver['navigate']} */
  navigate(url) {
    return new Promise((resolve, reject) => {
      this.arrive = resolve;
      chrome.tabs.update(this.tabId, { url }).catch(reject);
    });
  }

  /** @type {(script: object, target?: object) => Promise<any>} */
  async inject(script, target = this.target) {
    const results = await chrome.scripting.executeScript(/** @type {any} */ ({ target, injectImmediately: true, ...script })).catch((error) => {
      throw /removed|No (document|frame)|error page/i.test(error.message) ? documentGone() : error;
    });
    return results[0]?.result;
  }

  /** @param {string} file */
  load(file) {
    const loading = this.loaded.get(file) ?? this.inject({ files: [file] });
    this.loaded.set(file, loading);
    return loading;
  }

  /** @type {(operation: string, call: object) => Promise<PageAnswer>} It passes on what the debugger would have heard meanwhile. */
  async call(operation, call) {
    const { documentId, frameId, target } = this;
    for (const file of SCRIPTS) if (documentId === this.documentId) await this.load(file);
    const func = (/** @type {string} */ name, /** @type {string} */ text) => Reflect.get(globalThis, 'operateWithoutDebugger')(name, text);
    const answer = await this.inject({ func, args: [operation, JSON.stringify(call)] }, target);
    if (!answer) throw documentGone();
    const { outcome, notices, destination } = JSON.parse(answer);
    if (documentId !== this.documentId) return outcome;
    for (const text of notices) this.emit('onMessage', { topic: 'notice', worldId: `own ${documentId}`, text });
    if (destination && !this.navigating) this.emit('onNavigationAsked', { frameId, url: destination, inPlace: true });
    return outcome;
  }
}
