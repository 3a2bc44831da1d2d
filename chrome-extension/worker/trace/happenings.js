// The console lines, requests and socket messages of a traced step.

import { redaction } from '../../page/live/redact.js';
import { keep } from '../bounded.js';
import { ignore, shorten } from '../problems.js';
import { fromBase64 } from '../request-bodies.js';

/**
 * @typedef {object} Entry
 * @property {string} method
 * @property {string} url
 * @property {string} [type]
 * @property {number} [status]
 * @property {string} [error]
 * @property {number} [ms]
 * @property {number} [bytes]
 * @property {{headers: Record<string, string>, body?: string}} sent
 * @property {{headers: Record<string, string>, body?: string}} [received]
 */
/** @typedef {{url?: string, way: string, text: string}} Message */
/** @typedef {{console: {level: string, text: string}[], requests: Entry[], messages: Message[], omitted: number}} Happenings */

const EVENTS_PER_STEP = 50;
const TEXT_CHARS = 1000;
/** More than the runner keeps, so that it can mask a secret that its cut would split. */
const BODY_CHARS = 16000;
const READ_BYTES = 2 ** 20;
const OPEN_REQUESTS = 1000;
const TEXTUAL = /^text\/(?!event-stream)|json|xml|urlencoded/;

/** @type {Record<string, string>} */
const LEVELS = { error: 'error', assert: 'error', warning: 'warning', info: 'info', debug: 'debug', verbose: 'debug' };

/** @returns {Happenings} */
const nothingYet = () => ({ console: [], requests: [], messages: [], omitted: 0 });

/** @param {Entry} request */
const failed = (request) => Boolean(request.error) || (request.status ?? 0) >= 400;

/** @type {(headers: Record<string, string>) => Record<string, string>} */
const lowerCased = (headers) => Object.fromEntries(Object.entries(headers).filter(([name]) => !name.startsWith(':')).map(([name, value]) => [name.toLowerCase(), value]));

/** @type {(body: BodyText) => string} */
const textOf = ({ text, isBase64 }) => (isBase64 ? fromBase64(text.slice(0, BODY_CHARS * 4)) : text).slice(0, BODY_CHARS);

export class Listening {
  /** @param {(loaded: Parameters<import('./resources.js').Resources['add']>[0]) => void} onLoaded */
  constructor(onLoaded) {
    this.onLoaded = onLoaded;
    /** Since the last step ended. */
    this.events = nothingYet();
    /** @type {Map<string, {entry: Entry, type?: string, urls: string[], began: number, events?: Happenings}>} An entry that did not fit has the events it belongs to. */
    this.open = new Map();
    /** @type {Set<Promise<unknown>>} The bodies that are being read. */
    this.reading = new Set();
  }

  take() {
    const { events } = this;
    this.events = nothingYet();
    return events;
  }

  /** @type {On<'onConsole'>} */
  onConsole({ own, type, text }) {
    if (!own) this.logged(type, text);
  }

  /** @type {On<'onException'>} */
  onException({ summary, thrown }) {
    this.logged('error', thrown === undefined ? summary : `Uncaught ${thrown}`);
  }

  /** @type {On<'onBrowserLog'>} */
  onBrowserLog({ kind, level, text }) {
    if (kind !== 'network' && level !== 'verbose') this.logged(level, text);
  }

  /** @type {(type: string, text: string) => void} */
  logged(type, text) {
    const lines = this.events.console;
    lines.push({ level: LEVELS[type] ?? 'log', text: shorten(text, TEXT_CHARS) });
    if (lines.length <= EVENTS_PER_STEP) return;
    // A flood of chatter must not push out the errors.
    lines.splice(Math.max(0, lines.findIndex((line) => line.level !== 'error')), 1);
    this.events.omitted++;
  }

  /** @type {On<'onSocketMessage'>} */
  onSocketMessage({ url, way, ...body }) {
    if (this.events.messages.length < EVENTS_PER_STEP) this.events.messages.push({ url, way, text: shorten(textOf(body), TEXT_CHARS) });
    else this.events.omitted++;
  }

