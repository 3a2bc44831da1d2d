// Intercepted requests: mocks, HTTP credentials, and the empty documents that stand in for an origin.

import { ignore } from './problems.js';
import { urlMatcher } from './url-pattern.js';

/** @typedef {Recorded & {used?: boolean}} Recording */
/** @typedef {Args['route'] & {matches: (url: string) => boolean, left: number}} Route */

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
  }

  /** @param {Args['route']} keys */
  async add(keys) {
    const route = { ...keys, matches: keys.url ? urlMatcher(keys.url) : () => true, left: keys.times ?? Infinity };
    this.list.push(route);
    await Promise.all([this.list.length === 1 && this.update(), this.session.sockets.update()]);
    return route;
  }

  /** @param {Route} route */
  use(route) {
    if (--route.left === 0) this.session.sockets.update().catch(ignore);
  }

  /** @param {(route: Route) => boolean} test */
  async remove(test) {
    const before = this.list.length;
    this.list = this.list.filter((route) => !test(route));
    await Promise.all([before && !this.list.length && this.update(), this.session.sockets.update()]);
    return before - this.list.length;
  }

  /** @param {Credentials} credentials */
  async authenticate(credentials) {
    this.credentials = credentials;
    this.session.leftovers.note('HTTP credentials');
    await this.update();
  }

  async clear() {
    if (!this.list.length && !this.credentials) return;
    this.list = [];
    this.credentials = undefined;
    await Promise.all([this.update(), this.session.sockets.update()]);
  }

  async update() {
    if (this.list.length) await this.session.requests.enable();
    await this.session.configure(this.setup);
  }

  /** @returns {Setup} */
  get setup() {
    const { requests, borrowed } = this.session;
    const intercept = this.list.length || this.credentials || this.delay ? 'all' : (requests.enabled && !borrowed && 'unreported') || undefined;
    return { intercept, challenges: Boolean(this.credentials), mocking: this.list.length > 0 };
  }

  /** @type {On<'onChallenge'>} */
  onChallenge({ id, answer }) {
    answer((!this.challenged.has(id) && this.credentials) || 'cancel').catch(ignore);
    this.challenged.add(id);
  }

  /** @type {On<'onPaused'>} */
  onPaused(request) {
    this.answer(request).catch(ignore);
  }

  /** @param {Events['onPaused']} request */
  async answer(request) {
    const { id } = request;
    const { requests, activity, setup } = this.session;
    // The browser's own emulation leaves downloads online.
    const pass = () => (request.isDownload && setup.offline ? request.fail(true) : request.proceed());
    const headers = new Map(Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), String(value)]));
    const preflightFor = request.method === 'OPTIONS' ? headers.get('access-control-request-method') : undefined;
    const method = preflightFor ?? request.method;
    const route = this.list.findLast((each) => each.left > 0 && each.matches(request.url) && (each.method?.toUpperCase() ?? method) === method
      && (!each.har || each.url || recordingFor(each.har, { ...request, method })));
    if (!preflightFor) requests.onRequestSent(request);
    if (route && !preflightFor) this.use(route);
    if (!route && this.delay) await this.delay(request);
    if (!route) return pass();
    if (preflightFor) return request.fulfil(readable(preflightAnswer(preflightFor, headers), headers));

    /** @type {Recording | undefined} */
    const recording = route.har && recordingFor(route.har, request);
    if (recording) recording.used = true;
    if (route.har && !recording) activity.warn(`the HAR has no ${request.method} ${request.url}, so the request failed`);
    if (this.delay) await this.delay(request);
    if (route.delay_ms) await new Promise((resolve) => setTimeout(resolve, route.delay_ms));
    if (route.abort) requests.aborted.add(id);
    if (route.abort || (route.har && !recording)) return request.fail();
    const response = recording?.response ?? route.response;
    if (!response) return pass();
    if (response.status >= 500) requests.mockedErrors.add(id);
    return request.fulfil(readable(response, headers));
  }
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
