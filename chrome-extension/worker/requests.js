// The requests that a session's pages and workers make.

import { fromBase64, loadBody } from './request-bodies.js';

const KEPT_OPEN = 50000;
const KEPT_EARLY_ANSWERS = 2000;

/** With these the browser kept a request from leaving. Other reasons turn a response away. */
const BLOCKING_POLICIES = new Set(['csp', 'mixed-content', 'origin', 'subresource-filter']);
const BLOCKING_CORS_ERROR = /Preflight|DisallowedByMode|CorsDisabledScheme|NetworkAccess/;

/**
 * @typedef {object} Exchange
 * @property {string} id
 * @property {import('./tab.js').Channel} channel
 * @property {string} [frameId]
 * @property {string} [loaderId] That of the document which asked, or which is being fetched.
 * @property {string} [type]
 * @property {number} began
 * @property {string} method
 * @property {string} url
 * @property {string} body What was sent, as far as it is known.
 * @property {'loading' | 'partial'} [bodyState] Unset once the whole body is known.
 * @property {number} [length] That of the body, as it was sent.
 * @property {boolean} [sent] It has got past every policy that could stop it.
 * @property {string} [blocked] The policy that stopped it.
 * @property {number} [status]
 * @property {boolean} [statusHidden] It failed, and the browser does not say with what status.
 * @property {Record<string, string>} [headers] Those of the response.
 * @property {string} [error]
 * @property {boolean} [done]
 * @property {boolean} [redirected]
 */

export class Requests {
  /** @param {import('./session.js').Session} session */
  constructor(session) {
    this.session = session;
    /** A step may ask about requests, so their bodies are kept and those of downloads are heard. */
    this.enabled = false;
    /** @type {Map<string, Exchange>} */
    this.open = new Map();
    /** @type {Map<string, Record<string, string>>} The headers of requests that left before the page told of them. */
    this.early = new Map();
    /** @type {Map<string, {statusCode: number, headers: Record<string, string>}>} An answer may come before the page tells of its request, or of the redirect that led to it. */
    this.earlyAnswers = new Map();
    /** @type {Map<string, Exchange>} Those that ended with no status. The browser may still hear one. */
    this.givenUp = new Map();
    /** @type {Set<string>} Those that a route aborted on purpose. */
    this.aborted = new Set();
    /** @type {Set<string>} Those that a route answered with a server error. */
    this.mockedErrors = new Set();
    /** @type {import('./request-bodies.js').Upload[]} The files that upload steps gave. */
    this.uploads = [];
  }

  async enable() {
    if (this.enabled) return;
    this.enabled = true;
    await this.update();
  }

  async disable() {
    if (!this.enabled) return;
    this.enabled = false;
    await this.update();
  }

  update() {
    const { session } = this;
    return session.everywhere((channel) => Promise.all([this.prepare(channel) || channel.send('Network.disable'), session.routes.apply(channel)]), true);
  }

  /**
   * A tab that may be reset is always listened to, since the reset must know of every request.
   * @param {import('./tab.js').Channel} channel
   */
  prepare(channel) {
    if (this.enabled) return channel.send('Network.enable');
    return !this.session.borrowed && channel.send('Network.enable', { maxTotalBufferSize: 0, maxResourceBufferSize: 0, maxPostDataSize: 1 });
  }