  /** @type {On<'onMessage'>} Those of a mocked socket. */
  onMessage({ topic, text: report, source }, tab) {
    const [, way, url, text] = (topic === 'socket' && /^(sent|received) (\S+) (.*)$/s.exec(report)) || [];
    if (way) this.onSocketMessage({ url, way: way === 'sent' ? way : 'received', text, isBase64: false, source }, tab);
  }

  /** @type {On<'onRequest'>} */
  onRequest({ id, method, url, type, time, redirect, headers, body, hasBody, source }) {
    const urls = [...((redirect && this.open.get(id)?.urls) || []), url];
    if (redirect) this.settle(id, time, { status: redirect.status, received: { headers: lowerCased(redirect.headers) } });
    if (url.startsWith('data:') || url.endsWith('/favicon.ico') || type === 'Preflight') return;
    /** @type {Entry} */
    const entry = { method: shorten(method, TEXT_CHARS), url: shorten(url, TEXT_CHARS), type: type?.toLowerCase(), sent: { headers: lowerCased(headers), body: body?.slice(0, BODY_CHARS) } };
    const fits = this.events.requests.length < EVENTS_PER_STEP;
    if (fits) this.events.requests.push(entry);
    else this.events.omitted++;
    keep(this.open, id, { entry, type, urls, began: time, events: fits ? undefined : this.events }, OPEN_REQUESTS);
    if (fits && hasBody && !body) this.read(source.requestBody(id), entry.sent);
  }

  /** @type {On<'onRequestSent'>} */
  onRequestSent({ id, headers }) {
    Object.assign(this.open.get(id)?.entry.sent.headers ?? {}, lowerCased(headers));
  }

  /** @type {On<'onResponse'>} */
  onResponse({ id, status, headers }) {
    Object.assign(this.open.get(id)?.entry ?? {}, { status, received: { headers: lowerCased(headers) } });
  }

  /** @type {On<'onRequestEnd'>} A response whose body nobody reads ends as cancelled. */
  onRequestEnd({ id, time, bytes, error, canceled, source }) {
    const open = this.open.get(id);
    if (!open) return;
    const { entry, type, urls } = open;
    this.settle(id, time, { bytes: bytes && Math.round(bytes), error: canceled && entry.status ? undefined : error });
    if (!entry.received || entry.error) return;
    const { headers } = entry.received;
    if (!failed(entry)) this.onLoaded({ id, source, type, urls, headers, bytes });
    // A page that loaded is in the snapshots.
    const isTelling = type === 'Fetch' || type === 'XHR' ? !open.events || failed(entry) : type === 'Document' && failed(entry);
    if (isTelling && TEXTUAL.test(headers['content-type'] ?? '') && (bytes ?? 0) <= READ_BYTES) this.read(source.responseBody(id), entry.received);
  }

  /** @type {(body: Promise<BodyText>, into: {body?: string}) => void} */
  read(body, into) {
    const reading = body.then((read) => (into.body = textOf(read))).catch(ignore).finally(() => this.reading.delete(reading));
    this.reading.add(reading);
  }

  /** @type {(id: string, time: number, outcome: Partial<Entry>) => void} */
  settle(id, time, outcome) {
    const open = this.open.get(id);
    if (!open) return;
    this.open.delete(id);
    const entry = Object.assign(open.entry, outcome, { ms: Math.max(0, Math.round((time - open.began) * 1000)) });
    // A failure that did not fit takes the place of a success.
    const requests = open.events?.requests ?? [];
    const spare = failed(entry) ? requests.findLastIndex((other) => !failed(other)) : -1;
    if (spare >= 0) requests[spare] = entry;
  }
}

/** @param {Entry['received']} side */
function redactSide(side) {
  const headers = Object.entries(side?.headers ?? {}).map(([name, value]) => [name, shorten(redaction.field(name, value), TEXT_CHARS)]);
  return side && { headers: Object.fromEntries(headers), body: side.body && redaction.body(side.body) };
}

/** @param {Happenings} happenings Masks what its name or shape shows to be a credential. The runner masks the secrets that it knows. */
export function redacted({ console, requests, messages, omitted }) {
  return {
    console, omitted,
    requests: requests.map((entry) => ({ ...entry, sent: redactSide(entry.sent), received: redactSide(entry.received) })),
    messages: messages.map((message) => ({ ...message, text: redaction.body(message.text) })),
  };
}
