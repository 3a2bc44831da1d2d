// Judges claims about the messages of WebSockets.

import { overflowOf } from './event-window.js';
import { Failure, ignore, quote, shorten } from './problems.js';
import { fromBase64 } from './request-bodies.js';
import { isUnanswered } from './requests.js';
import { urlMatcher } from './url-pattern.js';

const LISTED_MESSAGES = 5;

/** @type {(message: SocketMessage) => string} */
const textOf = ({ text, isBase64 }) => (isBase64 ? fromBase64(text) : text);

/** @type {(message: SocketMessage) => string} */
const describe = (message) => `${message.way} ${quote(textOf(message))} on ${shorten(message.url ?? 'a socket', 200)}`;

/**
 * @param {Session} session
 * @param {{url?: string, sent?: string, received?: string}} want
 * @returns {(until?: number) => import('./event-checks.js').Finding}
 */
export function messageFinder(session, want) {
  if (session.borrowed) throw new Failure('expecting a websocket needs a browser that flowctl starts: in your own Chrome it hears no sockets');
  const { messages } = session.window;
  const matchesUrl = want.url === undefined ? () => true : urlMatcher(want.url);
  const ways = /** @type {const} */ (['sent', 'received']).filter((way) => want[way] !== undefined);
  const opening = handshakeFinder(session, matchesUrl);
  // So that a check with no time to wait has heard from the sockets that are open already.
  opening(0);
  /** @type {Map<string, SocketMessage>} The first match in each direction. */
  const matches = new Map();
  let next = 0;
  let lost = '';
  return (until = Infinity) => {
    for (; next < messages.items.length; next++) {
      const message = messages.items[next];
      if (!ways.includes(message.way) || matches.has(message.way) || !textOf(message).includes(String(want[message.way]))) continue;
      if (want.url !== undefined && message.url === undefined) lost = `the browser does not tell which socket ${message.way} ${quote(textOf(message))}`;
      else if (matchesUrl(message.url ?? '')) matches.set(message.way, message);
    }
    if (matches.size === ways.length) return { found: true, seen: () => Array.from(matches.values(), describe) };
    const handshake = opening(until);
    const unheard = session.sockets.unheard.values().find(matchesUrl);
    if (unheard) lost = `the browser does not tell the messages of a worker's socket, such as ${shorten(unheard, 200)}`;
    return {
      pending: handshake && `the socket ${shorten(handshake.url, 200)} is still opening`,
      unseen: overflowOf(messages, 'socket messages') ?? (lost || undefined),
      seen: () => messages.items.slice(-LISTED_MESSAGES).map(describe),
    };
  };
}

/**
 * A page sends as soon as its socket opens, so a handshake is over only once the page has been heard after it.
 * @type {(session: Session, matchesUrl: (url: string) => boolean) => (until: number) => Exchange | undefined}
 */
function handshakeFinder(session, matchesUrl) {
  const { items } = session.window.requests;
  /** @param {Exchange} exchange */
  const isWanted = ({ type, url }) => type === 'WebSocket' && matchesUrl(url);
  const opening = new Set(session.requests.open.values().filter(isWanted));
  const asked = new Set();
  let next = 0;
  return (until) => {
    for (; next < items.length; next++) if (isWanted(items[next])) opening.add(items[next]);
    for (const exchange of opening) {
      if (asked.has(exchange) || isUnanswered(exchange)) continue;
      asked.add(exchange);
      void exchange.source.caughtUp().catch(ignore).then(() => opening.delete(exchange) && session.changed());
    }
    return opening.values().find(({ began }) => began <= until);
  };
}
