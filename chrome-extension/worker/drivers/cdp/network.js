// The protocol's events about requests. WebSocket handshakes and downloads become requests like any other.

import { ignore } from '../../problems.js';
import { ReportedRequest } from '../../reported-request.js';

/** With these the browser kept a request from leaving. Other reasons turn a response away. */
const BLOCKING_POLICIES = new Set(['csp', 'mixed-content', 'origin', 'subresource-filter']);
const BLOCKING_CORS_ERROR = /Preflight|DisallowedByMode|CorsDisabledScheme|NetworkAccess/;
const ADOPTION_MS = 5000;

/** @type {Map<string, PromiseWithResolvers<unknown>>} Shared workers that are about to start, by id. */
const startingWorkers = new Map();

/** @type {Translations} */
export const NETWORK_EVENTS = {
  'Network.requestWillBeSent': ({ requestId, frameId, loaderId, type, initiator, request, timestamp, wallTime, redirectResponse }, channel) => channel.emit('onRequest', {
    ...outgoing(request), id: requestId, frameId, documentId: loaderId, type: initiator?.type === 'preflight' ? 'Preflight' : type, hasBody: request.hasPostData, time: timestamp, at: wallTime * 1000, redirect: redirectResponse,
  }),
  'Network.requestWillBeSentExtraInfo': ({ requestId, headers }, channel) => channel.emit('onRequestSent', { id: requestId, headers }),
  'Network.responseReceivedExtraInfo': ({ requestId, statusCode, headers }, channel) => channel.emit('onRawResponse', { id: requestId, status: statusCode, headers }),
  'Network.responseReceived': ({ requestId, timestamp, response: { status, headers } }, channel) => channel.emit('onResponse', { id: requestId, time: timestamp, status, headers }),
  'Network.loadingFinished': ({ requestId, timestamp, encodedDataLength }, channel) => channel.emit('onRequestEnd', { id: requestId, time: timestamp, bytes: encodedDataLength }),
  'Network.loadingFailed'({ requestId, timestamp, errorText, canceled, blockedReason, corsErrorStatus }, channel) {
    const refusal = BLOCKING_POLICIES.has(blockedReason) ? blockedReason : (BLOCKING_CORS_ERROR.test(corsErrorStatus?.corsError ?? '') && 'CORS') || undefined;
    channel.emit('onRequestEnd', { id: requestId, time: timestamp, error: errorText, canceled, refusal });
  },

  'Network.webSocketCreated': ({ requestId, url }, channel) => channel.reported.set(requestId, new ReportedRequest(channel.emit.bind(channel), requestId, 'WebSocket', { url })),
  'Network.webSocketWillSendHandshakeRequest': ({ requestId, request }, channel) => channel.reported.get(requestId)?.sent(request.headers),
  'Network.webSocketHandshakeResponseReceived': endHandshake,
  'Network.webSocketFrameError': endHandshake,
  'Network.webSocketClosed': endHandshake,

  'Fetch.requestPaused': (paused, channel) => (channel.reported.has(paused.requestId) ? endDownload : reportPaused)(paused, channel),
  'Fetch.authRequired': ({ requestId, frameId, resourceType, request }, channel) => channel.emit('onChallenge', {
    id: requestId, frameId, type: resourceType, url: request.url,
    answer: (answer) => channel.send('Fetch.continueWithAuth', {
      requestId,
      authChallengeResponse: typeof answer === 'string' ? { response: answer === 'cancel' ? 'CancelAuth' : 'Default' } : { response: 'ProvideCredentials', username: answer.user, password: answer.password },
    }),
  }),
};

/** @type {(request: any) => Outgoing} */
const outgoing = ({ method, url, headers, postData }) => ({ method, url, headers, body: postData });

/** @type {(headers: Mock['headers'] | undefined) => Record<string, string>} */
const headerMap = (headers) => Object.fromEntries((headers ?? []).map(({ name, value }) => [name, value]));

/** @type {Translations[string]} There is no message if the page closed the socket first. */
function endHandshake({ requestId, response, errorMessage: message = 'closed before the connection' }, { reported }) {
  const request = reported.get(requestId);
  if (!request) return;
  reported.delete(requestId);
  const status = response?.status ?? Number(/response code: (\d+)/.exec(message)?.[1]);
  if (status) request.answered(status, response?.headers);
  else if (message.includes('closed before the connection')) request.failed('net::ERR_ABORTED');
  // While an extension may watch requests, as flowctl's must to refuse sign-in prompts, the browser gives no reason.
  else request.failed(/net::\w+/.exec(message)?.[0] ?? (message || 'net::ERR_FAILED'), message === '' && request.wasSent);
}

/** @type {Translations[string]} */
function reportPaused({ requestId, networkId, frameId, resourceType: type, request }, channel) {
  // A link with the download attribute has no events of its own.
  const download = type === 'Document' && !networkId ? new ReportedRequest(channel.emit.bind(channel), requestId, 'Download', outgoing(request)) : undefined;
  // The id of a worker's script is that of the worker. A renderer's ids have a dot.
  const ready = !channel.isWorker && type === 'Other' && networkId && !networkId.includes('.') && awaitSharedWorker(channel, networkId);
  /** @type {Channel['send']} */
  const send = async (method, params) => {
    if (ready) await ready;
    return channel.send(method, { requestId, ...params });
  };
  channel.emit('onPaused', {
    ...outgoing(request), id: networkId ?? requestId, frameId, type, isDownload: Boolean(download),
    proceed() {
      if (download) channel.reported.set(requestId, download);
      return send('Fetch.continueRequest', download && { interceptResponse: true });
    },
    fail(offline) {
      download?.failed(offline ? 'net::ERR_INTERNET_DISCONNECTED' : 'net::ERR_FAILED');
      return send('Fetch.failRequest', { errorReason: offline ? 'InternetDisconnected' : 'Failed' });
    },
    fulfil({ status, headers, base64 }) {
      download?.answered(status, headerMap(headers));
      // Chrome refuses a status that it has no phrase for.
      return send('Fetch.fulfillRequest', { responseCode: status, responsePhrase: 'Mocked', responseHeaders: headers, body: base64 ?? '' });
    },
  });
}

/** @type {Translations[string]} */
function endDownload({ requestId, responseStatusCode: status, responseHeaders, responseErrorReason: reason }, channel) {
  const download = channel.reported.get(requestId);
  channel.reported.delete(requestId);
  if (status) download?.answered(status, headerMap(responseHeaders));
  else download?.failed(reason === 'Aborted' ? 'net::ERR_ABORTED' : String(reason));
  channel.send('Fetch.continueRequest', { requestId }).catch(ignore);
}

/** @param {string} id */
function startingWorker(id) {
  const starting = startingWorkers.get(id) ?? Promise.withResolvers();
  if (!startingWorkers.has(id)) setTimeout(() => starting.resolve(startingWorkers.delete(id)), ADOPTION_MS);
  startingWorkers.set(id, starting);
  return starting;
}

/** @param {string} workerId */
export function noteListening(workerId) {
  startingWorker(workerId).resolve(true);
}

/** @type {(channel: Channel, id: string) => Promise<void>} Its requests can be intercepted only if that was asked for before its script arrived. */
async function awaitSharedWorker({ target }, id) {
  if (await target.transport.isSharedWorker(id).catch(ignore)) await startingWorker(id).promise;
}
