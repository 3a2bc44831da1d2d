// The requests that the protocol leaves out, those of shared and service workers, and what it cannot do to the others.

import { contextOf, idOf, isOfFlow, report } from './report.js';
import { followSocket } from './sockets.js';

const { NetUtil } = ChromeUtils.importESModule('resource://gre/modules/NetUtil.sys.mjs');

/** That of firefox/content.js. */
const MARKER_HOST = 'marker.flowctl.invalid';

/** @typedef {{pausing?: boolean, bypassWorkers?: boolean, sockets?: boolean, headers?: Record<string, string>, offline?: boolean}} Handling */

/** @type {Handling} */
let handling = {};
/** @type {Map<string, any>} */
const paused = new Map();
/** @type {WeakSet<object>} A redirect keeps its wrapper. */
const followed = new WeakSet();

/** @param {Handling} changes */
export function handleRequests(changes) {
  handling = { ...handling, ...changes };
}

/** @type {(topic: string, hear: (channel: any) => void) => void} */
function observe(topic, hear) {
  Services.obs.addObserver((/** @type {any} */ subject) => hear(subject.QueryInterface(Ci.nsIHttpChannel)), topic);
}

/** @param {any} channel */
const isPages = ({ loadInfo, URI }) => isOfFlow(loadInfo.originAttributes) && !loadInfo.loadingPrincipal?.isSystemPrincipal && URI.host !== MARKER_HOST;
/** @param {any} channel */
const frameOf = ({ loadInfo }) => loadInfo.frameBrowsingContext ?? loadInfo.browsingContext ?? loadInfo.associatedBrowsingContext;

export function watchRequests() {
  observe('http-on-modify-request', (channel) => {
    if (handling.bypassWorkers && isPages(channel)) channel.loadFlags |= channel.LOAD_BYPASS_SERVICE_WORKER;
  });
  observe('http-on-before-connect', (channel) => {
    if (channel.URI.host === MARKER_HOST) channel.cancel(Cr.NS_BINDING_ABORTED);
    if (!isPages(channel)) return;
    const frame = frameOf(channel);
    if (handling.sockets && channel.loadInfo.externalContentPolicyType === Ci.nsIContentPolicy.TYPE_WEBSOCKET) followSocket(channel, frame && idOf(frame));
    if (!frame) reportRequest(channel);
    reportTerms(channel);
  });
  for (const topic of ['http-on-examine-response', 'http-on-examine-cached-response']) {
    observe(topic, (channel) => {
      if (!isPages(channel)) return;
      if (!frameOf(channel)) reportResponse(channel);
      else if (channel.loadInfo.externalContentPolicyType === Ci.nsIContentPolicy.TYPE_OBJECT) report('network.objectAnswered', { ...eventOf(channel), response: responseOf(channel) });
    });
  }
}

/** @param {any} channel The page's process may refuse a reply for these, and the protocol would not hear of that. */
function reportTerms(channel) {
  const { loadInfo } = channel;
  const withCredentials = loadInfo.cookiePolicy === loadInfo.SEC_COOKIES_INCLUDE;
  const refusesRedirects = channel.QueryInterface(Ci.nsIHttpChannelInternal).redirectMode === channel.REDIRECT_MODE_ERROR;
  const isUnheard = loadInfo.externalContentPolicyType === Ci.nsIContentPolicy.TYPE_WEBSOCKET && !loadInfo.loadingDocument && !loadInfo.innerWindowID;
  const isCors = loadInfo.securityMode === loadInfo.SEC_REQUIRE_CORS_INHERITS_SEC_CONTEXT;
  if ((withCredentials && isCors) || refusesRedirects || isUnheard) report('network.terms', { request: { request: String(ChannelWrapper.get(channel).id) }, withCredentials, refusesRedirects, isUnheard });
}

/** @param {(visitor: object) => void} visit */
function headersOf(visit) {
  /** @type {{name: string, value: {type: 'string', value: string}}[]} */
  const headers = [];
  visit({ visitHeader: (/** @type {string} */ name, /** @type {string} */ value) => headers.push({ name, value: { type: 'string', value } }) });
  return headers;
}

/** @param {any} channel */
function eventOf(channel) {
  const { id, method, finalURL: url, type } = ChannelWrapper.get(channel);
  const headers = headersOf(channel.visitRequestHeaders.bind(channel));
  const isEventSource = channel.loadInfo.internalContentPolicyType === Ci.nsIContentPolicy.TYPE_INTERNAL_EVENTSOURCE;
  const request = { request: `worker ${id}`, method, url, headers, destination: type === 'script' ? type : '', initiatorType: isEventSource ? null : 'fetch' };
  return { context: null, navigation: null, timestamp: Date.now(), request };
}

