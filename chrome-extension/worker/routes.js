// Intercepted requests: mocks, HTTP credentials, and the empty documents that stand in for an origin.

import { keep } from './bounded.js';
import { Gates } from './gates.js';
import { Handlers } from './handlers.js';
import { PLAN_HEADER, updatePageMocks } from './page-mocks.js';
import { passThrough } from './passthrough.js';
import { Failure, ignore, quote, shorten } from './problems.js';
import { answersSockets } from './sockets.js';
import { urlMatcher } from './url-pattern.js';

/** @typedef {Recorded & {used?: boolean}} Recording */
/** @typedef {Args['route'] & {matches: (url: string) => boolean, left: number}} Route */

const KEPT_REDIRECTS = 1000;

export class Routes {
  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    /** @type {Route[]} */
    this.list = [];
    /** @type {Credentials | undefined} */
    this.credentials = undefined;
    /** @type {Set<string>} The requests that have been given the credentials. */
    this.challenged = new Set();
    /** @type {((request: {method: string, url: string}) => Promise<unknown>) | undefined} Delays every request; see stress.js. */
    this.delay = undefined;
    this.gates = new Gates();
    this.handlers = new Handlers(session);
    /** @type {Set<string>} The requests that are waiting out a route's delay. */
    this.slowed = new Set();
    /** @type {Map<string, Route>} The requests that the server has redirected, with the route that still has to change their reply. */
    this.redirected = new Map();
  }

  /** @param {Args['route']} keys */
  async add(keys) {
    if (this.session.borrowed && (keys.chunks || keys.websocket)) throw new Failure(`${keys.chunks ? 'chunks' : 'websocket'} needs a browser that flowctl starts, not your own Chrome`);
    if (keys.gate) this.gates.close(keys.gate);
    if (keys.handler) this.handlers.used = true;
    const route = { ...keys, matches: keys.url ? urlMatcher(keys.url) : () => true, left: keys.times ?? Infinity };
    this.list.push(route);
    await Promise.all([this.list.length === 1 && this.update(), updatePageMocks(this.session)]);
    return route;
  }

  /** @param {Route} route */
  use(route) {
    if (--route.left === 0) updatePageMocks(this.session).catch(ignore);
  }

  /** @param {(route: Route) => boolean} test */
  async remove(test) {
    const before = this.list.length;
    this.list = this.list.filter((route) => !test(route));
    await Promise.all([before && !this.list.length && this.update(), updatePageMocks(this.session)]);
    return before - this.list.length;
  }

  /** @param {Credentials} credentials */
  async authenticate(credentials) {
    this.credentials = credentials;
    this.session.leftovers.note('HTTP credentials');
    await this.update();
  }

  /** Whether a request may be kept waiting, even once its route has gone. */
  get holds() {
    return this.gates.byName.size > 0 || this.handlers.used;
  }

  async abandon() {
    if (this.holds) await Promise.all([this.gates.abandon(), this.handlers.abandon()]);
  }

  async clear() {
    if (!this.list.length && !this.credentials && !this.holds) return;
    await this.abandon();
    this.gates = new Gates();
    this.handlers = new Handlers(this.session);
    this.redirected.clear();
    this.list = [];
    this.credentials = undefined;
    await Promise.all([this.update(), updatePageMocks(this.session)]);
  }

  async update() {
    if (this.list.length) await this.session.requests.enable();
    await this.session.configure(this.setup);
  }

  /** @returns {Setup} */
  get setup() {
    const { requests, borrowed } = this.session;
    const intercept = this.list.length || this.credentials || this.delay || this.holds ? 'all' : (requests.enabled && !borrowed && 'unreported') || undefined;
    return { intercept, challenges: Boolean(this.credentials), mocking: this.list.length > 0 };
  }

  /** @type {On<'onChallenge'>} */
  onChallenge({ id, answer }) {
    answer((!this.challenged.has(id) && this.credentials) || 'cancel').catch(ignore);
    this.challenged.add(id);
  }

  /** @type {On<'onPaused'>} */
  onPaused(request, tab) {
    this.answer(request, tab).catch(ignore);
  }

  /** @type {(id: string, route: Route) => void} */
  follow(id, route) {
    keep(this.redirected, id, route, KEPT_REDIRECTS);
  }

  /** @type {(request: Outgoing, method: string) => Route | undefined} */
  find(request, method) {
    return this.list.findLast((each) => each.left > 0 && !each.websocket && each.matches(request.url) && (each.method?.toUpperCase() ?? method) === method
      && (!each.har || each.url || recordingFor(each.har, { ...request, method })));
  }

  /** @type {(request: Events['onPaused'], tab: Tab) => Promise<unknown>} */
  async answer(request, tab) {
    const { id, url } = request;
    const { requests, activity, setup } = this.session;
    // The browser's own emulation leaves downloads online.
    const isCutOff = () => request.isDownload && setup.offline;
    const pass = () => (isCutOff() ? request.fail(true) : request.proceed());
    if (request.type === 'WebSocket') return this.answerSocket(request);
    const headers = new Map(Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), String(value)]));
    const preflightFor = request.method === 'OPTIONS' ? headers.get('access-control-request-method') : undefined;
    const followed = preflightFor ? undefined : this.redirected.get(id);
    if (followed) this.redirected.delete(id);
    const route = this.find(request, preflightFor ?? request.method) ?? followed;
    if (!preflightFor) requests.onRequestSent({ id, url, headers: request.headers, final: Boolean(route && !route.passthrough) });
    if (route && route !== followed && !preflightFor) this.use(route);
    if (!route && this.delay) await this.delay(request);
    if (!route || (preflightFor && route.passthrough)) return pass();
    if (preflightFor) return request.fulfil(readable(preflightAnswer(preflightFor, headers), headers));

    /** @type {Recording | undefined} */
    const recording = route.har && recordingFor(route.har, request);
    if (recording) recording.used = true;
    if (route.har && !recording) activity.warn(`the HAR has no ${request.method} ${url}, so the request failed`);
    const released = route.gate ? this.hold(request, route.gate) : undefined;
    if (this.delay) await this.delay(request);
    if (route.delay_ms && route !== followed) await this.slow(id, route.delay_ms);
    if (route.passthrough) return isCutOff() ? pass() : passThrough(this.session, request, route, released);
    if (route.handler) return this.handlers.take(request, tab, route.handler, (mock) => readable(mock, headers));
    if (released) await released;
    if (route.abort) requests.aborted.add(id);
    if (route.abort || (route.har && !recording)) return request.fail();
    const response = recording?.response ?? route.response;
    if (!response) return pass();
    if (response.status >= 500) requests.mockedErrors.add(id);
    return request.fulfil(readable(route.chunks ? withPlan(response, route.chunks) : response, headers));
  }

  /** @param {Events['onPaused']} request The page's script has let it through, or there is none where it was opened. */
  answerSocket({ id, url, proceed, fail }) {
    const route = this.list.findLast((each) => answersSockets(each) && each.matches(url));
    if (!route) return proceed();
    this.use(route);
    this.session.requests.aborted.add(id);
    if (route.websocket) this.session.activity.warn(`this browser cannot mock a worker's socket, so ${shorten(url, 200)} failed`);
    return fail();
  }

  /** @type {(request: Events['onPaused'], gate: string) => Promise<unknown> | undefined} */
  hold({ id, url, type, frameId, isDownload, fail }, gate) {
    const { requests, activity, current } = this.session;
    const released = this.gates.enter(gate, id, () => {
      requests.aborted.add(id);
      return fail();
    });
    if (released && type === 'Document' && !isDownload && frameId === current?.main.id) {
      activity.warn(`the gate ${quote(gate)} holds the page ${shorten(url, 200)}, and a step waits for the page that it opens; use delay_ms for that`);
    }
    return released;
  }

  /** @type {(id: string, ms: number) => Promise<void>} */
  async slow(id, ms) {
    this.slowed.add(id);
    await new Promise((resolve) => setTimeout(resolve, ms));
    this.slowed.delete(id);
  }
}

