// What a session's pages have done since an agent last asked.

import { redaction } from '../../page/live/redact.js';
import { describeFailedLoad } from '../evidence.js';
import { quote, shorten } from '../problems.js';
import { positionOf } from './recorder.js';

const LISTED = 5;
const LINE_CHARS = 300;

export class Effects {
  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    /** @type {Record<string, Set<string>>} */
    this.lines = {};
    /** @type {Record<string, number>} */
    this.unlisted = {};
    this.knownTabs = new WeakSet(session.tabs);
  }

  /** @type {(kind: string, line: string) => void} */
  note(kind, line) {
    const lines = (this.lines[kind] ??= new Set());
    if (lines.size < LISTED) lines.add(line);
    else if (!lines.has(line)) this.unlisted[kind] = (this.unlisted[kind] ?? 0) + 1;
  }

  /** @type {(text: string, place?: Position) => void} */
  noteError(text, place) {
    const at = positionOf(place);
    this.note('errors', shorten(redaction.personal(text.split(/\n\s+at /)[0]), LINE_CHARS) + (at ? ` (${shorten(redaction.secrets(at), LINE_CHARS)})` : ''));
  }

  /** @type {On<'onException'>} */
  onException({ summary, thrown = summary, at, stack }) {
    this.noteError(`uncaught ${thrown}`, stack.find(positionOf) ?? at);
  }

  /** @type {On<'onConsole'>} */
  onConsole({ own, type, text, stack }) {
    if (!own && (type === 'error' || type === 'assert')) this.noteError(text, stack[0]);
  }

  /** @type {On<'onBrowserLog'>} */
  onBrowserLog({ kind, level, text, at: { url = '' } }) {
    if (level !== 'error' || url.endsWith('/favicon.ico')) return;
    if (kind === 'network') this.note('failed_requests', describeFailedLoad({ text, url: shorten(redaction.secrets(url), LINE_CHARS) }));
    else this.noteError(text);
  }

  /** @type {On<'onDialog'>} */
  onDialog({ type, message }) {
    this.note('dialogs', `${type} ${quote(message)}`);
  }

  /** @returns {Record<string, string[]>} */
  take() {
    const { tabs, current } = this.session;
    for (const [index, tab] of tabs.entries()) {
      if (!this.knownTabs.has(tab) && tab !== current) this.note('new_tabs', `index ${index}: ${shorten(redaction.secrets(tab.main.pending?.url ?? tab.main.url), LINE_CHARS)}`);
      this.knownTabs.add(tab);
    }
    const { lines, unlisted } = this;
    [this.lines, this.unlisted] = [{}, {}];
    return Object.fromEntries(Object.entries(lines).map(([kind, listed]) => [kind, [...listed, ...(unlisted[kind] ? [`… ${unlisted[kind]} more`] : [])]]));
  }
}
