// Stands in for the debugger where Chrome refuses it. It answers the few protocol commands that the engine
// needs for a tab's top document, with scripting, tabs and webNavigation, so the actions are the same code.

import { Failure, ignore } from '../../worker/problems.js';
import { evaluateInPage, pageEvalMode } from './dom-eval.js';
import { ENGINE_FILE } from './host.js';

const INPUT_FILES = ['own/page/veil.js', 'own/page/dom-input.js'];
const NO_EFFECT = /^(\w+\.(enable|disable)|Runtime\.addBinding|Target\.setAutoAttach|Emulation\.setFocusEmulationEnabled|Input\.setInterceptDrags|Page\.stopLoading)$/;
/** They would seem to work while the events that they rest on never came. */
const UNSUPPORTED_ACTIONS = new Set(['route', 'emulate', 'clock', 'init_script', 'drag', 'tap', 'upload', 'cookies']);
const UNHEARD_CLAIMS = ['request', 'console', 'dialog'];
const [PAGE_WORLD, OWN_WORLD] = [1, 2];

export class DomLine {
  /**
   * @param {string} targetId
   * @param {number} tabId
   * @param {string} refusal What Chrome said.
   */
  constructor(targetId, tabId, refusal) {
    this.targetId = targetId;
    this.tabId = tabId;
    this.refusal = refusal.replace(/\.$/, '');
    this.evalMode = pageEvalMode();
    /** @type {(sessionId: string | undefined, method: string, params: any) => void} */
    this.onEvent = ignore;
    /** @type {(reason: string) => void} */
    this.onLost = ignore;
    this.documentId = '';
    this.navigating = false;
    /** @type {((outcome: object) => void) | undefined} Answers Page.navigate. */
    this.arrive = undefined;
    /** @type {Map<string, Promise<unknown>>} The files that the current document has been given. */
    this.loaded = new Map();
    /** @type {Promise<unknown>} */
    this.inputQueue = Promise.resolve();
    /** @type {{events: object[], sent: Promise<void>} | undefined} Input that has yet to be sent. */
    this.gesture = undefined;
    this.unlisten = this.listen();
  }

  async close() {
    for (const remove of this.unlisten) remove();
  }

  /** @param {string} what */
  needsDebugger(what) {
    return new Failure({ message: `${what} needs the debugger, which Chrome refused: ${this.refusal}`, fatal: true });
  }

  /**
   * @param {Command} command
   * @returns {string} The warning that goes with it. It throws if the command cannot be done this way.
   */
  admit({ action, args = {} }) {
    /** @type {(checks: any[]) => string | undefined} */
    const unheard = (checks) => checks.map((check) => UNHEARD_CLAIMS.find((key) => key in check) ?? unheard(check.not ?? [])).find(Boolean);
    const claim = unheard(args.checks ?? []);
    if (claim) throw this.needsDebugger(`expecting a ${claim}`);
    if (args.faults?.length) throw this.needsDebugger(`watching for ${args.faults.join(', ')}`);
    if (UNSUPPORTED_ACTIONS.has(action)) throw this.needsDebugger(action);
    if (args.wait_until === 'idle' || args.full_page) throw this.needsDebugger(args.full_page ? 'full_page' : 'wait_until: idle');
    return `Chrome refused the debugger (${this.refusal}), so DOM events stand in for real input`;
  }

  /** @type {(method: string, params?: object) => void} */
  emit(method, params) {
    this.onEvent(undefined, method, { frameId: this.targetId, ...params });
  }

