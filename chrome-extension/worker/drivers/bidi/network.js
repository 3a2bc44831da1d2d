// The events about requests. A page's request has the id of the document that it fetches, as the engine expects.

import { keep } from '../../bounded.js';
import { ignore } from '../../problems.js';
import { fromBase64 } from '../../request-bodies.js';
import { networkError } from './errors.js';
import { Handshakes } from './handshakes.js';
import { headerMap, pausedRequest } from './interception.js';
import { bodyTextOf } from './values.js';

const KEPT_REQUESTS = 50000;
const EARLY_ANSWERS = 100;
const IDLE_MS = 500;

/** @type {Record<string, string>} By destination, or else by initiator. */
const TYPES = {
  document: 'Document', iframe: 'Document', frame: 'Document', script: 'Script', worker: 'Script', sharedworker: 'Script', serviceworker: 'Script', style: 'Stylesheet',
  image: 'Image', font: 'Font', audio: 'Media', video: 'Media', track: 'TextTrack', manifest: 'Manifest', object: 'Object', embed: 'Object', fetch: 'Fetch', xmlhttprequest: 'XHR',
};

/**
 * @typedef {object} Followed
 * @property {string} id The engine's.
 * @property {string} request The browser's.
 * @property {string} url
 * @property {import('./target.js').Target} target
 * @property {Source} source
 * @property {string} type
 * @property {import('./target.js').Navigation} [navigation]
 * @property {Answer} [answer]
 * @property {boolean} [unreadable] CORS keeps its answer from the page.
 * @property {(event: any) => void} [takeReply] Set while a route waits for the server.
 */

export class Network {
  /** @param {import('./user-context.js').UserContext} context */
  constructor(context) {
    this.context = context;
    this.connection = context.connection;
    /** @type {Map<string, Followed>} By the browser's id. */
    this.open = new Map();
    /** @type {Map<string, string>} The browser's ids of documents. */
    this.documents = new Map();
    /** @type {Map<string, any>} The answers for objects that came before their requests were reported, by address. */
    this.earlyAnswers = new Map();
    /** @type {Map<string, {withCredentials?: boolean, refusesRedirects?: boolean, isUnheard?: boolean}>} By the number in the browser's id. */
    this.terms = new Map();
    this.handshakes = new Handshakes();
    /** @type {Source} Shared and service workers. */
    this.workers = {
      isTop: false, isWorker: true, closed: false, caughtUp: async () => {},
      requestBody: () => Promise.reject(new Error('not kept')), responseBody: () => Promise.reject(new Error("Firefox does not tell what a shared or service worker was sent")),
    };
    /** @type {import('./target.js').Target | undefined} The tab that waits for the idle milestone. */
    this.awaitsIdle = undefined;
    this.idleTimer = 0;
  }

  /** @param {any} event */
  knows(event) {
    return this.open.has(event.request?.request);
  }

  /** @type {(id: string, dataType: 'request' | 'response') => Promise<BodyText>} */
  async bodyOf(id, dataType) {
    return bodyTextOf((await this.connection.send('network.getData', { request: this.documents.get(id) ?? id, dataType })).bytes);
  }

  /** @type {(method: string, event: any, target?: import('./target.js').Target) => void} */
  hear(method, event, target = this.context.current) {
    const followed = this.open.get(event.request.request);
    if (method === 'network.beforeRequestSent') this.begin(event, target, followed);
    else if (method === 'network.responseStarted') this.answer(event, followed);
    else if (method === 'network.authRequired') this.challenge(event, followed);
    else if (method === 'network.terms') keep(this.terms, event.request.request, event, KEPT_REQUESTS);
    else if (method === 'network.objectAnswered') this.answerObject(event);
    else if (followed) this.end(event, followed);
    this.watchIdle(this.awaitsIdle);
  }

  /** @param {import('./target.js').Target} [target] */
  watchIdle(target) {
    clearTimeout(this.idleTimer);
    this.awaitsIdle = target;
    if (!target || this.open.values().some((each) => each.target === target && each.type !== 'WebSocket')) return;
    this.idleTimer = setTimeout(() => {
      if (this.context.session.tabOf(target.id)?.main.loaded) target.emit('onMilestone', { frameId: target.id, name: 'idle', documentId: target.frame(target.id).shown?.documentId });
      this.watchIdle(target);
    }, IDLE_MS);
  }

