// The protocol's events about requests. WebSocket handshakes and downloads become requests like any other.

import { keep } from '../../bounded.js';
import { ReportedRequest } from '../../reported-request.js';
import { awaitSharedWorker } from './shared-workers.js';

/** With these the browser kept a request from leaving. Other reasons turn a response away. */
const BLOCKING_POLICIES = new Set(['csp', 'mixed-content', 'origin', 'subresource-filter']);
const BLOCKING_CORS_ERROR = /Preflight|DisallowedByMode|CorsDisabledScheme|NetworkAccess/;
const KEPT_OPEN = 50000;
const BINARY_FRAME = 2;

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

  'Network.webSocketCreated'({ requestId, url }, channel) {
    keep(channel.sockets, requestId, url, KEPT_OPEN);
    channel.reported.set(requestId, new ReportedRequest(channel.emit.bind(channel), requestId, 'WebSocket', { url }));
  },
  'Network.webSocketWillSendHandshakeRequest': ({ requestId, request }, channel) => channel.reported.get(requestId)?.sent(request.headers),
  'Network.webSocketHandshakeResponseReceived': endHandshake,
  'Network.webSocketFrameError': endHandshake,
  'Network.webSocketClosed'(closed, channel) {
    channel.sockets.delete(closed.requestId);
    endHandshake(closed, channel);
  },
  'Network.webSocketFrameSent': (frame, channel) => reportMessage('sent', frame, channel),
  'Network.webSocketFrameReceived': (frame, channel) => reportMessage('received', frame, channel),

  'Fetch.requestPaused': (paused, channel) => {
    const take = channel.replyTakers.get(paused.requestId);
    channel.replyTakers.delete(paused.requestId);
    if (take) take(paused);
    else reportPaused(paused, channel);
  },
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

/** @type {(way: SocketMessage['way'], frame: any, channel: Channel) => void} */
function reportMessage(way, { requestId, response: { opcode, payloadData } }, channel) {
  if (channel.target.client.setup.network !== 'bodies' || opcode > BINARY_FRAME) return;
  channel.emit('onSocketMessage', { url: channel.sockets.get(requestId), way, text: payloadData, isBase64: opcode === BINARY_FRAME });
}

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
  /** @type {Events['onPaused']['askServer']} */
  const askServer = () => new Promise((resolve, reject) => {
    keep(channel.replyTakers, requestId, (paused) => resolve(replyOf(paused, send, download)), KEPT_OPEN);
    send('Fetch.continueRequest', { interceptResponse: true }).catch(reject);
  });
  channel.emit('onPaused', {
    ...outgoing(request), id: networkId ?? requestId, frameId, type, isDownload: Boolean(download), askServer,
    parts: request.postDataEntries?.map((/** @type {{bytes?: string}} */ entry) => entry.bytes) ?? (request.hasPostData ? [undefined] : []),
    proceed: () => (download ? askServer().then((reply) => reply.proceed()) : send('Fetch.continueRequest')),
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

/** @type {(paused: any, send: Channel['send'], download?: ReportedRequest) => PausedReply} */
function replyOf({ responseStatusCode: status, responseHeaders: headers = [], responseErrorReason: reason }, send, download) {
  return {
    status: reason ? undefined : status,
    headers,
    body: () => send('Fetch.getResponseBody').then(({ body, base64Encoded }) => ({ text: body, isBase64: base64Encoded })),
    proceed(head) {
      if (status) download?.answered(head?.status ?? status, headerMap(head?.headers ?? headers));
      else download?.failed(reason === 'Aborted' ? 'net::ERR_ABORTED' : String(reason));
      return head ? send('Fetch.continueResponse', { responseCode: head.status, responsePhrase: 'Mocked', responseHeaders: head.headers }) : send('Fetch.continueRequest');
    },
  };
}
