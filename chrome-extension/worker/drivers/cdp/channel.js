// The connection to a tab, to one of its frames that runs in another process, or to a worker.

import { ignore } from '../../problems.js';

/** @implements {Source} */
export class Channel {
  /**
   * @param {import('./target.js').Target} target
   * @param {string | undefined} sessionId
   * @param {boolean} isWorker Only its requests, console lines and errors are heard.
   */
  constructor(target, sessionId, isWorker) {
    this.target = target;
    this.sessionId = sessionId;
    this.isWorker = isWorker;
    this.isTop = !isWorker && sessionId === undefined;
    this.detached = false;
    this.intercepts = false;
    /** @type {Map<number, Events['onWorld']>} */
    this.contexts = new Map();
    /** @type {Map<string, {source: string, id: Promise<string | undefined>}>} Its scripts for new documents, by purpose. */
    this.scripts = new Map();
    /** @type {Map<string, import('../../reported-request.js').ReportedRequest>} The handshakes that await their server. */
    this.reported = new Map();
    /** @type {Map<string, (paused: any) => void>} Who takes the reply of each request that is to be paused again when it comes. */
    this.replyTakers = new Map();
    /** @type {Map<string, string>} The addresses of its open sockets. */
    this.sockets = new Map();
  }

  get closed() {
    return this.detached || this.target.stopped;
  }

  /** @type {(method: string, params?: object) => Promise<any>} */
  send(method, params) {
    const { transport, id, reconnecting } = this.target;
    const send = () => transport.send(id, this.sessionId, method, params);
    return reconnecting && this.isTop ? reconnecting.then(send) : send();
  }

  /** @type {<N extends keyof Events>(name: N, event: Events[N]) => void} */
  emit(name, event) {
    if (!this.target.stopped) this.target.client.hear(name, Object.assign(event, { source: this }));
  }

  /** @param {(world: Events['onWorld']) => boolean} hasEnded */
  dropContexts(hasEnded) {
    const ended = Array.from(this.contexts).filter(([, world]) => hasEnded(world));
    for (const [contextId] of ended) this.contexts.delete(contextId);
    this.emit('onWorldsGone', { ids: ended.map(([, { id }]) => id) });
  }

  /**
   * @param {string} purpose
   * @param {string | undefined} source Undefined removes it.
   * @param {boolean} runImmediately
   */
  async setScript(purpose, source, runImmediately) {
    const old = this.scripts.get(purpose);
    if (source === old?.source) return;
    const { confine = String } = this.target.client.setup;
    const added = source === undefined ? undefined : this.send('Page.addScriptToEvaluateOnNewDocument', { source: confine(source), runImmediately });
    if (source !== undefined && added) this.scripts.set(purpose, { source, id: added.then(({ identifier }) => identifier, () => undefined) });
    else this.scripts.delete(purpose);
    const identifier = await old?.id;
    if (identifier) await this.send('Page.removeScriptToEvaluateOnNewDocument', { identifier }).catch(ignore);
    await added;
  }

  resume() {
    this.send('Runtime.runIfWaitingForDebugger').catch(ignore);
  }

  caughtUp() {
    return this.send('Runtime.evaluate', { expression: '0' });
  }

  /** @param {string} requestId */
  async requestBody(requestId) {
    const { postData, base64Encoded } = await this.send('Network.getRequestPostData', { requestId });
    return { text: postData, isBase64: base64Encoded };
  }

  /** @param {string} requestId */
  async responseBody(requestId) {
    const { body, base64Encoded } = await this.send('Network.getResponseBody', { requestId });
    return { text: body, isBase64: base64Encoded };
  }
}
