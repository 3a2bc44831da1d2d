// Intercepted requests: mocks, HTTP credentials, and the empty documents that stand in for an origin.

import { awaitSharedWorker } from './background-workers.js';
import { isDownloadRequest } from './downloads.js';
import { ignore } from './problems.js';
import { ReportedRequest } from './reported-request.js';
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
    /** @type {Map<string, ReportedRequest>} The downloads that have gone on to their server. */
    this.downloads = new Map();
  }

  /** @param {RouteKeys} keys */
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

  /** @param {{user: string, password: string}} credentials */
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
    await this.session.everywhere((channel) => this.apply(channel), true);
  }

  /** What must be intercepted, if anything. A download's request is heard of in no other way, and a worker's script is held for a moment. */
  get patterns() {
    const { requests, borrowed } = this.session;
    if (this.list.length || this.credentials || this.hold) return [{ urlPattern: '*' }];
    return requests.enabled && !borrowed ? ['Document', 'Other'].map((resourceType) => ({ urlPattern: '*', resourceType })) : undefined;
  }

  /** @param {Channel} channel */
  prepare(channel) {
    return this.patterns && this.apply(channel);
  }

  /** @param {Channel} channel */
  apply(channel) {
    const { patterns } = this;
    const mocking = this.list.length > 0;
    // A web worker's requests are intercepted with those of its page.
    if (channel.isWorker && channel.address.sessionId) return undefined;
    if (!patterns && !channel.intercepts) return undefined;
    channel.intercepts = Boolean(patterns);
    return Promise.all([
      patterns ? channel.send('Fetch.enable', { patterns, handleAuthRequests: Boolean(this.credentials) }) : channel.send('Fetch.disable'),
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
    if (method === 'Fetch.authRequired') this.answerChallenge(channel, params.requestId).catch(ignore);
    if (method !== 'Fetch.requestPaused') return;
    const download = this.downloads.get(params.requestId);
    (download ? this.followDownload(channel, download, params) : this.answer(channel, params)).catch(ignore);
  }

  /**
   * @param {Channel} channel
   * @param {ReportedRequest} download
   * @param {{requestId: string, responseStatusCode?: number, responseHeaders?: Mock['headers'], responseErrorReason?: string}} paused
   */
  followDownload(channel, download, { requestId, responseStatusCode: status, responseHeaders, responseErrorReason }) {
    this.downloads.delete(requestId);
    if (status) download.answered(status, headerMap(responseHeaders));
    else download.failed(responseErrorReason === 'Aborted' ? 'net::ERR_ABORTED' : String(responseErrorReason));
    return channel.send('Fetch.continueRequest', { requestId });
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
   * @param {{requestId: string, networkId?: string, resourceType: string, request: any}} paused
   */
  async answer(channel, paused) {
    const { requestId, request } = paused;
    const { requests, activity } = this.session;
    const download = isDownloadRequest(paused) ? new ReportedRequest(channel, requestId, 'Download', request) : undefined;
    const id = paused.networkId ?? requestId;
    const headers = new Map(Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), String(value)]));
    const preflightFor = request.method === 'OPTIONS' ? headers.get('access-control-request-method') : undefined;
    const method = preflightFor ?? request.method;
    const route = this.list.findLast((each) => each.left > 0 && each.matches(request.url) && (each.method?.toUpperCase() ?? method) === method
      && (!each.har || each.url || recordingFor(each.har, { ...request, method })));
    if (!preflightFor) requests.left(id, request.headers);
    if (route && !preflightFor) this.use(route);
    await awaitSharedWorker(channel, paused);
    if (!route && this.hold) await this.hold(request);
    if (!route) return this.pass(channel, requestId, download);
    if (preflightFor) return fulfil(channel, requestId, preflightAnswer(preflightFor, headers), headers);

    const recording = route.har && recordingFor(route.har, request);
    if (recording) recording.used = true;
    if (route.har && !recording) activity.warn(`the HAR has no ${request.method} ${request.url}, so the request failed`);
    if (this.hold) await this.hold(request);
    if (route.delay_ms) await new Promise((resolve) => setTimeout(resolve, route.delay_ms));
    if (route.abort) requests.aborted.add(id);
    if (route.abort || (route.har && !recording)) {
      download?.failed('net::ERR_FAILED');
      return channel.send('Fetch.failRequest', { requestId, errorReason: 'Failed' });
    }
    const response = recording?.response ?? route.response;
    if (!response) return this.pass(channel, requestId, download);
    if (response.status >= 500) requests.mockedErrors.add(id);
    download?.answered(response.status, headerMap(response.headers));
    return fulfil(channel, requestId, response, headers);
  }

  /**
   * Lets a request go to its server.
   * @param {Channel} channel
   * @param {string} requestId
   * @param {ReportedRequest | undefined} download
   */
  pass(channel, requestId, download) {
    if (!download) return channel.send('Fetch.continueRequest', { requestId });
    // The browser's own emulation leaves downloads online.
    if (this.session.environment.settings.offline) {
      download.failed('net::ERR_INTERNET_DISCONNECTED');
      return channel.send('Fetch.failRequest', { requestId, errorReason: 'InternetDisconnected' });
    }
    this.downloads.set(requestId, download);
    return channel.send('Fetch.continueRequest', { requestId, interceptResponse: true });
  }
}

/** @param {Mock['headers'] | undefined} headers */
function headerMap(headers) {
  return Object.fromEntries((headers ?? []).map(({ name, value }) => [name, value]));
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
