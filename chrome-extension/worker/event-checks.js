// Judges claims about the event window: requests, console lines and dialogs.

import { quote, shorten } from './problems.js';
import { bodyContains } from './request-bodies.js';
import { isUnanswered } from './requests.js';
import { urlMatcher } from './url-pattern.js';

/** @typedef {{url?: string, method?: string, status?: number, body_contains?: string, save_as?: string}} WantedRequest */

/**
 * With none of the first four set, there is no such event.
 * @typedef {object} Finding
 * @property {boolean} [found]
 * @property {string} [pending] What may yet turn out to match.
 * @property {boolean} [likely] That matches, unless a policy still stops it.
 * @property {string} [unseen] Why a match cannot be ruled out, however long one waits.
 * @property {Exchange} [exchange] The request that matches.
 * @property {() => string[]} seen
 */

const LISTED_EVENTS = 5;

/**
 * @type {Record<string, (session: Session, want: any) => (until?: number) => Finding>}
 * Each makes a function that looks anew at each call. Requests made after `until` count, but are not waited for.
 */
export const EVENT_CHECKS = {
  dialog: (session, want) => lineFinder(session.window.dialogs, want, 'dialogs'),
  console: (session, want) => lineFinder(session.window.console, want, 'console lines'),
  request: requestFinder,
};

/** @param {string} text */
function plain(text) {
  return text.replace(/\s+/g, ' ').normalize('NFC');
}

/**
 * @param {import('./event-window.js').BoundedList<{text: string, cut?: boolean}>} lines
 * @param {string} want
 * @param {string} what
 * @returns {() => Finding}
 */
function lineFinder(lines, want, what) {
  const needle = plain(want);
  // Each line is looked at once, or a flood would be searched again for each of its lines.
  let next = 0;
  let lost = '';
  return () => {
    for (; next < lines.items.length; next++) {
      const line = lines.items[next];
      if (plain(line.text).includes(needle)) return { found: true, seen: () => [quote(line.text)] };
      if (line.cut) lost = `not all that is nested in ${quote(line.text)} could be read`;
    }
    return { unseen: overflowOf(lines, what) ?? (lost || undefined), seen: () => lines.items.slice(-LISTED_EVENTS).map(({ text }) => quote(text)) };
  };
}

/**
 * @param {import('./event-window.js').BoundedList<unknown>} list
 * @param {string} what
 */
function overflowOf({ overflowed, items }, what) {
  return overflowed ? `there were more ${what} than the ${items.length} that could be kept` : undefined;
}

/**
 * @param {Session} session
 * @param {WantedRequest} want
 * @returns {(until?: number) => Finding}
 */
function requestFinder(session, want) {
  const { requests } = session.window;
  const matchesUrl = want.url === undefined ? () => true : urlMatcher(want.url);
  let next = 0;
  /** @type {Exchange[]} */
  const atUrl = [];
  /** @type {Set<Exchange>} Those that have not been ruled out. */
  const candidates = new Set();
  const seen = () => (atUrl.length ? atUrl : requests.items).slice(-LISTED_EVENTS).map(describeExchange);
  return (until = Infinity) => {
    for (const exchange of requests.items.slice(next).filter(({ url }) => matchesUrl(url))) {
      atUrl.push(exchange);
      if ((want.method?.toUpperCase() ?? exchange.method) === exchange.method) candidates.add(exchange);
    }
    next = requests.items.length;
    /** @type {Finding} */
    const finding = { unseen: overflowOf(requests, 'requests'), seen };
    for (const exchange of candidates) {
      const verdict = judgeExchange(session, exchange, want);
      const subject = `${exchange.method} ${shorten(exchange.url, 200)}`;
      if (verdict === 'yes') return { found: true, exchange, seen: () => [describeExchange(exchange)] };
      if (verdict === 'no') {
        // The status of a request that outlived its page may still be heard.
        if (exchange.status !== undefined) candidates.delete(exchange);
      } else if (verdict === 'unseen') finding.unseen ??= `the browser does not tell ${exchange.statusHidden ? `with what status ${subject} was turned down` : `all that ${subject} sent`}`;
      else if (verdict === 'likely' || exchange.began <= until) finding.pending ??= `${subject} ${exchange.status ? `answered ${exchange.status}, but the page has not read all of the body` : 'has no answer yet'}`;
      finding.likely ||= verdict === 'likely';
    }
    return finding;
  };
}

/**
 * @param {Session} session
 * @param {Exchange} exchange
 * @param {WantedRequest} want
 * @returns {'yes' | 'no' | 'likely' | 'pending' | 'unseen'}
 */
function judgeExchange(session, exchange, { status, body_contains: part, save_as: saveAs }) {
  if (exchange.blocked) return 'no';
  if (status !== undefined && status !== 101 && exchange.statusHidden) return 'unseen';
  if (status !== undefined && exchange.status !== status) return isUnanswered(exchange) ? 'pending' : 'no';
  if (saveAs !== undefined && (!exchange.done || exchange.status === undefined)) return exchange.done ? 'no' : 'pending';
  const sent = exchange.sent || !isUnanswered(exchange);
  const holds = part === undefined || bodyContains(exchange, session.requests.uploads, part);
  if (holds === undefined) return exchange.bodyState === 'loading' || !sent || isUnanswered(exchange) ? 'pending' : 'unseen';
  if (!holds) return 'no';
  return sent ? 'yes' : 'likely';
}

/** @param {Exchange} exchange */
function describeExchange({ method, url, status, error, blocked, body }) {
  const outcome = blocked ? `blocked by the browser (${blocked})` : status ?? error ?? 'no answer yet';
  return `${method} ${shorten(url, 200)} → ${outcome}${body ? `, sent ${quote(body)}` : ''}`;
}