  /** @type {(event: any, target: import('./target.js').Target | undefined, earlier?: Followed) => void} */
  begin(event, target, earlier) {
    const { context: frameId, isBlocked, timestamp, request: { request, method, bodySize } } = event;
    if (!target || !/^(https?|file):/.test(event.request.url)) {
      if (isBlocked) this.connection.send('network.continueRequest', { request }).catch(ignore);
      return;
    }
    const headers = headerMap(event.request.headers);
    const type = earlier?.type ?? (event.navigation && target.isDownload(frameId, event.request.url) ? 'Download' : typeOf(event, headers));
    const url = (type === 'WebSocket' ? event.request.url.replace(/^http/, 'ws') : event.request.url).split('#')[0];
    const frame = frameId ? target.frame(frameId) : undefined;
    const navigation = earlier ? earlier.navigation : (type === 'Document' && event.navigation && navigationOf(target, frameId, url)) || undefined;
    const announced = type === 'WebSocket' && !earlier ? this.handshakes.take(url, frameId) : undefined;
    /** @type {Followed} */
    const followed = { id: earlier?.id ?? navigation?.documentId ?? announced ?? request, request, url, target, source: frame ? target : this.workers, type, navigation };
    const { id, source } = followed;
    keep(this.open, request, followed, KEPT_REQUESTS);
    if (frame && type === 'Download') frame.download = undefined;
    if (frame && type === 'Object') target.retractNavigation(frameId, url);
    if (navigation) keep(this.documents, id, request, KEPT_REQUESTS);
    if (navigation) navigation.url = event.request.url;
    if (!frame) this.context.session.leftovers.note('a shared or service worker');
    const outgoing = { method, url, headers, body: event.base64 && fromBase64(event.base64) };
    // A challenge has the same request sent again.
    if (!announced && (!earlier?.answer || isRedirect(earlier.answer))) {
      const documentId = (navigation ?? frame?.shown)?.documentId;
      target.emit('onRequest', { ...outgoing, id, frameId, documentId, type, hasBody: bodySize > 0, time: timestamp / 1000, at: timestamp, redirect: earlier?.answer }, source);
    }
    if (isBlocked) void pausedRequest(this, followed, event, outgoing).then((paused) => target.emit('onPaused', paused, source));
    else this.leave(followed, event.request);
    const early = type === 'Object' && !isBlocked && this.earlyAnswers.get(url);
    this.earlyAnswers.delete(url);
    if (early) this.end(early, followed);
  }

  /** @type {(followed: Followed, request: any) => void} One that CORS governs is not known to have left until it is answered, as a preflight may stop it. */
  leave({ id, target, source }, request) {
    if (!isCors(request)) target.emit('onRequestSent', { id, headers: headerMap(request.headers) }, source);
  }

  /** @type {(event: any, followed?: Followed) => void} */
  answer(event, followed) {
    const take = followed?.takeReply;
    if (take) {
      followed.takeReply = undefined;
      take(event);
      return;
    }
    if (event.isBlocked) this.connection.send('network.continueResponse', { request: event.request.request }).catch(ignore);
    if (followed) this.report(event, followed, { status: event.response.status, headers: headerMap(event.response.headers) });
  }

  /** @param {any} event The protocol forgets the request of an object or embed once that shows a document. */
  answerObject(event) {
    const [address] = event.request.url.split('#');
    const followed = this.open.values().find(({ type, url, answer }) => type === 'Object' && !answer && url === address);
    if (!followed) keep(this.earlyAnswers, address, event, EARLY_ANSWERS);
    else if (!followed.takeReply) this.end(event, followed);
  }

  /** @type {(event: any, followed: Followed, answer: Answer) => void} */
  report({ request, timestamp }, followed, answer) {
    const { id, target, source, navigation } = followed;
    // The page gets what was cached.
    if (answer.status === 304 && !/^(no-store|no-cache)$/.test(headerMap(request.headers)['cache-control'])) answer = { ...answer, status: 200 };
    const { withCredentials, refusesRedirects, isUnheard } = this.terms.get(/\d+/.exec(followed.request)?.[0] ?? '') ?? {};
    Object.assign(followed, { answer, unreadable: failsCors(request, answer, withCredentials) || (refusesRedirects && isRedirect(answer)) });
    if (isUnheard && answer.status === 101) target.emit('onUnheardSocket', { url: followed.url }, source);
    if (navigation) navigation.status = answer.status;
    if (isCors(request)) target.emit('onRequestSent', { id, headers: headerMap(request.headers) }, source);
    target.emit('onRawResponse', { id, ...answer }, source);
    if (!isRedirect(answer) && !followed.unreadable) target.emit('onResponse', { id, time: timestamp / 1000, ...answer }, source);
    // The browser tells of no end while the socket is open.
    if (followed.type === 'WebSocket') this.end({ timestamp }, followed);
  }