/** @type {(mock: Mock, chunks: Chunk[]) => Mock} */
function withPlan(mock, chunks) {
  const plan = { name: PLAN_HEADER, value: chunks.map(({ bytes, delay_ms: ms = 0 }) => `${bytes}:${ms}`).join(',') };
  return { ...mock, headers: [...(mock.headers ?? []), plan, { name: 'access-control-expose-headers', value: PLAN_HEADER }] };
}

/**
 * Recordings of one request are replayed in order, and the last one repeats. The host may differ from the recorded one.
 * @param {Recording[]} recordings
 * @param {Outgoing} request
 */
function recordingFor(recordings, request) {
  /** @param {string} url */
  const local = (url) => url.replace(/^\w+:\/\/[^/]*/, '');
  let matches = recordings.filter(({ method, url }) => method === request.method && local(url) === local(request.url));
  /** @param {(recording: Recording) => boolean} test */
  const prefer = (test) => {
    if (matches.some(test)) matches = matches.filter(test);
  };
  prefer(({ url }) => url === request.url);
  prefer(({ body }) => (body ?? '') === (request.body ?? ''));
  return matches.find(({ used }) => !used) ?? matches.at(-1);
}

/**
 * @param {string} method
 * @param {Map<string, string>} requestHeaders
 * @returns {Mock}
 */
function preflightAnswer(method, requestHeaders) {
  return {
    status: 204,
    headers: [
      { name: 'access-control-allow-methods', value: method },
      { name: 'access-control-allow-headers', value: requestHeaders.get('access-control-request-headers') ?? '' },
      { name: 'access-control-max-age', value: '0' },
    ],
  };
}

/**
 * A mock is readable from any origin unless it says otherwise.
 * @param {Mock} mock
 * @param {Map<string, string>} requestHeaders
 */
function readable({ status, headers, base64 }, requestHeaders) {
  const responseHeaders = [...(headers ?? [])];
  const origin = requestHeaders.get('origin');
  if (origin && !responseHeaders.some(({ name }) => name.toLowerCase() === 'access-control-allow-origin')) {
    responseHeaders.push({ name: 'access-control-allow-origin', value: origin }, { name: 'access-control-allow-credentials', value: 'true' });
  }
  return { status, headers: responseHeaders, base64 };
}
