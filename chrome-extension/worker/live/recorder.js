// Keeps each tab's journal from the debugger's events. A person's own Chrome replaces it with own/worker/page-recorder.js.

import { consoleText, describeValue, WholeLines } from '../console.js';
import { ignore, shorten } from '../problems.js';
import { becameDownload } from '../requests.js';
import { Journal } from './journal.js';

/** @typedef {import('../tab.js').Channel} Channel */
/** @typedef {import('../tab.js').Tab} Tab */
/** @typedef {{call: ApiCall, began: number, listed: boolean}} OpenCall */

/** @type {Record<string, string>} The kinds of request that are listed, and what they are called. */
const API_TYPES = { XHR: 'xhr', Fetch: 'fetch', Ping: 'beacon', EventSource: 'eventsource', WebSocket: 'websocket', Download: 'download', Document: 'form' };
const TEXT_CHARS = 10000;
const STACK_LINES = 8;
const KEPT_OPEN = 1000;

/** @type {Record<string, string>} */
const LEVELS = { error: 'error', assert: 'error', warning: 'warn', info: 'info', debug: 'debug', verbose: 'debug' };

export class Recorder {
  /** @param {import('../session.js').Session} session */
  constructor(session) {
    this.session = session;
    /** @type {WeakMap<Tab, Journal>} */
    this.journals = new WeakMap();
    /** @type {Map<string, OpenCall>} */
    this.open = new Map();
    /** @type {Map<string, Record<string, string>>} The headers that really went out. They may be heard before their request. */
    this.sentHeaders = new Map();
    /** @type {WeakMap<ApiCall, {channel: Channel, requestId: string, hasPostData?: boolean}>} */
    this.sources = new WeakMap();
    /** @type {WeakMap<ApiCall, string>} The loader of each form post. */
    this.navigations = new WeakMap();
  }

  start() {
    return Promise.all([this.session.requests.enable(), this.session.addOn(WholeLines).start()]);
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
    this.journalOf(tab)[part] = [];
  }

  /**
   * Bodies stay in the browser until someone asks.
   * @param {ApiCall} call
   */
  async loadBodies(call) {
    const source = this.sources.get(call);
    if (!source) return;
    const { channel, requestId } = source;
    if (source.hasPostData && call.requestBody === undefined) {
      const sent = await channel.send('Network.getRequestPostData', { requestId }).catch(ignore);
      call.requestBody = sent && textOf(sent.postData, sent.base64Encoded);
      call.requestNote = call.requestBody === undefined ? 'a file or binary data' : undefined;
    }
    if (call.status === undefined || call.responseBody !== undefined) return;
    const got = await channel.send('Network.getResponseBody', { requestId }).catch(ignore);
    call.responseBody = got && textOf(got.body, got.base64Encoded);
    if (call.responseBody !== undefined) call.responseNote = undefined;
    else call.responseNote = got ? 'binary data' : 'the browser does not have it';
  }

  /** @param {Tab} tab */
  journalOf(tab) {
    let journal = this.journals.get(tab);
    if (!journal) this.journals.set(tab, (journal = new Journal()));
    return journal;
  }

  /**
   * @param {Channel} channel
   * @param {string} method
   * @param {any} params
   */
  hear(channel, method, params) {
    const { tab } = channel;
    if (method === 'Page.frameNavigated' && params.frame.id === tab.main.id) this.turnPage(tab, params.frame.loaderId);
    else if (method === 'Network.requestWillBeSent') this.begin(channel, params);
    else if (method.startsWith('Network.')) this.follow(channel, method, params);
    const entry = LOG_EVENTS[method]?.(params);
    if (entry) this.journalOf(tab).log({ ts: Date.now(), ...entry, text: shorten(entry.text, TEXT_CHARS), trace: isTraceLine(channel, params) });
  }

  /**
   * Starts a new journal, with the form post that led to the page.
   * @param {Tab} tab
   * @param {string} loaderId
   */
  turnPage(tab, loaderId) {
    const posts = this.journalOf(tab).calls.filter((call) => this.navigations.get(call) === loaderId);
    this.journals.delete(tab);
    for (const call of posts) this.journalOf(tab).call(call);
  }

  /**
   * @param {Channel} channel
   * @param {any} event
   */
  begin(channel, { requestId, request, type, wallTime, timestamp, redirectResponse }) {
    if (redirectResponse) {
      this.follow(channel, 'Network.responseReceived', { requestId, response: redirectResponse, timestamp });
      const redirected = this.open.get(requestId);
      if (redirected) this.sources.delete(redirected.call);
    }
    if (!Object.hasOwn(API_TYPES, type) || request.url.startsWith('data:')) return;
    const call = {
      ts: Math.round(wallTime * 1000),
      type: API_TYPES[type],
      method: request.method,
      url: request.url,
      requestHeaders: lowerCased({ ...request.headers, ...this.sentHeaders.get(requestId) }),
    };
    // A plain navigation is listed only if it turns out to be a download.
    const listed = type !== 'Document' || request.method !== 'GET';
    if (listed) this.journalOf(channel.tab).call(call);
    if (type === 'Document') this.navigations.set(call, requestId);
    this.sentHeaders.delete(requestId);
    this.sources.set(call, { channel, requestId, hasPostData: request.hasPostData });
    keep(this.open, requestId, { call, began: timestamp, listed });
  }