  listen() {
    const { webNavigation: events } = chrome;
    /** @param {{url: string}} details */
    const moved = ({ url }) => {
      this.navigating = false;
      this.emit('Page.navigatedWithinDocument', { url });
      this.arrive?.({});
    };
    /** @type {[any, (details: any) => void][]} */
    const listeners = [
      [events.onBeforeNavigate, ({ url }) => {
        this.navigating = true;
        this.emit('Page.frameStartedNavigating', { url, navigationType: 'differentDocument' });
      }],
      [events.onCommitted, ({ url, documentId }) => {
        Object.assign(this, { documentId, navigating: false, loaded: new Map() });
        this.emit('Runtime.executionContextsCleared');
        this.emit('Page.frameNavigated', { frame: { id: this.targetId, url, loaderId: documentId } });
        this.announceWorlds(url);
        this.arrive?.({ loaderId: documentId });
      }],
      [events.onDOMContentLoaded, () => this.emit('Page.domContentEventFired')],
      [events.onCompleted, () => this.emit('Page.loadEventFired')],
      [events.onErrorOccurred, ({ error }) => {
        this.navigating = false;
        this.emit('Page.frameStoppedLoading');
        this.arrive?.({ errorText: error });
      }],
      [events.onHistoryStateUpdated, moved],
      [events.onReferenceFragmentUpdated, moved],
    ];
    return listeners.map(([event, listener]) => {
      const own = (/** @type {any} */ details) => details.tabId === this.tabId && details.frameId === 0 && listener(details);
      event.addListener(own);
      return () => event.removeListener(own);
    });
  }

  /** @param {string} url */
  announceWorlds(url) {
    for (const id of [PAGE_WORLD, OWN_WORLD]) {
      const origin = id === OWN_WORLD ? location.origin : URL.parse(url)?.origin;
      const context = { id, uniqueId: `${id} ${this.documentId}`, origin, auxData: { frameId: this.targetId, isDefault: id === PAGE_WORLD } };
      this.emit('Runtime.executionContextCreated', { context });
    }
  }

  /**
   * @param {string | undefined} _sessionId
   * @param {string} method
   * @param {any} params
   * @returns {Promise<any>}
   */
  async send(_sessionId, method, params) {
    const { tabId } = this;
    switch (method) {
      case 'Page.getFrameTree': {
        const { url = '', documentId = '' } = (await chrome.webNavigation.getFrame({ tabId, frameId: 0 })) ?? {};
        this.documentId ||= documentId;
        return { frameTree: { frame: { id: this.targetId, url, loaderId: documentId } } };
      }
      case 'Runtime.enable':
        return this.announceWorlds((await chrome.tabs.get(tabId)).url ?? '');
      case 'Runtime.evaluate':
        return this.evaluate(params);
      case 'Page.navigate':
        return new Promise((resolve, reject) => {
          this.arrive = resolve;
          chrome.tabs.update(tabId, { url: params.url }).catch(reject);
        });
      case 'Page.reload':
        return chrome.tabs.reload(tabId);
      case 'Page.getNavigationHistory': {
        // An extension cannot read a tab's history, only step through it.
        const { url, title } = await chrome.tabs.get(tabId);
        return { currentIndex: 1, entries: [-1, 0, 1].map((id) => ({ id, url, title })) };
      }
      case 'Page.navigateToHistoryEntry':
        // tabs.goBack would skip the entries that no real gesture made.
        return this.inject({ func: (/** @type {number} */ step) => history.go(step), args: [params.entryId] });
      case 'Page.bringToFront':
        return chrome.tabs.update(tabId, { active: true });
      case 'Page.captureScreenshot':
        return this.capture(params);
      case 'Input.dispatchMouseEvent':
      case 'Input.dispatchKeyEvent':
      case 'Input.insertText':
        return this.input(method, params);
      default:
        if (!NO_EFFECT.test(method) || method === 'Fetch.enable') throw this.needsDebugger('this step');
        return {};
    }
  }

  /**
   * An extension may not evaluate text in its own world, so the engine's few expressions are recognised instead.
   * @param {{expression: string, uniqueContextId: string}} params
   */
  async evaluate({ expression, uniqueContextId }) {
    const [world, documentId] = uniqueContextId.split(' ');
    if (documentId !== this.documentId) throw new Error('the page navigated');
    if (Number(world) === PAGE_WORLD) return evaluateInPage({ tabId: this.tabId, documentIds: [documentId] }, expression);
    await this.equip();
    if (expression === 'typeof flowrun') return { result: { value: 'function' } };
    const files = /^\/\/ files: (.*)/.exec(expression)?.[1];
    if (files) return { result: { value: await this.load(files.split(' ')) } };
    if (!expression.startsWith('flowrun(')) throw this.needsDebugger('reaching into a frame');
    const [operation, call] = JSON.parse(`[${expression.slice('flowrun('.length, -1)}]`);
    return { result: { value: await this.operate(operation, call, documentId) } };
  }

