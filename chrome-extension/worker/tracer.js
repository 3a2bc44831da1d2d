// What a traced run keeps of each step. No step waits for it: pictures come from the screencast,
// and all stays here until the runner asks, which for a passed test it may never do.

import { keep } from './bounded.js';
import { TIMED_OUT } from './job.js';
import { ignore, shorten } from './problems.js';

/** @typedef {{data: string, at: number, url: string}} Picture A JPEG in base64, with when and where it was drawn. */
/** @typedef {{method: string, url: string, type?: string, status?: number, error?: string, ms?: number, bytes?: number}} Entry */
/** @typedef {{console: {level: string, text: string}[], requests: Entry[], omitted: number}} Happenings */
/** @typedef {Happenings & {at: number, tab?: Tab, url?: string, picture?: Picture, before?: Picture, redrawn?: number}} Mark The end of a step. */

const QUALITY = 50;
/** A page that draws nothing for this long after a step is taken to be unchanged by it. */
const QUIET_MS = 250;
const FINAL_PICTURE_MS = 2000;
const EVENTS_PER_STEP = 50;
const TEXT_CHARS = 1000;
/** Beyond these, the oldest steps lose theirs. */
const KEPT_PICTURES = 200;
const KEPT_EVENTS = 2000;
const OPEN_REQUESTS = 1000;

/** @type {Record<string, string>} */
const LEVELS = { error: 'error', assert: 'error', warning: 'warning', info: 'info', debug: 'debug', verbose: 'debug' };

/** @returns {Happenings} */
const nothingYet = () => ({ console: [], requests: [], omitted: 0 });

/** @param {Entry} request */
const failed = (request) => Boolean(request.error) || (request.status ?? 0) >= 400;

export class Tracer {
  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    /** @type {Mark[]} */
    this.marks = [];
    /** Since the last mark. */
    this.events = nothingYet();
    /** @type {Map<string, {entry: Entry, began: number, events?: Happenings}>} An entry that did not fit has the events it belongs to. */
    this.open = new Map();
    /** @type {WeakMap<Tab, Picture>} */
    this.latest = new WeakMap();
    this.keptEvents = 0;
    this.oldestWithEvents = 0;
  }

  start() {
    return Promise.all([this.session.requests.enable(), this.session.configure({ screencast: QUALITY })]);
  }

  undo() {
    return this.session.ensure('screencast', undefined);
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

  /** @type {On<'onPicture'>} A picture belongs to the last step that had ended when it was drawn. */
  onPicture({ data, at }, tab) {
    // Frames are encoded in parallel, and may overtake one another.
    if (tab.blank || at < (this.latest.get(tab)?.at ?? 0)) return;
    const picture = { data, at, url: tab.main.url };
    this.latest.set(tab, picture);
    let latestEnded = true;
    for (let i = this.marks.length - 1; i >= Math.max(0, this.marks.length - KEPT_PICTURES); i--) {
      const mark = this.marks[i];
      if (mark.tab !== tab) continue;
      if (mark.redrawn) break;
      const samePage = mark.url === picture.url;
      if (mark.at > at) {
        if (samePage) mark.before = picture;
        continue;
      }
      mark.redrawn = at;
      if (latestEnded && samePage && at - mark.at <= QUIET_MS) mark.picture ??= picture;
      latestEnded = false;
    }
  }

  /**
   * @param {string} type
   * @param {string} text
   */
  logged(type, text) {
    const lines = this.events.console;
    lines.push({ level: LEVELS[type] ?? 'log', text: shorten(text, TEXT_CHARS) });
    if (lines.length <= EVENTS_PER_STEP) return;
    // A flood of chatter must not push out the errors.
    lines.splice(Math.max(0, lines.findIndex((line) => line.level !== 'error')), 1);
    this.events.omitted++;
  }

  /** @type {On<'onRequest'>} */
  onRequest({ id, method, url, type, time, redirect }) {
    if (redirect) this.settle(id, time, { status: redirect.status });
    if (url.startsWith('data:') || url.endsWith('/favicon.ico') || type === 'Preflight') return;
    const entry = { method: shorten(method, TEXT_CHARS), url: shorten(url, TEXT_CHARS), type: type?.toLowerCase() };
    const fits = this.events.requests.length < EVENTS_PER_STEP;
    if (fits) this.events.requests.push(entry);
    else this.events.omitted++;
    keep(this.open, id, { entry, began: time, events: fits ? undefined : this.events }, OPEN_REQUESTS);
  }

  /** @type {On<'onResponse'>} */
  onResponse({ id, status }) {
    Object.assign(this.open.get(id)?.entry ?? {}, { status });
  }

  /** @type {On<'onRequestEnd'>} A response whose body nobody reads ends as cancelled. */
  onRequestEnd({ id, time, bytes, error, canceled }) {
    this.settle(id, time, { bytes: bytes && Math.round(bytes), error: canceled && this.open.get(id)?.entry.status ? undefined : error });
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

  /** @returns {number} */
  mark() {
    const tab = this.session.current;
    const latest = tab && this.latest.get(tab);
    const url = tab?.main.url;
    const mark = Object.assign(this.events, { at: Date.now(), tab, url, before: latest?.url === url ? latest : undefined });
    this.events = nothingYet();
    this.marks.push(mark);
    this.keptEvents += mark.console.length + mark.requests.length;
    while (this.keptEvents > KEPT_EVENTS) {
      const old = this.marks[this.oldestWithEvents++];
      const dropped = old.console.splice(0).length + old.requests.splice(0).length;
      old.omitted += dropped;
      this.keptEvents -= dropped;
    }
    const old = this.marks.at(-1 - KEPT_PICTURES);
    if (old) old.picture = old.before = undefined;
    return this.marks.length - 1;
  }

  /**
   * The last step has no later one during which a frame could come.
   * @param {Job} job
   */
  async drawLast(job) {
    const mark = this.marks.at(-1);
    const tab = mark?.tab;
    if (!mark || !tab || tab.ended || tab.blank || tab.frozen || tab.main.pending) return;
    const shot = await job.race(tab.driver.picture({ format: 'jpeg', quality: QUALITY }).catch(ignore), FINAL_PICTURE_MS);
    if (shot && shot !== TIMED_OUT) mark.picture = { data: shot, at: Date.now(), url: tab.main.url };
  }

  /** Each distinct picture once, and the marks that point at them. */
  take() {
    /** @type {Map<string, number>} */
    const frames = new Map();
    const marks = this.marks.map((mark) => {
      const { console, requests, omitted, at } = mark;
      const quiet = (mark.redrawn ?? Date.now()) - at > QUIET_MS;
      const picture = mark.picture ?? (quiet ? mark.before : undefined);
      if (picture && !frames.has(picture.data)) frames.set(picture.data, frames.size);
      return { console, requests, omitted, frame: picture && frames.get(picture.data), picture_ms: picture && Math.round(picture.at - at) };
    });
    return { frames: Array.from(frames.keys()), marks };
  }
}