  /**
   * @param {import('./tab.js').Channel} channel
   * @param {string} method
   * @param {any} params
   */
  hear(channel, method, params) {
    if (!method.startsWith('Network.')) return;
    const exchange = this.open.get(params.requestId);
    if (method === 'Network.requestWillBeSent') {
      if (exchange && params.redirectResponse) Object.assign(exchange, responseOf(params.redirectResponse), { done: true, redirected: true });
      if (!params.request.url.startsWith('data:')) this.begin(channel, params, exchange?.began);
    } else if (method === 'Network.requestWillBeSentExtraInfo') {
      this.left(params.requestId, params.headers);
    } else if (method === 'Network.responseReceivedExtraInfo') {
      const known = exchange ?? this.givenUp.get(params.requestId);
      if (known) this.arrived(known, params.statusCode, params.headers);
      keep(this.earlyAnswers, params.requestId, params, KEPT_EARLY_ANSWERS);
    } else if (!exchange) {
      return;
    } else if (method === 'Network.responseReceived') {
      this.answered(Object.assign(exchange, { channel }), params.response);
    } else if (method === 'Network.loadingFinished' || method === 'Network.loadingFailed') {
      this.end(exchange, params);
    }
  }

  /**
   * @param {import('./tab.js').Channel} channel
   * @param {{requestId: string, frameId?: string, loaderId?: string, type?: string, request: any, initiator?: {type: string}}} event
   * @param {number} [began] A redirect goes on with what began earlier.
   */
  begin(channel, { requestId, frameId, loaderId, type, request, initiator }, began = performance.now()) {
    /** @type {Exchange} */
    const exchange = { id: requestId, channel, frameId, loaderId, type: initiator?.type === 'preflight' ? 'Preflight' : type, began, method: request.method, url: request.url, body: request.postData ?? '' };
    keep(this.open, requestId, exchange);
    const headers = this.early.get(requestId);
    if (headers) this.left(requestId, headers);
    this.early.delete(requestId);
    const answer = this.earlyAnswers.get(requestId);
    if (answer) this.arrived(exchange, answer.statusCode, answer.headers);
    // A preflight is the browser's request, not the page's: only its server error counts.
    if (!this.enabled || exchange.type === 'Preflight') return;
    this.session.window.requests.add(exchange, exchange.url.length);
    if (request.hasPostData && !request.postData) void loadBody(exchange).then(() => this.session.changed());
  }

  /**
   * A request is on its way to the server, or has reached a route.
   * @param {string} id
   * @param {Record<string, string>} headers
   */
  left(id, headers) {
    const exchange = this.open.get(id);
    const length = headers['Content-Length'] ?? headers['content-length'];
    if (exchange) Object.assign(exchange, { sent: true, length: length === undefined ? exchange.length : Number(length) });
    else keep(this.early, id, headers);
  }

  /**
   * Takes a status from the network that the page may never be told of.
   * @param {Exchange} exchange
   * @param {number} status
   * @param {Record<string, string>} headers
   */
  arrived(exchange, status, headers) {
    if (exchange.status !== undefined) return;
    // A shared worker has its script before anyone can listen to it.
    const forWorker = isWorkerScript(exchange);
    // An error page from a gateway lacks CORS headers. A success that the page may not read is none, and a challenge is not the last word.
    const counts = status >= 400 ? status !== 401 && status !== 407 : status < 300 && (forWorker || exchange.error === 'net::ERR_ABORTED');
    if (counts || (status === 304 && forWorker)) this.answered(exchange, { status: status === 304 ? 200 : status, headers });
  }

  /**
   * @param {Exchange} exchange
   * @param {{status: number, headers: Record<string, string>}} response
   */
  answered(exchange, response) {
    const { status } = response;
    const isNews = exchange.status !== status;
    const { id, channel, type, frameId = '', loaderId } = Object.assign(exchange, responseOf(response));
    const frame = type === 'Document' && channel.tab.frames.get(frameId);
    if (frame) frame.answer = { loaderId, status, mocked: this.mockedErrors.has(id) };
    if (status >= 500 && isNews) this.fault('http_5xx', exchange, `answered ${status}`);
  }