/** @param {any} channel */
function bodyOf(channel) {
  const { uploadStream: stream } = channel.QueryInterface(Ci.nsIUploadChannel);
  if (!stream) return undefined;
  const bytes = NetUtil.readInputStreamToString(stream, stream.available());
  stream.QueryInterface(Ci.nsISeekableStream).seek(0, 0);
  return btoa(bytes);
}

/** @param {any} channel */
function reportRequest(channel) {
  for (const [name, value] of Object.entries(handling.headers ?? {})) channel.setRequestHeader(name, value, false);
  const wrapper = ChannelWrapper.get(channel);
  const event = eventOf(channel);
  const isBlocked = handling.pausing && !handling.offline;
  if (isBlocked) {
    wrapper.suspend('flowctl');
    paused.set(event.request.request, wrapper);
  }
  report('network.beforeRequestSent', { ...event, isBlocked, base64: bodyOf(channel) });
  if (!followed.has(wrapper)) {
    wrapper.addEventListener('stop', () => report('network.responseCompleted', { ...eventOf(wrapper.channel), response: responseOf(wrapper.channel) }));
    wrapper.addEventListener('error', () => report('network.fetchError', { ...eventOf(wrapper.channel), errorText: wrapper.errorString }));
  }
  followed.add(wrapper);
  if (handling.offline) channel.cancel(Cr.NS_ERROR_OFFLINE);
}

/** @param {any} channel */
const responseOf = (channel) => ({ status: channel.responseStatus, headers: headersOf(channel.visitResponseHeaders.bind(channel)) });

/** @param {any} channel */
function reportResponse(channel) {
  report('network.responseStarted', { ...eventOf(channel), response: responseOf(channel) });
}

/** @type {(id: string, answer?: Mock | 'fail') => void} With no answer it goes to the server. */
export function resumeRequest(id, answer) {
  const wrapper = paused.get(id);
  paused.delete(id);
  if (typeof answer === 'object') {
    const response = Cc['@mozilla.org/network/replaced-http-response;1'].createInstance(Ci.nsIReplacedHttpResponse);
    Object.assign(response, { responseStatus: answer.status, responseStatusText: 'Mocked', responseBody: atob(answer.base64 ?? '') });
    for (const { name, value } of answer.headers ?? []) response.setResponseHeader(name, value, true);
    wrapper.channel.QueryInterface(Ci.nsIHttpChannelInternal).setResponseOverride(response);
  }
  wrapper.resume();
  if (answer === 'fail') wrapper.cancel(Cr.NS_ERROR_ABORT);
}

/**
 * Sends a paused request's twin, since the protocol cannot read a reply before the page has it. It follows no redirect.
 * @param {string} tabId
 * @param {{method: string, url: string, headers: Record<string, string>, base64?: string}} request
 * @returns {Promise<{status?: number, headers: Header[], base64?: string}>} It has no body if that broke off.
 */
export function fetchTwin(tabId, { method, url, headers, base64 }) {
  const channel = NetUtil.newChannel({ uri: url, loadUsingSystemPrincipal: true }).QueryInterface(Ci.nsIHttpChannel);
  channel.loadInfo.originAttributes = contextOf(tabId).originAttributes;
  channel.loadFlags |= channel.LOAD_ANONYMOUS | channel.LOAD_BYPASS_CACHE | channel.INHIBIT_CACHING;
  if (base64 !== undefined) {
    const body = Cc['@mozilla.org/io/string-input-stream;1'].createInstance(Ci.nsIStringInputStream);
    body.setByteStringData(atob(base64));
    channel.QueryInterface(Ci.nsIUploadChannel2).explicitSetUploadStream(body, null, -1, method, false);
  }
  channel.requestMethod = method;
  for (const [name, value] of Object.entries(headers)) channel.setRequestHeader(name, value, false);
  channel.notificationCallbacks = {
    QueryInterface: ChromeUtils.generateQI(['nsIInterfaceRequestor', 'nsIChannelEventSink']),
    /** @param {unknown} kind */
    getInterface(kind) {
      return this.QueryInterface(kind);
    },
    asyncOnChannelRedirect: (/** @type {any[]} */ ...args) => args[3].onRedirectVerifyCallback(Cr.NS_ERROR_ABORT),
  };
  return new Promise((resolve) => {
    /** @type {{status?: number, headers: Header[]}} */
    let head = { headers: [] };
    let bytes = '';
    channel.asyncOpen({
      onStartRequest() {
        const { status, headers: list } = responseOf(channel);
        head = { status, headers: list.flatMap(({ name, value: { value } }) => value.split('\n').map((line) => ({ name, value: line }))) };
        if (channel.contentType === 'text/event-stream') channel.cancel(Cr.NS_BINDING_ABORTED);
      },
      onDataAvailable: (/** @type {any[]} */ ...[, stream, , count]) => (bytes += NetUtil.readInputStreamToString(stream, count)),
      onStopRequest: (/** @type {unknown} */ _, /** @type {number} */ error) => resolve({ ...head, base64: error ? undefined : btoa(bytes) }),
    });
  });
}
