// Decides which of a tab's events the engine may hear.

import { keep } from '../../worker/bounded.js';
import { ignore } from '../../worker/problems.js';
import { LEFT } from './gate.js';
import { allowlist } from './policy.js';

const KEPT_REQUESTS = 5000;

const always = () => true;

/** @param {Promise<unknown>} answer Given in the engine's place. */
function settled(answer) {
  answer.catch(ignore);
  return false;
}

export class EventFilter {
  /** @param {import('./gate.js').Gate} gate */
  constructor(gate) {
    this.gate = gate;
    /** @type {Map<string, true>} The open requests of allowed documents. */
    this.requests = new Map();
    /** @type {Set<string>} Frames on their way to a foreign page, whose requests may be heard before its arrival. */
    this.leaving = new Set();
    /** @type {Map<string, string>} The origin of each frame's document. */
    this.origins = new Map();
    /** @type {WeakSet<Source>} The web workers of allowed documents. */
    this.workers = new WeakSet();
    /** @type {Heard<'onDialog'> | undefined} One that opened while the person had the tab. */
    this.waitingDialog = undefined;
  }

  /** @type {{[N in keyof Events]: (event: Heard<N>) => boolean}} */
  rules = {
    onFrame: always, onFrameGone: always, onNavigationAsked: always, onNavigationStart: always, onWorldsGone: always, onMessage: always,
    onPopup: always, onDrag: always, onPasskey: always, onInterrupted: always, onResumed: always, onClosed: always, onWorkerEnd: always, onWorkerRestart: always,
    onFound: ({ frameId, url }) => this.staysAllowed(frameId, url),
    onAddress: ({ frameId, url }) => this.staysAllowed(frameId, url),
    onCommit: ({ frameId, url, unreachable }) => {
      this.leaving.delete(frameId);
      if (url.startsWith('http') && !unreachable) this.origins.delete(frameId);
      return this.staysAllowed(frameId, url);
    },
    onMilestone: ({ frameId, name }) => {
      if (name === 'stopped') this.leaving.delete(frameId);
      return true;
    },
    onWorld: ({ frameId, kind, origin }) => {
      if (kind === 'page') this.origins.set(frameId, origin);
      return true;
    },
    // A worker has the origin of the document that started it.
    onWorker: ({ url, source }) => {
      const starters = Array.from(this.gate.tab?.frames.keys() ?? []).filter((id) => this.origins.get(id) === URL.parse(url)?.origin);
      if (starters.length && starters.every((id) => this.isOwn(id))) this.workers.add(source);
      return true;
    },
    onConsole: ({ frameId }) => this.isOwn(frameId),
    onException: ({ frameId }) => this.isOwn(frameId),
    onFileChooser: ({ frameId }) => this.isOwn(frameId),
    // An entry names no frame.
    onBrowserLog: ({ requestId = '', source }) => this.requests.has(requestId) || !this.gate.frames.all().some(({ pageWorld }) => pageWorld?.source === source),
    // A socket names no frame.
    onSocketMessage: () => false,
    // Between commands a dialog is the person's to answer.
    onDialog: (dialog) => {
      if (!(dialog.frameId ? this.isOwn(dialog.frameId) : allowlist.allows(dialog.url))) return false;
      if (!this.gate.controller.isDriving) this.waitingDialog = dialog;
      return this.gate.controller.isDriving;
    },
    onDialogClosed: () => {
      this.waitingDialog = undefined;
      return true;
    },
    onRequest: (request) => {
      if (request.type === 'Download' ? allowlist.allows(request.url) : this.isOwnRequest(request)) keep(this.requests, request.id, true, KEPT_REQUESTS);
      else this.requests.delete(request.id);
      return this.requests.has(request.id);
    },
    onRequestSent: ({ id }) => this.requests.has(id),
    onRawResponse: ({ id }) => this.requests.has(id),
    onResponse: ({ id }) => this.requests.has(id),
    onRequestEnd: ({ id }) => this.requests.has(id),
    onPaused: (request) => this.isOwnRequest(request) || settled(request.proceed()),
    onUnheardSocket: () => false,
    onChallenge: (request) => (this.isOwnRequest(request) && allowlist.allows(request.url)) || settled(request.answer('ask the person')),
  };

  /** @type {<N extends keyof Events>(name: N, event: Heard<N>) => boolean} */
  admits(name, event) {
    return this.workers.has(event.source) || this.rules[name](event);
  }

  /** @type {(frameId: string, url: string) => boolean} */
  staysAllowed(frameId, url) {
    if (frameId === this.gate.inner?.id && !allowlist.allows(url)) void this.gate.close(LEFT);
    return !this.gate.closed;
  }

  /** @param {string | undefined} frameId */
  isOwn(frameId) {
    const frame = this.gate.tab?.frames.get(frameId ?? '');
    return frame !== undefined && !this.gate.frames.isForeign(frame);
  }

  /**
   * An allowed page's calls to any server are its own; a document belongs to the site that it comes from.
   * @param {{frameId?: string, url: string, type?: string}} request
   */
  isOwnRequest({ frameId = '', url, type }) {
    if (type !== 'Document') return !this.leaving.has(frameId) && this.isOwn(frameId);
    const allowed = allowlist.allows(url);
    if (allowed) this.leaving.delete(frameId);
    else this.leaving.add(frameId);
    return allowed;
  }

  /** A dialog that is still open would block the command that is about to run. */
  releaseDialog() {
    if (this.waitingDialog) this.gate.tab?.hear('onDialog', this.waitingDialog);
    this.waitingDialog = undefined;
  }
}
