// Decides which of a tab's debugger events the engine may hear.

import { ignore } from '../../worker/problems.js';
import { LEFT } from './gate.js';
import { allowlist } from './policy.js';

const KEPT_REQUESTS = 5000;

export class EventFilter {
  /** @param {import('./gate.js').Gate} gate */
  constructor(gate) {
    this.gate = gate;
    /** @type {Set<string>} The open requests of allowed documents. */
    this.requests = new Set();
    /** @type {Set<string>} Frames on their way to a foreign page, whose requests may be heard before its arrival. */
    this.leaving = new Set();
    /** @type {Map<string, string>} The origin of each frame's document. */
    this.origins = new Map();
    /** @type {Set<string | undefined>} The debugger sessions of allowed documents' web workers. */
    this.workers = new Set();
    /** @type {(() => void) | undefined} Passes on a dialog that opened while the person had the tab. */
    this.heldDialog = undefined;
  }

  /**
   * @param {string | undefined} sessionId
   * @param {string} method
   * @param {any} params
   * @returns {boolean}
   */
  admits(sessionId, method, params) {
    const { gate } = this;
    /** @type {(method: string, params: object) => false} */
    const answer = (reply, sent) => {
      gate.line.send(sessionId, reply, sent).catch(ignore);
      return false;
    };
    if (this.workers.has(sessionId)) return true;
    switch (method) {
      case 'Target.attachedToTarget':
        if (params.targetInfo.type === 'worker') this.noteWorker(params.sessionId, params.targetInfo.url);
        return true;
      case 'Target.detachedFromTarget':
        this.workers.delete(params.sessionId);
        return true;
      case 'Page.frameNavigated':
        this.leaving.delete(params.frame.id);
        if (params.frame.url.startsWith('http')) this.origins.delete(params.frame.id);
        return this.staysAllowed(params.frame.id, params.frame.unreachableUrl ?? params.frame.url + (params.frame.urlFragment ?? ''));
      case 'Page.navigatedWithinDocument':
        return this.staysAllowed(params.frameId, params.url);
      case 'Page.frameStoppedLoading':
        this.leaving.delete(params.frameId);
        return true;
      case 'Runtime.executionContextCreated':
        if (params.context.auxData?.isDefault) this.origins.set(params.context.auxData.frameId, params.context.origin);
        return true;
      case 'Runtime.consoleAPICalled':
      case 'Runtime.exceptionThrown':
        return this.isOwn(gate.frameOfWorld(sessionId, params.exceptionDetails ?? params)?.id);
      case 'Log.entryAdded':
        // An entry names no frame.
        return this.requests.has(params.entry.networkRequestId)
          || !gate.frames.all().some((frame) => frame.pageWorld && frame.pageWorld.channel.address.sessionId === sessionId);
      case 'Fetch.requestPaused':
        return this.isOwnRequest(params) || answer('Fetch.continueRequest', { requestId: params.requestId });
      case 'Fetch.authRequired':
        return (this.isOwnRequest(params) && allowlist.allows(params.request.url))
          || answer('Fetch.continueWithAuth', { requestId: params.requestId, authChallengeResponse: { response: 'Default' } });
      case 'Page.screencastFrame':
        return !gate.frames.all().length || answer('Page.screencastFrameAck', { sessionId: params.sessionId });
      case 'Page.fileChooserOpened':
        return this.isOwn(params.frameId);
      case 'Page.javascriptDialogOpening':
        return this.admitsDialog(sessionId, params);
      case 'Page.javascriptDialogClosed':
        this.heldDialog = undefined;
        return true;
      default:
        return !method.startsWith('Network.') || this.admitsTraffic(method, params);
    }
  }

  /**
   * @param {string} frameId
   * @param {string} url
   */
  staysAllowed(frameId, url) {
    if (frameId === this.gate.line.targetId && !allowlist.allows(url)) void this.gate.close(LEFT);
    return !this.gate.closed;
  }

  /**
   * A worker has the origin of the document that started it.
   * @param {string} sessionId
   * @param {string} url
   */
  noteWorker(sessionId, url) {
    const origin = URL.parse(url)?.origin;
    const starters = Array.from(this.gate.tab?.frames.values() ?? []).filter(({ id }) => this.origins.get(id) === origin);
    if (starters.length && starters.every(({ id }) => this.isOwn(id))) this.workers.add(sessionId);
  }

  /** @param {string | undefined} frameId */
  isOwn(frameId) {
    const frame = this.gate.tab?.frames.get(frameId ?? '');
    return frame !== undefined && !this.gate.frames.isForeign(frame);
  }

  /**
   * An allowed page's calls to any server are its own; a document belongs to the site that it comes from.
   * @param {{frameId: string, request: {url: string}, type?: string, resourceType?: string}} event
   */
  isOwnRequest({ frameId, request, type, resourceType }) {
    if ((type ?? resourceType) !== 'Document') return !this.leaving.has(frameId) && this.isOwn(frameId);
    const allowed = allowlist.allows(request.url);
    if (allowed) this.leaving.delete(frameId);
    else this.leaving.add(frameId);
    return allowed;
  }

  /**
   * @param {string} method
   * @param {any} params
   */
  admitsTraffic(method, params) {
    if (method === 'Network.requestWillBeSent') {
      if (this.isOwnRequest(params)) this.requests.add(params.requestId);
      else this.requests.delete(params.requestId);
      if (this.requests.size > KEPT_REQUESTS) this.requests.delete(String(this.requests.values().next().value));
    }
    return this.requests.has(params.requestId);
  }

  /**
   * Between commands a dialog is the person's to answer.
   * @param {string | undefined} sessionId
   * @param {{url: string, frameId?: string}} dialog
   */
  admitsDialog(sessionId, dialog) {
    if (!(dialog.frameId ? this.isOwn(dialog.frameId) : allowlist.allows(dialog.url))) return false;
    if (this.gate.driver.isDriving) return true;
    this.heldDialog = () => this.gate.line.onEvent(sessionId, 'Page.javascriptDialogOpening', dialog);
    return false;
  }

  /** A dialog that is still open would block the command that is about to run. */
  releaseDialog() {
    this.heldDialog?.();
    this.heldDialog = undefined;
  }
}
