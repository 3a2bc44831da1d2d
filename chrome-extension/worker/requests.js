// The requests that a session's pages make. Nothing is recorded until a flow needs it.

import { remember } from './activity.js';
import { ignore } from './problems.js';

const KEPT_REQUESTS = 5000;

/**
 * @typedef {object} Exchange
 * @property {string} id
 * @property {import('./tab.js').Channel} channel
 * @property {string} [frameId]
 * @property {string} [loaderId] That of the document which asked, or which is being fetched.
 * @property {string} method
 * @property {string} url
 * @property {string} body What was sent.
 * @property {number} [status]
 * @property {Record<string, string>} [headers] Those of the response.
 * @property {string} [error]
 * @property {boolean} [done]
 * @property {boolean} [redirected]
 */

export class Requests {
  /** @param {import('./session.js').Session} session */
  constructor(session) {
    this.session = session;
    this.enabled = false;
    /** @type {Exchange[]} Since the last action began. */
    this.recent = [];
    /** @type {Map<string, Exchange>} */
    this.open = new Map();
    /** @type {Set<string>} Those that a route aborted on purpose. */
    this.aborted = new Set();
  }

  async enable() {
    if (this.enabled) return;
    this.enabled = true;
    await this.session.everywhere((channel) => this.prepare(channel));
  }

  async disable() {
    if (!this.enabled) return;
    this.enabled = false;
    await this.session.everywhere((channel) => channel.send('Network.disable'));
  }

  /** @param {import('./tab.js').Channel} channel */
  prepare(channel) {
    return this.enabled && channel.send('Network.enable');
  }

  beginAction() {
    this.recent = [];
  }

  /**
   * @param {import('./tab.js').Channel} channel
   * @param {string} method
   * @param {any} params
   */
  hear(channel, method, params) {
    if (!this.enabled || !method.startsWith('Network.')) return;
    const exchange = this.open.get(params.requestId);
    if (method === 'Network.requestWillBeSent') {
      if (exchange && params.redirectResponse) Object.assign(exchange, responseOf(params.redirectResponse), { done: true, redirected: true });
      // A preflight is the browser's request, not the page's.
      if (!params.request.url.startsWith('data:') && params.initiator?.type !== 'preflight') this.begin(channel, params);
    } else if (!exchange) {
      return;
    } else if (method === 'Network.responseReceived') {
      Object.assign(exchange, responseOf(params.response), { channel });
      if (params.response.status >= 500) this.fault('http_5xx', exchange, `answered ${params.response.status}`);
    } else if (method === 'Network.loadingFinished' || method === 'Network.loadingFailed') {
      Object.assign(exchange, { done: true, error: params.errorText });
      this.open.delete(exchange.id);
      const meant = params.canceled || this.aborted.delete(exchange.id) || params.errorText === 'net::ERR_HTTP_RESPONSE_CODE_FAILURE';
      if (exchange.error && !meant) this.fault('request_failed', exchange, `failed: ${exchange.error}`);
    }
  }

  /**
   * @param {import('./tab.js').Channel} channel
   * @param {{requestId: string, frameId?: string, loaderId?: string, request: any}} event
   */
  begin(channel, { requestId, frameId, loaderId, request }) {
    /** @type {Exchange} */
    const exchange = { id: requestId, channel, frameId, loaderId, method: request.method, url: request.url, body: request.postData ?? '' };
    this.open.set(requestId, exchange);
    if (this.open.size > KEPT_REQUESTS) this.open.delete(String(this.open.keys().next().value));
    remember(this.recent, exchange, KEPT_REQUESTS);
    if (!request.hasPostData || request.postData) return;
    channel.send('Network.getRequestPostData', { requestId }).then(({ postData, base64Encoded }) => {
      exchange.body = base64Encoded ? fromBase64(postData) : postData;
      this.session.changed();
    }, ignore);
  }

  /**
   * @param {string} kind
   * @param {Exchange} exchange
   * @param {string} outcome
   */
  fault(kind, { method, url }, outcome) {
    if (!url.endsWith('/favicon.ico')) this.session.activity.fault(kind, `${method} ${url} ${outcome}`, url);
  }
}

/**
 * Whether an answer may still come. The browser reports no end for the requests of a document that has gone.
 * @param {Exchange} exchange
 */
export function isUnanswered({ id, channel: { tab }, frameId = '', loaderId, status, done }) {
  const frame = tab.frames.get(frameId);
  if (done || status !== undefined || tab.ended || !frame) return false;
  return id === loaderId ? Boolean(frame.pending) : frame.loaders.at(-1) === loaderId;
}

/** @param {{status: number, headers: Record<string, string>}} response */
function responseOf({ status, headers }) {
  return { status, headers: Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value])) };
}

/** @param {string} base64 */
function fromBase64(base64) {
  return new TextDecoder().decode(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
}

/**
 * A finished exchange's response, shaped as the result of an http step.
 * @param {Exchange} exchange
 */
export async function savedResponse({ id, channel, status, headers, redirected }) {
  const empty = redirected || status === 204 || status === 304 || headers?.['content-length'] === '0';
  const content = empty ? { body: '' } : await channel.send('Network.getResponseBody', { requestId: id });
  const body = content.base64Encoded ? fromBase64(content.body) : content.body;
  try {
    return { status, headers, body, json: JSON.parse(body) };
  } catch {
    return { status, headers, body, json: null };
  }
}
