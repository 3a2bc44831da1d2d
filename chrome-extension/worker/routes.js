// Intercepted requests: mocks, HTTP credentials, and the empty documents that stand in for an origin.

import { ignore } from './problems.js';
import { urlMatcher } from './url-pattern.js';

/** @typedef {import('./tab.js').Channel} Channel */
/** @typedef {{status: number, headers: {name: string, value: string}[] | null, base64?: string}} Mock */
/** @typedef {{method: string, url: string, body?: string, response: Mock, used?: boolean}} Recording */
/** @typedef {{url?: string, method?: string, times?: number, delay_ms?: number, abort?: boolean, response?: Mock, har?: Recording[]}} RouteKeys */
/** @typedef {RouteKeys & {matches: (url: string) => boolean, left: number}} Route */

export class Routes {
  /** @param {import('./session.js').Session} session */
  constructor(session) {
    this.session = session;
    /** @type {Route[]} */
    this.list = [];
    /** @type {{user: string, password: string} | undefined} */
    this.credentials = undefined;
    /** @type {Set<string>} The requests that have been given the credentials. */
    this.challenged = new Set();
    /** @type {((request: {method: string, url: string}) => Promise<unknown>) | undefined} Delays every request; see stress.js. */
    this.hold = undefined;
  }

  /** @param {RouteKeys} keys */
  async add(keys) {
    const route = { ...keys, matches: keys.url ? urlMatcher(keys.url) : () => true, left: keys.times ?? Infinity };
    this.list.push(route);
    if (this.list.length === 1) await this.update();
    return route;
  }

  /** @param {(route: Route) => boolean} test */
  async remove(test) {
    const before = this.list.length;
    this.list = this.list.filter((route) => !test(route));
    if (before && !this.list.length) await this.update();
    return before - this.list.length;
  }

  /** @param {{user: string, password: string}} credentials */
  async authenticate(credentials) {
    this.credentials = credentials;
    // The browser remembers credentials that worked.
    this.session.spoiled = true;
    await this.update();
  }

  async clear() {
    if (!this.list.length && !this.credentials) return;
    this.list = [];
    this.credentials = undefined;
    await this.update();
  }

  async update() {
    if (this.list.length) await this.session.requests.enable();
    await this.session.everywhere((channel) => this.apply(channel));
  }

  /** @param {Channel} channel */
  prepare(channel) {
    return (this.list.length > 0 || this.credentials || this.hold) && this.apply(channel);
  }

  /** @param {Channel} channel */
  apply(channel) {
    const mocking = this.list.length > 0;
    return Promise.all([
      mocking || this.credentials || this.hold
        ? channel.send('Fetch.enable', { patterns: [{ urlPattern: '*' }], handleAuthRequests: Boolean(this.credentials) })
        : channel.send('Fetch.disable'),
      // What the cache or a service worker answers would never reach a route.
      channel.send('Network.setCacheDisabled', { cacheDisabled: mocking }),
      channel.send('Network.setBypassServiceWorker', { bypass: mocking }),
    ]);
  }

  /**
   * @param {Channel} channel
   * @param {string} method
   * @param {any} params
   */
  hear(channel, method, params) {
    if (method === 'Fetch.requestPaused') this.answer(channel, params).catch(ignore);
    if (method === 'Fetch.authRequired') this.answerChallenge(channel, params.requestId).catch(ignore);
  }

  /**
   * @param {Channel} channel
   * @param {string} requestId
   */
  answerChallenge(channel, requestId) {
    const credentials = this.challenged.has(requestId) ? undefined : this.credentials;
    this.challenged.add(requestId);
    const authChallengeResponse = credentials
      ? { response: 'ProvideCredentials', username: credentials.user, password: credentials.password }
      : { response: 'CancelAuth' };
    return channel.send('Fetch.continueWithAuth', { requestId, authChallengeResponse });
  }

  /**
   * @param {Channel} channel
   * @param {{requestId: string, networkId?: string, request: any}} paused
   */
  async answer(channel, { requestId, networkId, request }) {
    const headers = new Map(Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), String(value)]));
    const preflightFor = request.method === 'OPTIONS' ? headers.get('access-control-request-method') : undefined;
    const method = preflightFor ?? request.method;
    const route = this.list.findLast((each) => each.left > 0 && each.matches(request.url) && (each.method?.toUpperCase() ?? method) === method
      && (!each.har || each.url || recordingFor(each.har, { ...request, method })));
    if (!route && this.hold) await this.hold(request);
    if (!route) return channel.send('Fetch.continueRequest', { requestId });
    if (preflightFor) return fulfil(channel, requestId, preflightAnswer(preflightFor, headers), headers);

    route.left--;
    const recording = route.har && recordingFor(route.har, request);
    if (recording) recording.used = true;
    if (route.har && !recording) this.session.activity.warn(`the HAR has no ${request.method} ${request.url}, so the request failed`);
    if (this.hold) await this.hold(request);
    if (route.delay_ms) await new Promise((resolve) => setTimeout(resolve, route.delay_ms));
    if (route.abort && networkId) this.session.requests.aborted.add(networkId);
    if (route.abort || (route.har && !recording)) return channel.send('Fetch.failRequest', { requestId, errorReason: 'Failed' });
    const response = recording?.response ?? route.response;
    return response ? fulfil(channel, requestId, response, headers) : channel.send('Fetch.continueRequest', { requestId });
  }
}

/**
 * Recordings of one request are replayed in order, and the last one repeats. The host may differ from the recorded one.
 * @param {Recording[]} recordings
 * @param {{method: string, url: string, postData?: string}} request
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
  prefer(({ body }) => (body ?? '') === (request.postData ?? ''));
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
 * @param {Channel} channel
 * @param {string} requestId
 * @param {Mock} mock
 * @param {Map<string, string>} requestHeaders
 */
function fulfil(channel, requestId, { status, headers, base64 }, requestHeaders) {
  const responseHeaders = [...(headers ?? [])];
  const origin = requestHeaders.get('origin');
  if (origin && !responseHeaders.some(({ name }) => name.toLowerCase() === 'access-control-allow-origin')) {
    responseHeaders.push({ name: 'access-control-allow-origin', value: origin }, { name: 'access-control-allow-credentials', value: 'true' });
  }
  // Chrome refuses a status that it has no phrase for.
  return channel.send('Fetch.fulfillRequest', { requestId, responseCode: status, responsePhrase: 'Mocked', responseHeaders, body: base64 ?? '' });
}