  /**
   * @param {Channel} channel
   * @param {string} method
   * @param {any} event
   */
  follow(channel, method, { requestId, headers, response, timestamp, errorText }) {
    const open = this.open.get(requestId);
    if (method === 'Network.requestWillBeSentExtraInfo') {
      if (open) Object.assign(open.call.requestHeaders, lowerCased(headers));
      else keep(this.sentHeaders, requestId, headers);
    }
    if (!open) return;
    const { call, began } = open;
    if (timestamp) call.ms = Math.round((timestamp - began) * 1000);
    if (method === 'Network.responseReceivedExtraInfo') call.responseHeaders = { ...call.responseHeaders, ...lowerCased(headers) };
    if (method === 'Network.responseReceived') Object.assign(call, { status: response.status, responseHeaders: { ...call.responseHeaders, ...lowerCased(response.headers) } });
    // The browser reports an answer whose body the page has no use for as aborted.
    if (method === 'Network.loadingFailed' && !(call.status && errorText === 'net::ERR_ABORTED')) call.error = errorText;
    if (method === 'Network.loadingFailed' && !open.listed && becameDownload({ type: 'Document', status: call.status, headers: call.responseHeaders })) {
      this.journalOf(channel.tab).call(Object.assign(call, { type: 'download' }));
    }
  }
}

/**
 * Whether a console line is the one that flowctl writes for a step.
 * @param {Channel} channel
 * @param {{executionContextId: number, args?: {value?: unknown}[]}} event
 */
function isTraceLine(channel, { executionContextId, args }) {
  return args?.length === 2 && channel.tab.isolatedWorld(channel, executionContextId) !== undefined;
}

/** @type {Record<string, (params: any) => Omit<LogEntry, 'ts'> | undefined>} */
const LOG_EVENTS = {
  'Runtime.consoleAPICalled'({ type, args, stackTrace }) {
    if (type === 'endGroup' || type === 'clear') return undefined;
    const level = LEVELS[type] ?? 'log';
    const frames = stackTrace?.callFrames ?? [];
    return { kind: 'console', level, text: consoleText(args), at: positionOf(frames[0]), stack: level === 'error' ? stackOf(frames) : undefined };
  },
  'Runtime.exceptionThrown'({ exceptionDetails: details }) {
    const frames = details.stackTrace?.callFrames ?? [];
    return {
      kind: details.text.includes('(in promise)') ? 'rejection' : 'exception',
      level: 'error',
      text: (details.exception ? describeValue(details.exception) : details.text).split(/\n\s+at /)[0],
      at: positionOf(details) ?? positionOf(frames[0]),
      stack: stackOf(frames),
    };
  },
  'Log.entryAdded'({ entry: { source, level, text, url, lineNumber } }) {
    if (source === 'network') return url?.endsWith('/favicon.ico') ? undefined : { kind: 'resource', level: LEVELS[level], text: `${text}: ${url}`, at: url };
    return { kind: /Content.Security.Policy/i.test(text) ? 'csp' : 'console', level: LEVELS[level], text, at: positionOf({ url, lineNumber }) };
  },
};

/** @param {{url?: string, lineNumber?: number, columnNumber?: number}} [place] Counted from 0. */
function positionOf({ url, lineNumber, columnNumber } = {}) {
  if (!url || url.startsWith('chrome-extension:')) return undefined;
  return [url, ...[lineNumber, columnNumber].flatMap((number) => (number === undefined ? [] : [number + 1]))].join(':');
}

/** @param {any[]} frames */
function stackOf(frames) {
  const lines = frames.filter(positionOf).slice(0, STACK_LINES).map((frame) => (frame.functionName ? `${frame.functionName} (${positionOf(frame)})` : `${positionOf(frame)}`));
  return lines.length ? lines : undefined;
}

/** @param {Record<string, string>} headers */
function lowerCased(headers) {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !name.startsWith(':')).map(([name, value]) => [name.toLowerCase(), value]));
}

/**
 * @param {string} content
 * @param {boolean} isBase64
 * @returns {string | undefined} Undefined if it is not text.
 */
function textOf(content, isBase64) {
  try {
    return isBase64 ? new TextDecoder('utf-8', { fatal: true }).decode(Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0))) : content;
  } catch {
    return undefined;
  }
}

/**
 * @template T
 * @param {Map<string, T>} map
 * @param {string} key
 * @param {T} value
 */
function keep(map, key, value) {
  map.set(key, value);
  if (map.size > KEPT_OPEN) map.delete(String(map.keys().next().value));
}
