// What a route can do with a paused request.

import { fromBase64, toBase64 } from '../../request-bodies.js';

/** @typedef {import('./network.js').Network} Network */
/** @typedef {import('./network.js').Followed} Followed */

/** @type {(headers: {name: string, value: {type: string, value: string}}[]) => Header[]} */
const headerList = (headers) => headers.map(({ name, value: { type, value } }) => ({ name, value: type === 'base64' ? atob(value) : value }));

/** @type {(headers: Header[]) => Record<string, string>} */
const byName = (headers) => Object.fromEntries(headers.map(({ name, value }) => [name.toLowerCase(), value]));

/** @type {(headers: Parameters<typeof headerList>[0]) => Record<string, string>} By their names in lower case. */
export const headerMap = (headers) => byName(headerList(headers));

/** @type {(headers: Header[]) => object[]} */
export const protocolHeaders = (headers) => headers.map(({ name, value }) => ({ name, value: { type: 'string', value: String(value).trim() } }));

/** @type {(network: Network, followed: Followed, event: any, outgoing: Outgoing) => Promise<Events['onPaused']>} */
export async function pausedRequest(network, followed, event, outgoing) {
  const { connection, context } = network;
  const { id, request, target, source, type } = followed;
  const sent = event.request.bodySize > 0 ? await source.requestBody(id).catch(() => undefined) : undefined;
  const base64 = event.base64 ?? (sent && (sent.isBase64 ? sent.text : toBase64(sent.text)));

  const leave = () => network.leave(followed, event.request);
  const proceed = () => {
    leave();
    return source.isWorker ? connection.inWindow('resumeRequest', request) : connection.send('network.continueRequest', { request });
  };
  const fail = () => (source.isWorker ? connection.inWindow('resumeRequest', request, 'fail') : connection.send('network.failRequest', { request }));
  /** @param {Mock} mock */
  const fulfil = (mock) => {
    network.report(event, followed, { status: mock.status, headers: byName(mock.headers ?? []) });
    return source.isWorker ? connection.inWindow('resumeRequest', request, mock) : connection.send('network.provideResponse', {
      request, statusCode: mock.status, reasonPhrase: 'Mocked', headers: protocolHeaders(mock.headers ?? []), body: { type: 'base64', value: mock.base64 ?? '' },
    });
  };

  /** @returns {Promise<PausedReply>} */
  async function askAsTwin() {
    leave();
    const twin = await connection.inWindow('fetchTwin', target.id, { ...outgoing, base64 });
    const { status, base64: text } = twin;
    const headers = twin.headers.filter(({ name }) => !/^(content-encoding|content-length|transfer-encoding)$/i.test(name));
    return {
      status, headers,
      body: async () => ({ text: text ?? await Promise.reject(new Error('it broke off')), isBase64: true }),
      proceed: (head) => (status ? fulfil({ status, headers, base64: text, ...head }) : fail()),
    };
  }

  /** @returns {Promise<PausedReply>} */
  async function pauseReply() {
    await context.settings.pauseReplies();
    const paused = await new Promise((resolve, reject) => {
      followed.takeReply = resolve;
      proceed().catch(reject);
    });
    const { status, headers = [] } = paused.response ?? {};
    const reply = { status, headers: headerList(headers) };
    return {
      ...reply,
      async proceed(head) {
        if (!status) return;
        network.report(paused, followed, { status: (head ?? reply).status, headers: byName((head ?? reply).headers) });
        await connection.send('network.continueResponse', { request, ...(head && { statusCode: head.status, reasonPhrase: 'Mocked', headers: protocolHeaders(head.headers) }) });
      },
    };
  }

  return {
    ...outgoing, body: base64 && fromBase64(base64), id, frameId: event.context ?? '', type, isDownload: type === 'Download',
    parts: base64 || event.request.bodySize > 0 ? [base64] : [],
    proceed, fail, fulfil, askServer: (needsBody) => (needsBody || source.isWorker ? askAsTwin() : pauseReply()),
  };
}