  /** @type {(event: any, followed: Followed) => void} */
  end(event, followed) {
    const { id, request, target, source, navigation } = followed;
    const { errorText, response, timestamp } = event;
    followed.takeReply?.({});
    if (response && !followed.answer) this.report(event, followed, { status: response.status, headers: headerMap(response.headers) });
    if (!errorText && !followed.unreadable && followed.answer && isRedirect(followed.answer)) return;
    this.open.delete(request);
    let error = errorText ? networkError(errorText) : (followed.unreadable && 'net::ERR_FAILED') || undefined;
    if (navigation && !navigation.committed && becomesDownload(followed)) error = 'net::ERR_ABORTED';
    if (navigation) navigation.error = error;
    if (followed.type === 'Download' && (followed.answer?.status ?? 400) >= 400) this.context.downloads.refuse(followed.url);
    const refusal = !followed.answer && errorText === 'NS_ERROR_DOM_BAD_URI' ? 'CORS' : undefined;
    target.emit('onRequestEnd', { id, time: timestamp / 1000, bytes: response?.bytesReceived, error, canceled: error === 'net::ERR_ABORTED', refusal }, source);
  }

  /** @type {(event: any, followed?: Followed) => void} */
  challenge({ context: frameId, request: { request, url } }, followed) {
    /** @type {Events['onChallenge']['answer']} */
    const answer = (given) => this.connection.send('network.continueWithAuth', {
      request, ...(typeof given === 'string' ? { action: 'cancel' } : { action: 'provideCredentials', credentials: { type: 'password', username: given.user, password: given.password } }),
    });
    if (followed) followed.target.emit('onChallenge', { id: followed.id, frameId, type: followed.type, url, answer }, followed.source);
    else answer('cancel').catch(ignore);
  }
}

/** @type {(target: import('./target.js').Target, frameId: string, url: string) => import('./target.js').Navigation} Firefox does not tell of every start. */
function navigationOf(target, frameId, url) {
  const { latest } = target.frame(frameId);
  return Object.assign(latest && !latest.requested && !latest.committed ? latest : target.startNavigation(frameId, url), { requested: true });
}

/** @type {(event: any, headers: Record<string, string>) => string} */
function typeOf({ navigation, request: { method, destination, initiatorType } }, headers) {
  if (headers['sec-websocket-key']) return 'WebSocket';
  if (method === 'OPTIONS' && headers['access-control-request-method']) return 'Preflight';
  const known = TYPES[destination] ?? TYPES[initiatorType];
  if (navigation || known) return navigation && known !== 'Object' ? 'Document' : known;
  if (headers.accept === 'text/event-stream') return 'EventSource';
  return method === 'POST' ? 'Ping' : 'Other';
}

/** @type {(answer: Answer) => boolean} */
const isRedirect = ({ status, headers }) => [301, 302, 303, 307, 308].includes(status) && 'location' in headers;

/** @type {(followed: Followed) => boolean} */
const becomesDownload = ({ answer }) => /^attachment/i.test(answer?.headers['content-disposition'] ?? '');

/** @param {any} request Only a secure server is told the mode. */
function isCors({ method, url, headers, initiatorType }) {
  const { origin, 'sec-fetch-mode': mode, 'sec-fetch-site': site } = headerMap(headers);
  if (!origin || origin === new URL(url).origin || site === 'same-origin') return false;
  return mode ? mode === 'cors' : initiatorType === 'xmlhttprequest' || (initiatorType === 'fetch' && method !== 'POST');
}

/** @type {(request: any, answer: Answer, withCredentials?: boolean) => boolean} The page's process decides that, and the protocol does not hear of it. */
function failsCors(request, { headers }, withCredentials) {
  if (!isCors(request)) return false;
  const sent = headerMap(request.headers);
  const allowed = headers['access-control-allow-origin'];
  return withCredentials || sent.cookie ? allowed !== sent.origin || headers['access-control-allow-credentials'] !== 'true' : allowed !== '*' && allowed !== sent.origin;
}
