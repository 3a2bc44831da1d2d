// Dialogs, console lines and errors: answered, remembered within bounds, and reported.

import { remember } from './bounded.js';
import { BoundedList } from './event-window.js';
import { ignore, quote, shorten } from './problems.js';

const KEPT_ERRORS = 20;
const LINE_CHARS = 4000;

/** @typedef {{kind: string, text: string, url?: string}} Fault */

export class Activity {
  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    /** @type {Command['dialog']} */
    this.dialogAnswer = undefined;
    /** A person has the window, and answers the dialogs that no command has an answer for. */
    this.attended = false;
    /** @type {Fault[]} The latest of the whole flow. */
    this.errors = [];
    /** @type {string[]} The kinds of fault to report. */
    this.faultKinds = [];
    /** @type {BoundedList<Fault>} Since the last reply. Only the runner knows which are ignored, so all are kept. */
    this.faults = new BoundedList();
    /** @type {Set<string>} Tells their repeats. */
    this.faultKeys = new Set();
    /** @type {Set<string>} Since the last reply. */
    this.warnings = new Set();
  }

  /** @param {string} warning */
  warn(warning) {
    if (this.warnings.size < KEPT_ERRORS) this.warnings.add(warning);
  }

  /**
   * @param {string} kind
   * @param {string} text
   * @param {string} [url]
   */
  fault(kind, text, url) {
    const fault = { kind, text: shorten(text, LINE_CHARS), url: url && shorten(url, LINE_CHARS) };
    if (kind === 'page_error' || kind === 'console_error') remember(this.errors, fault, KEPT_ERRORS);
    const key = `${kind} ${fault.url} ${fault.text}`;
    if (!this.faultKinds.includes(kind) || this.faultKeys.has(key)) return;
    this.faults.add(fault, key.length);
    if (!this.faults.overflowed) this.faultKeys.add(key);
  }

  /** @returns {Fault[]} */
  takeFaults() {
    const { items, overflowed } = this.faults;
    this.faults = new BoundedList();
    this.faultKeys.clear();
    return overflowed ? [...items, { kind: 'overflow', text: `the page had more faults in one step than the ${items.length} that could be kept` }] : items;
  }

  /** @type {On<'onConsole'>} */
  onConsole({ own, type, text, whole, stack }) {
    if (own) return;
    this.session.window.console.add({ text, cut: !whole }, text.length);
    if (type === 'error' || type === 'assert') this.fault('console_error', text, stack[0]?.url);
  }

  /** @type {On<'onException'>} */
  onException({ summary, thrown = summary, at, stack }) {
    this.fault('page_error', thrown, at.url ?? stack[0]?.url);
  }

  /** @type {On<'onBrowserLog'>} */
  onBrowserLog({ kind, level, text, at: { url } }) {
    if (level === 'error' && !url?.endsWith('/favicon.ico')) remember(this.errors, { kind, text: shorten(text, LINE_CHARS), url }, KEPT_ERRORS);
  }

  /** @type {On<'onDialog'>} The command that raised a dialog does not return until it is answered. */
  onDialog({ type, message, defaultText, frameId, answer }, tab) {
    if (this.attended && !this.dialogAnswer) return;
    const accept = this.dialogAnswer?.accept ?? (type === 'alert' || type === 'beforeunload');
    if (!this.dialogAnswer && !accept) this.warn(`dismissed the ${type} ${quote(message)}; add dialog: accept to accept it`);
    this.session.window.dialogs.add({ text: type === 'beforeunload' ? 'Leave site? (beforeunload)' : message }, message.length);
    if (type === 'beforeunload' && !accept) {
      for (const frame of [tab.main, tab.frames.get(frameId ?? '')]) if (frame) frame.pending = undefined;
      tab.moves++;
      tab.refusals++;
    }
    answer(accept, this.dialogAnswer?.text ?? defaultText).catch(ignore);
  }
}
