// Dialogs, console lines and errors: answered, remembered within bounds, and reported.

import { consoleText, describeValue, isWhole } from './console.js';
import { BoundedList } from './event-window.js';
import { ignore, quote, shorten } from './problems.js';

const KEPT_ERRORS = 20;
const LINE_CHARS = 4000;

/** @typedef {{kind: string, text: string, url?: string}} Fault */

/**
 * Keeps the latest items.
 * @template T
 * @param {T[]} list
 * @param {T} item
 * @param {number} limit
 */
export function remember(list, item, limit) {
  list.push(item);
  if (list.length > limit) list.shift();
}

export class Activity {
  /** @param {import('./session.js').Session} session */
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

  /**
   * @param {import('./tab.js').Channel} channel
   * @param {string} method
   * @param {any} params
   */
  hear(channel, method, params) {
    if (method === 'Page.javascriptDialogOpening') {
      if (!this.attended || this.dialogAnswer) this.answerDialog(channel, params);
    } else if (method === 'Runtime.consoleAPICalled' && !channel.tab.isolatedWorld(channel, params.executionContextId)) {
      const text = consoleText(params.args);
      this.session.window.console.add({ text, cut: !params.args.every(isWhole) }, text.length);
      if (params.type === 'error' || params.type === 'assert') this.fault('console_error', text, params.stackTrace?.callFrames[0]?.url);
    } else if (method === 'Runtime.exceptionThrown') {
      const { exception, text, url, stackTrace } = params.exceptionDetails;
      this.fault('page_error', exception ? describeValue(exception) : text, url ?? stackTrace?.callFrames[0]?.url);
    } else if (method === 'Log.entryAdded' && params.entry.level === 'error' && !params.entry.url?.endsWith('/favicon.ico')) {
      const { source, text, url } = params.entry;
      remember(this.errors, { kind: source, text: shorten(text, LINE_CHARS), url }, KEPT_ERRORS);
    }
  }

  /**
   * The command that raised a dialog does not return until it is answered.
   * @param {import('./tab.js').Channel} channel
   * @param {{type: string, message: string, defaultPrompt?: string, frameId?: string}} dialog
   */
  answerDialog(channel, { type, message, defaultPrompt, frameId }) {
    const accept = this.dialogAnswer?.accept ?? (type === 'alert' || type === 'beforeunload');
    if (!this.dialogAnswer && !accept) this.warn(`dismissed the ${type} ${quote(message)}; add dialog: accept to accept it`);
    this.session.window.dialogs.add({ text: type === 'beforeunload' ? 'Leave site? (beforeunload)' : message }, message.length);
    if (type === 'beforeunload' && !accept) {
      const { tab } = channel;
      for (const frame of [tab.main, tab.frames.get(frameId ?? '')]) if (frame) frame.pending = undefined;
      tab.moves++;
      tab.refusals++;
    }
    channel.send('Page.handleJavaScriptDialog', { accept, promptText: this.dialogAnswer?.text ?? defaultPrompt }).catch(ignore);
  }
}