  async equip() {
    const equipped = this.loaded.get(ENGINE_FILE) ?? this.inject({ func: () => 'flowrun' in globalThis }).then(async (present) => {
      if (!present) await this.inject({ files: [ENGINE_FILE] });
      await this.load(INPUT_FILES);
    });
    this.loaded.set(ENGINE_FILE, equipped);
    await equipped;
  }

  /**
   * A script that is run twice logs an error in the page, so the document is asked which it has.
   * @param {string[]} files
   */
  async load(files) {
    for (const file of files) {
      const isNew = await this.inject({ func: (/** @type {string} */ name) => !(name in globalThis) && Reflect.set(globalThis, name, true), args: [file] });
      if (isNew) await this.inject({ files: [file] });
    }
  }

  /**
   * @param {object} script
   * @param {string} [documentId]
   * @returns {Promise<any>}
   */
  async inject(script, documentId = this.documentId) {
    const injection = /** @type {any} */ ({ target: { tabId: this.tabId, documentIds: [documentId] }, injectImmediately: true, ...script });
    const results = await chrome.scripting.executeScript(injection).catch((error) => {
      throw new Error(/removed|No (document|frame)|error page/i.test(error.message) ? 'the page navigated' : error.message);
    });
    return results[0]?.result;
  }

  /**
   * Runs an operation of flowrun.js, and passes on what the debugger would have heard meanwhile.
   * @param {string} operation
   * @param {object} call
   * @param {string} documentId
   */
  async operate(operation, call, documentId) {
    const func = (/** @type {string} */ name, /** @type {string} */ text) => Reflect.get(globalThis, 'operateWithoutDebugger')(name, text);
    const answer = await this.inject({ func, args: [operation, JSON.stringify(call)] }, documentId);
    if (!answer) throw new Error('the page navigated');
    const { outcome, notices, destination } = JSON.parse(answer);
    if (documentId !== this.documentId) return outcome;
    for (const payload of notices) this.emit('Runtime.bindingCalled', { payload, executionContextId: OWN_WORLD });
    if (destination && !this.navigating) this.emit('Page.frameRequestedNavigation', { url: destination, disposition: 'currentTab' });
    return outcome;
  }

  /**
   * The events of one gesture are sent in one call: the first may make the page leave.
   * @param {string} method
   * @param {object} params
   */
  input(method, params) {
    const { documentId } = this;
    if (!this.gesture) {
      /** @type {object[]} */
      const events = [];
      const sent = this.inputQueue.then(() => new Promise((resolve) => setTimeout(resolve))).then(async () => {
        this.gesture = undefined;
        await this.equip();
        const { problem } = await this.operate('dispatchDomInput', { events }, documentId);
        if (problem) throw new Failure(problem);
      });
      this.gesture = { events, sent };
      this.inputQueue = sent.catch(ignore);
    }
    this.gesture.events.push({ method, ...params });
    return this.gesture.sent;
  }

  /**
   * Frames cannot be told apart here, so all are hidden.
   * @param {{clip?: object, format: 'png' | 'jpeg'}} params
   */
  async capture({ clip, format }) {
    if (clip) throw this.needsDebugger('a picture of an element');
    const { tabId, documentId } = this;
    await this.equip();
    await this.operate('veilEveryFrame', { hidden: true }, documentId);
    let switched = false;
    const noteSwitch = () => (switched = true);
    chrome.tabs.onActivated.addListener(noteSwitch);
    try {
      const before = await chrome.tabs.get(tabId);
      const picture = await chrome.tabs.captureVisibleTab(before.windowId, { format });
      // It captures whichever tab is in front.
      if (!before.active || !(await chrome.tabs.get(tabId)).active || switched || documentId !== this.documentId) throw new Error('another page came to the front');
      return { data: picture.slice(picture.indexOf(',') + 1) };
    } finally {
      chrome.tabs.onActivated.removeListener(noteSwitch);
      await this.operate('veilEveryFrame', { hidden: false }, documentId).catch(ignore);
    }
  }
}
