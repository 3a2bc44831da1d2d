// WebSocket handshakes, as requests. The browser cannot intercept them, so a script in the page applies the routes.

import { evaluate } from './page-calls.js';
import { ignore } from './problems.js';
import { ReportedRequest } from './reported-request.js';
import { refuseSockets } from './scripts/refuse-sockets.js';
import { URL_MATCHER_SOURCE } from './url-pattern.js';

/** @typedef {import('./tab.js').Channel} Channel */

const BINDING = 'flowctlSocket';

export class Sockets {
  /** @param {import('./session.js').Session} session */
  constructor(session) {
    this.session = session;
    /** @type {Map<string, ReportedRequest>} Those whose handshake has not ended. */
    this.opening = new Map();
    this.refused = 0;
    /** The script that applies the routes, once there has been one. */
    this.script = '';
  }

  /** @param {Channel} channel */
  prepare(channel) {
    if (!this.script) return undefined;
    return Promise.all([
      channel.send('Runtime.addBinding', { name: BINDING }),
      channel.isWorker && channel.send('Runtime.evaluate', { expression: this.script }),
    ]);
  }

  /** Tells every document and worker which addresses have a route now. */
  async update() {
    const { session } = this;
    const patterns = session.routes.list.filter(answersSockets).map(({ url }) => url);
    if (session.borrowed || (!patterns.length && !this.script)) return;
    const script = `(${refuseSockets})(${JSON.stringify(patterns)}.map(${URL_MATCHER_SOURCE}), ${JSON.stringify(BINDING)})`;
    if (script === this.script) return;
    this.script = script;
    const worlds = session.tabs.flatMap((tab) => (tab.blank ? [] : Array.from(tab.frames.values(), (frame) => frame.pageWorld)));
    await Promise.all([
      session.everywhere((channel) => this.prepare(channel), true),
      session.environment.setScript('sockets', script),
      ...worlds.map((world) => world && evaluate(world, script).catch(ignore)),
    ]);
  }

  /** The script for new documents goes with the environment's others. */
  async clear() {
    if (!this.script) return;
    this.script = '';
    await this.session.everywhere((channel) => channel.send('Runtime.removeBinding', { name: BINDING }), true);
  }

  /**
   * @param {Channel} channel
   * @param {string} method
   * @param {any} params
   */
  hear(channel, method, params) {
    if (method === 'Runtime.bindingCalled' && params.name === BINDING) this.answer(channel, params.payload);
    if (!method.startsWith('Network.webSocket')) return;
    const { requestId } = params;
    const request = this.opening.get(requestId);
    if (method === 'Network.webSocketCreated') {
      this.opening.set(requestId, new ReportedRequest(channel, requestId, 'WebSocket', { url: params.url }));
    } else if (method === 'Network.webSocketWillSendHandshakeRequest') {
      request?.sent(params.request.headers);
    } else if (request) {
      this.opening.delete(requestId);
      if (params.response) request.answered(params.response.status, params.response.headers);
      else endFailed(request, params.errorMessage);
    }
  }

  /**
   * Counts a handshake that the page's script has refused against its route.
   * @param {Channel} channel
   * @param {string} url
   */
  answer(channel, url) {
    const { routes, requests } = this.session;
    const route = routes.list.findLast((each) => answersSockets(each) && each.matches(url));
    const request = new ReportedRequest(channel, `socket ${++this.refused}`, 'WebSocket', { url });
    if (route) routes.use(route);
    if (route?.response) {
      request.answered(route.response.status);
      return;
    }
    requests.aborted.add(request.id);
    request.failed('net::ERR_FAILED');
  }
}

/**
 * @param {ReportedRequest} request Its handshake has failed.
 * @param {string} [message] There is none if the page closed the socket first.
 */
function endFailed(request, message = 'closed before the connection') {
  const status = Number(/response code: (\d+)/.exec(message)?.[1]);
  if (status) request.answered(status);
  else if (message.includes('closed before the connection')) request.failed('net::ERR_ABORTED');
  // While an extension may watch requests, as flowctl's must to refuse sign-in prompts, the browser gives no reason.
  else request.failed(/net::\w+/.exec(message)?.[0] ?? (message || 'net::ERR_FAILED'), message === '' && request.wasSent);
}

/**
 * A mock of a successful reply is not meant for a socket under the same path, and an archive holds none.
 * @param {import('./routes.js').Route} route
 */
function answersSockets({ left, method = 'GET', abort, response }) {
  return left > 0 && method.toUpperCase() === 'GET' && Boolean(abort || (response && response.status >= 300));
}
