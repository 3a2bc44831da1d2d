// Lets the real server answer a route's request, and lays the route's changes over its reply.

import { mergeJson } from './json-values.js';
import { shorten } from './problems.js';
import { fromBase64, toBase64 } from './request-bodies.js';

const BODY_CHARS = 32 * 2 ** 20;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
/** They describe the body as it travelled, and the page gets it unpacked. */
const TRANSPORT_HEADERS = new Set(['content-encoding', 'content-length', 'transfer-encoding']);

/** @type {(headers: Header[], name: string) => string | undefined} */
const valueOf = (headers, name) => headers.find((header) => header.name.toLowerCase() === name)?.value;

/**
 * @param {Session} session
 * @param {Events['onPaused']} request
 * @param {import('./routes.js').Route} route
 * @param {Promise<unknown> | undefined} released
 */
export async function passThrough(session, request, route, released) {
  const { requests, routes, activity } = session;
  const { id } = request;
  const { status, headers = [], merge } = route.passthrough ?? {};
  if (!released && !status && !headers.length && merge === undefined) return request.proceed();
  requests.withheld.add(id);
  const reply = await request.askServer(merge !== undefined || valueOf(headers, 'content-type') !== undefined);
  await released;
  const redirects = reply.status !== undefined && REDIRECTS.has(reply.status) && valueOf(reply.headers, 'location');
  if (redirects) routes.follow(id, route);
  if (!status || redirects) requests.disclose(id);
  if (redirects || reply.status === undefined || (!status && !headers.length && merge === undefined)) return reply.proceed();

  if (status && status >= 500) requests.mockedErrors.add(id);
  const head = { status: status ?? reply.status, headers: [...reply.headers.filter(({ name }) => valueOf(headers, name.toLowerCase()) === undefined), ...headers] };
  // The browser acts on some headers, such as a policy or a type, only if they come with a body.
  const isEndless = /^text\/event-stream/i.test(valueOf(reply.headers, 'content-type') ?? '');
  if (!reply.body || (merge === undefined && (isEndless || !headers.length))) return reply.proceed(head);
  /** @param {string} reason The unchanged reply must not pass for the changed one. */
  const refuse = (reason) => {
    activity.warn(`the route could not change the reply to ${request.method} ${shorten(request.url, 200)} (${reply.status}), which ${reason}, so the request failed`);
    return request.fail();
  };
  if (isEndless) return refuse('is not JSON');
  const body = await reply.body().catch(() => undefined);
  if (!body) return refuse('broke off');
  if (body.text.length * (body.isBase64 ? 3 / 4 : 1) > BODY_CHARS) return refuse('is over 32 MiB');
  let base64 = body.isBase64 ? body.text : toBase64(body.text);
  try {
    if (merge !== undefined) base64 = toBase64(mergeJson(fromBase64(base64), merge));
  } catch {
    return refuse('is not JSON');
  }
  return request.fulfil({ status: head.status, headers: head.headers.filter(({ name }) => !TRANSPORT_HEADERS.has(name.toLowerCase())), base64 });
}
