// Dialogs, console lines and errors: answered, remembered within bounds, and reported.

import { ignore, quote, shorten } from './problems.js';

const KEPT_LINES = 2000;
const KEPT_ERRORS = 20;
const KEPT_FAULTS = 200;
const LINE_CHARS = 4000;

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
    /** @type {string[]} Since the last action began. */
    this.dialogs = [];
    /** @type {string[]} Since the last action began. */
    this.consoleLines = [];
    /** @type {{kind: string, text: string, url?: string}[]} The latest of the whole flow. */
    this.errors = [];
    /** @type {string[]} The kinds of fault to report. */
    this.faultKinds = [];
    /** @type {{kind: string, text: string, url?: string}[]} Since the last reply. */
    this.faults = [];
    /** @type {Set<string>} Since the last reply. */
    this.warnings = new Set();
  }

  beginAction() {
    this.dialogs = [];
    this.consoleLines = [];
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
    const fault = { kind, text: shorten(text, LINE_CHARS), url };
    if (kind === 'page_error' || kind === 'console_error') remember(this.errors, fault, KEPT_ERRORS);
    // Repeats are dropped, so that a flood of one ignored error cannot crowd out another.
    const repeated = () => this.faults.some((other) => other.text === fault.text && other.url === url);
    if (this.faultKinds.includes(kind) && !repeated()) remember(this.faults, fault, KEPT_FAULTS);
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
      const text = shorten(consoleText(params.args), LINE_CHARS);
      remember(this.consoleLines, text, KEPT_LINES);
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
    remember(this.dialogs, type === 'beforeunload' ? 'Leave site? (beforeunload)' : shorten(message, LINE_CHARS), KEPT_LINES);
    if (type === 'beforeunload' && !accept) {
      const { tab } = channel;
      for (const frame of [tab.main, tab.frames.get(frameId ?? '')]) if (frame) frame.pending = undefined;
      tab.moves++;
      tab.refusals++;
    }
    channel.send('Page.handleJavaScriptDialog', { accept, promptText: this.dialogAnswer?.text ?? defaultPrompt }).catch(ignore);
  }
}

/**
 * @param {any[]} args
 * @returns {string}
 */
export function consoleText(args) {
  const rest = args.map(describeValue);
  if (args[0]?.type !== 'string') return rest.join(' ');
  const first = String(rest.shift()).replace(/%[sdifoOc]/g, (mark) => {
    const value = rest.shift() ?? mark;
    return mark === '%c' ? '' : value;
  });
  return [first, ...rest].join(' ');
}

/**
 * @param {any} value A Runtime.RemoteObject.
 * @returns {string}
 */
export function describeValue(value) {
  const { preview } = value;
  if (!preview || (value.subtype && value.subtype !== 'array')) return 'value' in value ? String(value.value) : value.description ?? value.type;
  const isArray = value.subtype === 'array';
  const parts = preview.properties.map((/** @type {any} */ { name, value: inner }) => (isArray ? inner : `${name}: ${inner}`));
  return isArray ? `[${parts.join(', ')}]` : `{${parts.join(', ')}}`;
}
