// The requests that a session's pages and workers make.

import { keep } from './bounded.js';
import { fromBase64, loadBody, sentBody } from './request-bodies.js';

const KEPT_OPEN = 50000;
const KEPT_EARLY_ANSWERS = 2000;

/**
 * @typedef {object} Exchange
 * @property {string} id
 * @property {Tab} tab
 * @property {Source} source
 * @property {string} [frameId]
 * @property {string} [documentId] That of the document which asked, or which is being fetched.
 * @property {string} [type]
 * @property {number} began
 * @property {string} method
 * @property {string} url
 * @property {Map<string, string>} sentHeaders By their names in lower case.
 * @property {boolean} [headersFinal] The browser will add no more to them.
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

/** @typedef {Events['onRequestSent'] & {url?: string, final?: boolean}} Departure With `url` it has only reached a route, and with `final` it goes no further. */

export class Requests {
  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    /** A step may ask about requests, so their bodies are kept and those of downloads are heard. */
    this.enabled = false;
    /** @type {Map<string, Exchange>} */
    this.open = new Map();
    /** @type {Map<string, Departure>} Those that left before the page told of them, or of the redirect that led to them. */
    this.early = new Map();
    /** @type {Map<string, Answer>} An answer may come before the page tells of its request, or of the redirect that led to it. */
    this.earlyAnswers = new Map();
    /** @type {Map<string, Exchange>} Those that ended with no status. The browser may still hear one. */
    this.givenUp = new Map();
    /** @type {Set<string>} Those that a route aborted on purpose. */
    this.aborted = new Set();
    /** @type {Set<string>} Those that a route answered with a server error. */
    this.mockedErrors = new Set();
    /** @type {Set<string>} Those whose real status a route keeps from the page. */
    this.withheld = new Set();
    /** @type {import('./request-bodies.js').Upload[]} The files that upload steps gave. */
    this.uploads = [];
  }

  async enable(enabled = true) {
    if (enabled === this.enabled) return;
    this.enabled = enabled;
    await this.session.configure({ network: enabled ? 'bodies' : 'events', ...this.session.routes.setup });
  }

  /** @type {On<'onRequest'>} */
  onRequest({ id, frameId, documentId, type, method, url, headers, body = '', hasBody, redirect, source }, tab) {
    const earlier = this.open.get(id);
    if (earlier && redirect) Object.assign(earlier, responseOf(redirect), { done: true, redirected: true });
    if (url.startsWith('data:')) return;
    /** @type {Exchange} A redirect goes on with what began earlier. */
    const exchange = { id, tab, source, frameId, documentId, type, began: earlier?.began ?? performance.now(), method, url, body, sentHeaders: new Map(lowerCased(headers)) };
    keep(this.open, id, exchange, KEPT_OPEN);
    const [departure, answer] = [this.early.get(id), this.earlyAnswers.get(id)];
    this.early.delete(id);
    if (departure) this.onRequestSent(departure);
    if (answer) this.arrived(exchange, answer);
    // A preflight is the browser's request, not the page's: only its server error counts.
    if (!this.enabled || type === 'Preflight') return;
    this.session.window.requests.add(exchange, url.length);
    if (hasBody && !body) void loadBody(exchange).then(() => this.session.changed());
  }

  /** @type {On<'onRawResponse'>} */
  onRawResponse(answer) {
    const known = this.open.get(answer.id) ?? this.givenUp.get(answer.id);
    if (known) this.arrived(known, answer);
    keep(this.earlyAnswers, answer.id, answer, KEPT_EARLY_ANSWERS);
  }

  /** @type {On<'onResponse'>} */
  onResponse(answer, tab) {
    const exchange = this.open.get(answer.id);
    if (exchange) this.answered(Object.assign(exchange, { tab, source: answer.source }), answer);
  }

  /**
   * A request is on its way to the server, or has reached a route.
   * @param {Departure} departure
   */
  onRequestSent(departure) {
    const { id, headers, url, final = !url } = departure;
    const exchange = this.open.get(id);
    const length = headers['Content-Length'] ?? headers['content-length'];
    if (exchange) Object.assign(exchange, { sent: true, length: length === undefined ? exchange.length : Number(length) });
    // A challenge has the same request sent again. Any other second departure is that of a redirect.
    const challenged = [401, 407].includes(this.earlyAnswers.get(id)?.status ?? 0);
    if (!exchange || (exchange.headersFinal && !challenged) || (url && url !== exchange.url)) {
      keep(this.early, id, { id, headers, url, final }, KEPT_OPEN);
      return;
    }
    exchange.headersFinal = final;
    for (const [name, value] of lowerCased(headers)) exchange.sentHeaders.set(name, value);
  }

  /** @param {string} id Its real status counts from now on. */
  disclose(id) {
    this.withheld.delete(id);
    const [exchange, answer] = [this.open.get(id), this.earlyAnswers.get(id)];
    if (exchange && answer) this.arrived(exchange, answer);
  }

  /**
   * Takes a status from the network that the page may never be told of.
   * @param {Exchange} exchange
   * @param {Answer} answer
   */
  arrived(exchange, { status, headers }) {
    if (exchange.status !== undefined || this.withheld.has(exchange.id)) return;
    // A shared worker has its script before anyone can listen to it.
    const forWorker = isWorkerScript(exchange);
    // An error page from a gateway lacks CORS headers. A success that the page may not read is none, and a challenge is not the last word.
    const counts = status >= 400 ? status !== 401 && status !== 407 : status < 300 && (forWorker || exchange.error === 'net::ERR_ABORTED');
    if (counts || (status === 304 && forWorker)) this.answered(exchange, { status: status === 304 ? 200 : status, headers });
  }

  /**
   * @param {Exchange} exchange
   * @param {Answer} response
   */
  answered(exchange, response) {
    const { status } = response;
    const isNews = exchange.status !== status;
    const { id, tab, type, frameId = '', documentId } = Object.assign(exchange, responseOf(response));
    const frame = type === 'Document' && tab.frames.get(frameId);
    if (frame) frame.answer = { documentId, status, mocked: this.mockedErrors.has(id) };
    if (status >= 500 && isNews) this.fault('http_5xx', exchange, `answered ${status}`);
  }

  /** @type {On<'onRequestEnd'>} */
  onRequestEnd({ id, error, canceled, statusHidden, refusal }) {
    const exchange = this.open.get(id);
    if (!exchange) return;
    const unsent = refusal && exchange.status === undefined;
    Object.assign(exchange, { done: true, error, statusHidden, sent: !unsent, blocked: unsent ? refusal : undefined });
    this.open.delete(exchange.id);
    const meant = canceled || this.aborted.delete(exchange.id) || error === 'net::ERR_HTTP_RESPONSE_CODE_FAILURE';
    if (exchange.status === undefined) keep(this.givenUp, exchange.id, exchange, KEPT_OPEN);
    if (exchange.error && !meant && exchange.type !== 'Preflight') this.fault('request_failed', exchange, `failed: ${exchange.error}`);
    if (statusHidden) this.fault('http_5xx', exchange, 'was turned down, and only the headless shell tells with what status');
    if (canceled && becameDownload(exchange) && !isFramedPdf(exchange)) this.session.downloads.asked(exchange.url);
  }

  /** @type {On<'onClosed'>} The browser closes a new tab whose page turns out to be a download, and may tell no more of its request. */
  onClosed({ source }, tab) {
    const exchange = !source.isWorker && !tab.moves && this.open.get(tab.main.pending?.documentId ?? '');
    if (!exchange || (exchange.status !== undefined && !becameDownload(exchange))) return;
    this.open.delete(exchange.id);
    this.session.downloads.asked(exchange.url);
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
export function isWorkerScript({ type, documentId, source }) {
  return type === 'Script' && !documentId && !source.isWorker;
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
function isFramedPdf({ frameId, tab, headers = {} }) {
  return frameId !== tab.main.id && /^application\/pdf/i.test(headers['content-type'] ?? '') && !/^attachment/i.test(headers['content-disposition'] ?? '');
}

/** @param {Exchange} exchange An open one. */
export function mayBecomeDownload(exchange) {
  return exchange.type === 'Document' && (isUnanswered(exchange) || (becameDownload(exchange) && Boolean(exchange.tab.frames.get(exchange.frameId ?? '')?.pending)));
}

/**
 * Whether an answer may still come. The browser reports no end for the requests of a document that has gone.
 * @param {Exchange} exchange
 */
export function isUnanswered({ id, tab, source, type, frameId, documentId, status, done, error }) {
  // A beacon is given up only by its page.
  if (type === 'Ping' && error === 'net::ERR_ABORTED') return status === undefined;
  if (done || status !== undefined || source.closed) return false;
  if (source.isWorker || type === 'WebSocket' || type === 'Download') return true;
  const frame = tab.frames.get(frameId ?? '');
  return id === documentId ? Boolean(frame?.pending) : frame?.documentId === documentId;
}

/** @param {Answer} response */
function responseOf({ status, headers }) {
  return { sent: true, status, headers: Object.fromEntries(lowerCased(headers)) };
}

/** @type {(headers: Record<string, string>) => [string, string][]} Without HTTP/2's own, such as :path. */
function lowerCased(headers) {
  return Object.entries(headers).filter(([name]) => !name.startsWith(':')).map(([name, value]) => [name.toLowerCase(), value]);
}

/**
 * A finished exchange's response, with its request. The runner parses the bodies, as JavaScript would round their long integers.
 * @param {Exchange} exchange
 */
export async function savedResponse(exchange) {
  return { status: exchange.status, headers: exchange.headers, body: await responseText(exchange), request: sentRequest(exchange) };
}

/** @param {Exchange} exchange A finished one. */
export async function responseText({ id, tab, source, type, status, headers, redirected }) {
  const empty = redirected || status === 204 || status === 304 || headers?.['content-length'] === '0' || type === 'WebSocket' || type === 'Download';
  const streamed = tab.session.routes.handlers.streamed.get(id);
  if (empty || streamed !== undefined) return fromBase64(streamed ?? '');
  const { text, isBase64 } = await source.responseBody(id);
  return isBase64 ? fromBase64(text) : text;
}

/** @param {Exchange} exchange Its body is null if the browser does not tell all of it. */
export function sentRequest(exchange) {
  const { tab, method, url, sentHeaders } = exchange;
  const sent = sentBody(exchange, tab.session.requests.uploads);
  return { method, url, headers: Object.fromEntries(sentHeaders), body: sent.whole ? sent.text : null };
}
