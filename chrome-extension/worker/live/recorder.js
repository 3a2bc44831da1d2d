// Keeps each tab's journal from its driver's events. A person's own Chrome replaces it with own/worker/page-recorder.js.

import { keep } from '../bounded.js';
import { ignore, shorten } from '../problems.js';
import { becameDownload } from '../requests.js';
import { Journal } from './journal.js';

/** @typedef {{call: ApiCall, began: number, listed: boolean}} OpenCall */

/** @type {Record<string, string>} The kinds of request that are listed, and what they are called. */
const API_TYPES = { XHR: 'xhr', Fetch: 'fetch', Ping: 'beacon', EventSource: 'eventsource', WebSocket: 'websocket', Download: 'download', Document: 'form' };
const TEXT_CHARS = 10000;
const STACK_LINES = 8;
const KEPT_OPEN = 1000;

/** @type {Record<string, string>} */
const LEVELS = { error: 'error', assert: 'error', warning: 'warn', info: 'info', debug: 'debug', verbose: 'debug' };

export class Recorder {
  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    /** @type {WeakMap<Tab, Journal>} */
    this.journals = new WeakMap();
    /** @type {Map<string, OpenCall>} */
    this.open = new Map();
    /** @type {Map<string, Record<string, string>>} The headers that really went out. They may be heard before their request. */
    this.sentHeaders = new Map();
    /** @type {WeakMap<ApiCall, {source: Source, id: string, hasBody?: boolean}>} */
    this.sources = new WeakMap();
    /** @type {WeakMap<ApiCall, string>} The document of each form post. */
    this.navigations = new WeakMap();
  }

  start() {
    return Promise.all([this.session.requests.enable(), this.session.ensure('wholeLines', true)]);
  }

  /** @param {Tab} tab */
  async read(tab) {
    return this.journalOf(tab);
  }

  /**
   * @param {Tab} tab
   * @param {'logs' | 'calls'} part
   */
  async clear(tab, part) {
    this.journalOf(tab).clear(part);
  }

  /**
   * Bodies stay in the browser until someone asks.
   * @param {ApiCall} call
   */
  async loadBodies(call) {
    const { source, id = '', hasBody } = this.sources.get(call) ?? {};
    if (!source) return;
    if (hasBody && call.requestBody === undefined) {
      call.requestBody = await source.requestBody(id).then(textOf, () => undefined);
      call.requestNote = call.requestBody === undefined ? 'a file or binary data' : undefined;
    }
    if (call.status === undefined || call.responseBody !== undefined) return;
    const got = await source.responseBody(id).catch(ignore);
    call.responseBody = got ? textOf(got) : undefined;
    if (call.responseBody !== undefined) call.responseNote = undefined;
    else call.responseNote = got ? 'binary data' : 'the browser does not have it';
  }

  /** @param {Tab} tab */
  journalOf(tab) {
    let journal = this.journals.get(tab);
    if (!journal) this.journals.set(tab, (journal = new Journal(tab.main.url)));
    return journal;
  }

  /** @type {(tab: Tab, entry: Omit<LogEntry, 'ts'>) => void} */
  log(tab, entry) {
    this.journalOf(tab).log({ ts: Date.now(), ...entry, text: shorten(entry.text, TEXT_CHARS) });
  }

  /** @type {On<'onConsole'>} */
  onConsole({ type, text, stack, own, argumentCount }, tab) {
    if (type === 'endGroup' || type === 'clear') return;
    const level = LEVELS[type] ?? 'log';
    this.log(tab, { kind: 'console', level, text, at: positionOf(stack[0]), stack: level === 'error' ? stackOf(stack) : undefined, trace: own && argumentCount === 2 });
  }

  /** @type {On<'onException'>} */
  onException({ summary, thrown = summary, inPromise, at, stack }, tab) {
    this.log(tab, { kind: inPromise ? 'rejection' : 'exception', level: 'error', text: thrown.split(/\n\s+at /)[0], at: positionOf(at) ?? positionOf(stack[0]), stack: stackOf(stack) });
  }

  /** @type {On<'onBrowserLog'>} */
  onBrowserLog({ kind, level, text, at }, tab) {
    if (kind !== 'network') this.log(tab, { kind: /Content.Security.Policy/i.test(text) ? 'csp' : 'console', level: LEVELS[level], text, at: positionOf(at) });
    else if (!at.url?.endsWith('/favicon.ico')) this.log(tab, { kind: 'resource', level: LEVELS[level], text: `${text}: ${at.url}`, at: at.url });
  }

  /** @type {On<'onCommit'>} Starts a new journal, with the form post that led to the page. */
  onCommit({ frameId, documentId, url }, tab) {
    if (frameId !== tab.main.id) return;
    const posts = this.journalOf(tab).calls.filter((call) => this.navigations.get(call) === documentId);
    this.journals.set(tab, new Journal(url, this.journalOf(tab)));
    for (const call of posts) this.journalOf(tab).call(call);
  }

  /** @type {On<'onRequest'>} */
  onRequest({ id, method, url, headers, hasBody, type = '', time, at, redirect, source }, tab) {
    if (redirect) this.onResponse({ id, time, ...redirect });
    const redirected = redirect && this.open.get(id);
    if (redirected) this.sources.delete(redirected.call);
    if (!Object.hasOwn(API_TYPES, type) || url.startsWith('data:')) return;
    const call = { ts: Math.round(at), type: API_TYPES[type], method, url, requestHeaders: lowerCased({ ...headers, ...this.sentHeaders.get(id) }) };
    // A plain navigation is listed only if it turns out to be a download.
    const listed = type !== 'Document' || method !== 'GET';
    if (listed) this.journalOf(tab).call(call);
    if (type === 'Document') this.navigations.set(call, id);
    this.sentHeaders.delete(id);
    this.sources.set(call, { source, id, hasBody });
    keep(this.open, id, { call, began: time, listed }, KEPT_OPEN);
  }

  /** @type {On<'onRequestSent'>} */
  onRequestSent({ id, headers }) {
    const open = this.open.get(id);
    if (open) Object.assign(open.call.requestHeaders, lowerCased(headers));
    else keep(this.sentHeaders, id, headers, KEPT_OPEN);
  }

  /** @param {Events['onRawResponse']} answer */
  onRawResponse({ id, headers }) {
    const call = this.open.get(id)?.call;
    if (call) call.responseHeaders = { ...call.responseHeaders, ...lowerCased(headers) };
  }

  /** @param {Events['onResponse']} answer */
  onResponse(answer) {
    this.onRawResponse(answer);
    Object.assign(this.timed(answer)?.call ?? {}, { status: answer.status });
  }

  /** @type {On<'onRequestEnd'>} */
  onRequestEnd({ id, time, error }, tab) {
    const { call, listed } = this.timed({ id, time }) ?? {};
    if (!call || !error) return;
    // The browser reports an answer whose body the page has no use for as aborted.
    if (!(call.status && error === 'net::ERR_ABORTED')) call.error = error;
    if (!listed && becameDownload({ type: 'Document', status: call.status, headers: call.responseHeaders })) this.journalOf(tab).call(Object.assign(call, { type: 'download' }));
  }

  /** @param {{id: string, time: number}} event */
  timed({ id, time }) {
    const open = this.open.get(id);
    if (open) open.call.ms = Math.round((time - open.began) * 1000);
    return open;
  }
}

/** @param {Position} [position] */
export function positionOf({ url, line, column } = {}) {
  if (!url || url.startsWith('chrome-extension:')) return undefined;
  return [url, ...[line, column].flatMap((number) => (number === undefined ? [] : [number + 1]))].join(':');
}

/** @param {Position[]} frames */
function stackOf(frames) {
  const lines = frames.filter(positionOf).slice(0, STACK_LINES).map((frame) => (frame.name ? `${frame.name} (${positionOf(frame)})` : `${positionOf(frame)}`));
  return lines.length ? lines : undefined;
}

/** @param {Record<string, string>} headers */
function lowerCased(headers) {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !name.startsWith(':')).map(([name, value]) => [name.toLowerCase(), value]));
}

/**
 * @param {BodyText} content
 * @returns {string | undefined} Undefined if it is not text.
 */
function textOf({ text: content, isBase64 }) {
  try {
    return isBase64 ? new TextDecoder('utf-8', { fatal: true }).decode(Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0))) : content;
  } catch {
    return undefined;
  }
}
