// Judges claims about the event window: requests, socket messages, console lines and dialogs.

import { overflowOf } from './event-window.js';
import { quote } from './problems.js';
import { requestFinder } from './request-checks.js';
import { messageFinder } from './socket-checks.js';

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
  websocket: messageFinder,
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