  /**
   * @param {Exchange} exchange
   * @param {{errorText?: string, canceled?: boolean, statusHidden?: boolean, blockedReason?: string, corsErrorStatus?: {corsError: string}}} event
   */
  end(exchange, { errorText, canceled, statusHidden, blockedReason = '', corsErrorStatus }) {
    const refusal = BLOCKING_POLICIES.has(blockedReason) ? blockedReason : BLOCKING_CORS_ERROR.test(corsErrorStatus?.corsError ?? '') && 'CORS';
    const unsent = refusal && exchange.status === undefined;
    Object.assign(exchange, { done: true, error: errorText, statusHidden, sent: !unsent, blocked: unsent ? refusal : undefined });
    this.open.delete(exchange.id);
    const meant = canceled || this.aborted.delete(exchange.id) || errorText === 'net::ERR_HTTP_RESPONSE_CODE_FAILURE';
    if (exchange.status === undefined) keep(this.givenUp, exchange.id, exchange);
    if (exchange.error && !meant && exchange.type !== 'Preflight') this.fault('request_failed', exchange, `failed: ${exchange.error}`);
    if (statusHidden) this.fault('http_5xx', exchange, 'was turned down, and only the headless shell tells with what status');
    if (canceled && becameDownload(exchange) && !isFramedPdf(exchange)) this.session.downloads.asked(exchange.url);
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

/** @param {Exchange} exchange */
export function isWorkerScript({ type, loaderId, channel }) {
  return type === 'Script' && !loaderId && !channel.isWorker;
}

/**
 * Whether a navigation that was answered and then given up has been handed over as a download.
 * @param {{type?: string, status?: number, headers?: Record<string, string>}} exchange
 */
export function becameDownload({ type, status, headers = {} }) {
  return type === 'Document' && status === 200 && (/^attachment/i.test(headers['content-disposition'] ?? '') || !/html/.test(headers['content-type'] ?? 'html'));
}

/**
 * In place of one the full browser shows a button, and downloads nothing.
 * @param {Exchange} exchange
 */
function isFramedPdf({ frameId, channel, headers = {} }) {
  return frameId !== channel.tab.main.id && /^application\/pdf/i.test(headers['content-type'] ?? '') && !/^attachment/i.test(headers['content-disposition'] ?? '');
}

/** @param {Exchange} exchange An open one. */
export function mayBecomeDownload(exchange) {
  return exchange.type === 'Document' && (isUnanswered(exchange) || (becameDownload(exchange) && Boolean(exchange.channel.tab.frames.get(exchange.frameId ?? '')?.pending)));
}

/**
 * Whether an answer may still come. The browser reports no end for the requests of a document that has gone.
 * @param {Exchange} exchange
 */
export function isUnanswered({ id, channel, type, frameId, loaderId, status, done, error }) {
  // A beacon is given up only by its page.
  if (type === 'Ping' && error === 'net::ERR_ABORTED') return status === undefined;
  if (done || status !== undefined || channel.closed || channel.tab.ended) return false;
  if (channel.isWorker || type === 'WebSocket' || type === 'Download') return true;
  const frame = channel.tab.frames.get(frameId ?? '');
  return id === loaderId ? Boolean(frame?.pending) : frame?.loaders.at(-1) === loaderId;
}

/**
 * @template T
 * @param {Map<string, T>} map
 * @param {string} key
 * @param {T} value
 */
function keep(map, key, value, limit = KEPT_OPEN) {
  map.set(key, value);
  if (map.size > limit) map.delete(String(map.keys().next().value));
}

/** @param {{status: number, headers: Record<string, string>}} response */
function responseOf({ status, headers }) {
  return { sent: true, status, headers: Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value])) };
}

/**
 * A finished exchange's response. The runner parses the body, as JavaScript would round its long integers.
 * @param {Exchange} exchange
 */
export async function savedResponse({ id, channel, type, status, headers, redirected }) {
  const empty = redirected || status === 204 || status === 304 || headers?.['content-length'] === '0' || type === 'WebSocket' || type === 'Download';
  const content = empty ? { body: '' } : await channel.send('Network.getResponseBody', { requestId: id });
  return { status, headers, body: content.base64Encoded ? fromBase64(content.body) : content.body };
}
