// Judges claims about the requests of the event window.

import { redaction } from '../page/live/redact.js';
import { overflowOf } from './event-window.js';
import { jsonContains } from './json-values.js';
import { quote, shorten } from './problems.js';
import { bodyContains, sentBody } from './request-bodies.js';
import { isUnanswered } from './requests.js';
import { urlMatcher } from './url-pattern.js';

/** @typedef {{url?: string, method?: string, status?: number, body_contains?: string, headers?: Record<string, string>, json?: unknown, count?: number, save_as?: string}} WantedRequest */

/**
 * @typedef {object} Tally
 * @property {Exchange[]} matches
 * @property {Exchange[]} likely They match, unless a policy still stops them.
 * @property {string} [pending] What may yet turn out to match.
 * @property {string} [unseen] Why a match cannot be ruled out, however long one waits.
 * @property {(exchanges?: Exchange[]) => string[]} seen The last of some requests, or of those that came nearest.
 */

const LISTED_REQUESTS = 5;

/**
 * @param {Session} session
 * @param {WantedRequest} want
 * @returns {(until?: number) => import('./event-checks.js').Finding}
 */
export function requestFinder(session, want) {
  const tally = requestTally(session, want, 1);
  return (until) => {
    const { matches: [exchange], likely, pending, unseen, seen } = tally(until);
    if (exchange) return { found: true, exchange, seen: () => seen([exchange]) };
    return { likely: likely.length > 0, pending: pending ?? (likely[0] && whyPending(session, likely[0])), unseen, seen };
  };
}

/**
 * @param {Session} session
 * @param {WantedRequest} want
 * @param {number} enough It stops at so many matches.
 * @param {Session['window']['requests']} [requests]
 * @returns {(until?: number) => Tally} Requests made after `until` count, but are not waited for.
 */
export function requestTally(session, want, enough, requests = session.window.requests) {
  const matchesUrl = want.url === undefined ? () => true : urlMatcher(want.url);
  let next = 0;
  /** @type {Exchange[]} */
  const atUrl = [];
  /** @type {Exchange[]} */
  const matches = [];
  /** @type {Set<Exchange>} Those that are neither matches nor ruled out. */
  const candidates = new Set();
  const seen = (exchanges = atUrl.length ? atUrl : requests.items) => exchanges.slice(-LISTED_REQUESTS).map((exchange) => describe(exchange, want));
  return (until = Infinity) => {
    for (const exchange of requests.items.slice(next).filter(({ url }) => matchesUrl(url))) {
      atUrl.push(exchange);
      if ((want.method?.toUpperCase() ?? exchange.method) === exchange.method) candidates.add(exchange);
    }
    next = requests.items.length;
    /** @type {Tally} */
    const tally = { matches, likely: [], unseen: overflowOf(requests, 'requests'), seen };
    for (const exchange of candidates) {
      if (matches.length >= enough) break;
      const verdict = judge(session, exchange, want);
      if (verdict === 'yes') matches.push(exchange);
      else if (verdict === 'likely') tally.likely.push(exchange);
      else if (verdict === 'unseen') tally.unseen ??= whyUnseen(session, exchange, want);
      else if (verdict === 'pending' && exchange.began <= until) tally.pending ??= whyPending(session, exchange);
      // The status of a request that outlived its page may still be heard.
      if (verdict === 'yes' || (verdict === 'no' && exchange.status !== undefined)) candidates.delete(exchange);
    }
    return tally;
  };
}

/**
 * @param {Session} session
 * @param {Exchange} exchange
 * @param {WantedRequest} want
 * @returns {'yes' | 'no' | 'likely' | 'pending' | 'unseen'}
 */
function judge(session, exchange, want) {
  const { status, headers = {}, save_as: saveAs } = want;
  if (exchange.blocked) return 'no';
  if (status !== undefined && status !== 101 && exchange.statusHidden) return 'unseen';
  if (status !== undefined && exchange.status !== status) return isUnanswered(exchange) ? 'pending' : 'no';
  if (saveAs !== undefined && (!exchange.done || exchange.status === undefined)) return exchange.done ? 'no' : 'pending';
  if (saveAs !== undefined && exchange.bodyState === 'loading') return 'pending';
  // The browser adds cookies and more as the request leaves.
  if (Object.keys(headers).length && !exchange.headersFinal && isUnanswered(exchange)) return 'pending';
  if (Object.entries(headers).some(([name, value]) => exchange.sentHeaders.get(name.toLowerCase()) !== String(value))) return 'no';
  const sent = exchange.sent || !isUnanswered(exchange);
  const holds = bodyMatches(exchange, session.requests.uploads, want);
  if (holds === undefined) return exchange.bodyState === 'loading' || !sent || isUnanswered(exchange) ? 'pending' : 'unseen';
  if (!holds) return 'no';
  return sent ? 'yes' : 'likely';
}

/** @type {(exchange: Exchange, uploads: Session['requests']['uploads'], want: WantedRequest) => boolean | undefined} */
function bodyMatches(exchange, uploads, { body_contains: part, json }) {
  const hasPart = part === undefined || bodyContains(exchange, uploads, part);
  if (json === undefined || hasPart === false) return hasPart;
  const { text, whole } = sentBody(exchange, uploads);
  // A form with a file that cannot be seen is no JSON either way.
  const hasJson = whole || !exchange.bodyState ? jsonContains(text, json) : undefined;
  return hasJson && hasPart;
}

/** @type {(exchange: Exchange) => string} */
const subjectOf = ({ method, url }) => `${method} ${shorten(url, 200)}`;

/** @type {(session: Session, exchange: Exchange) => string} */
function whyPending({ routes }, exchange) {
  const held = routes.gates.held.get(exchange.id);
  if (held) return `${subjectOf(exchange)} is held at the gate ${quote(held.name)}`;
  return `${subjectOf(exchange)} ${exchange.status ? `answered ${exchange.status}, but the page has not read all of the body` : 'has no answer yet'}`;
}

/** @type {(session: Session, exchange: Exchange, want: WantedRequest) => string} */
function whyUnseen({ requests }, exchange, { json }) {
  if (exchange.statusHidden) return `the browser does not tell with what status ${subjectOf(exchange)} was turned down`;
  if (json !== undefined && sentBody(exchange, requests.uploads).whole) {
    return 'json cannot compare an integer beyond 2^53, or a string with the number or boolean that it spells (vars from YAML are strings); use compute or body_contains';
  }
  return `the browser does not tell all that ${subjectOf(exchange)} sent`;
}

/** @type {(exchange: Exchange, want: WantedRequest) => string} */
function describe(exchange, { headers = {} }) {
  const { status, error, blocked, body, sentHeaders } = exchange;
  const outcome = blocked ? `blocked by the browser (${blocked})` : status ?? error ?? 'no answer yet';
  const named = Object.keys(headers).map((name) => {
    const value = sentHeaders.get(name.toLowerCase());
    return value === undefined ? `, no ${name}` : `, ${name}: ${quote(redaction.field(name, value))}`;
  });
  return `${subjectOf(exchange)} → ${outcome}${named.join('')}${body ? `, sent ${quote(body)}` : ''}`;
}
