// What a traced run keeps of each step. No step waits for it: pictures come from the screencast,
// and all stays here until the runner asks, which for a passed test it may never do.

import { consoleText, describeValue } from '../console.js';
import { TIMED_OUT } from '../job.js';
import { ignore, shorten } from '../problems.js';

/** @typedef {import('../job.js').Job} Job */
/** @typedef {import('../tab.js').Channel} Channel */
/** @typedef {import('../tab.js').Tab} Tab */
/** @typedef {{data: string, at: number, url: string}} Picture A JPEG in base64, with when and where it was drawn. */
/** @typedef {{method: string, url: string, type?: string, status?: number, error?: string, ms?: number, bytes?: number}} Entry */
/** @typedef {{console: {level: string, text: string}[], requests: Entry[], omitted: number}} Events */
/** @typedef {Events & {at: number, tab?: Tab, url?: string, picture?: Picture, before?: Picture, redrawn?: number}} Mark The end of a step. */

// Without sendLastFrame a busy browser drops frames, and a page that then rests is left with a stale one.
const SCREENCAST = { format: 'jpeg', quality: 50, maxWidth: 640, maxHeight: 640, sendLastFrame: true };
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

/** @returns {Events} */
const noEvents = () => ({ console: [], requests: [], omitted: 0 });

/** @param {Entry} request */
const failed = (request) => Boolean(request.error) || (request.status ?? 0) >= 400;

class Tracer {
  /** @param {import('../session.js').Session} session */
  constructor(session) {
    this.session = session;
    /** @type {Mark[]} */
    this.marks = [];
    /** Since the last mark. */
    this.events = noEvents();
    /** @type {Map<string, {entry: Entry, began: number, events?: Events}>} An entry that did not fit has the events it belongs to. */
    this.open = new Map();
    /** @type {WeakMap<Tab, Picture>} */
    this.latest = new WeakMap();
    this.keptEvents = 0;
    this.oldestWithEvents = 0;
  }

  /** @param {Channel} channel */
  prepare(channel) {
    return channel.isTop && channel.send('Page.startScreencast', SCREENCAST).catch(ignore);
  }

  undo() {
    return this.session.everywhere((channel) => channel.isTop && channel.send('Page.stopScreencast'));
  }

  /**
   * @param {Channel} channel
   * @param {string} method
   * @param {any} params
   */
  hear(channel, method, params) {
    if (method === 'Page.screencastFrame') {
      channel.send('Page.screencastFrameAck', { sessionId: params.sessionId }).catch(ignore);
      this.drawn(channel.tab, params.data, params.metadata.timestamp * 1000 || Date.now());
    } else if (method === 'Runtime.consoleAPICalled' && !channel.tab.isolatedWorld(channel, params.executionContextId)) {
      this.logged(params.type, consoleText(params.args));
    } else if (method === 'Runtime.exceptionThrown') {
      const { exception, text } = params.exceptionDetails;
      this.logged('error', exception ? `Uncaught ${describeValue(exception)}` : text);
    } else if (method === 'Log.entryAdded' && params.entry.source !== 'network' && params.entry.level !== 'verbose') {
      this.logged(params.entry.level, params.entry.text);
    } else if (method.startsWith('Network.')) {
      this.hearNetwork(method, params);
    }
  }

  /**
   * A picture belongs to the last step that had ended when it was drawn.
   * @param {Tab} tab
   * @param {string} data
   * @param {number} at
   */
  drawn(tab, data, at) {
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

  /**
   * @param {string} method
   * @param {any} params
   */
  hearNetwork(method, params) {
    const open = this.open.get(params.requestId);
    if (method === 'Network.requestWillBeSent') {
      if (params.redirectResponse) this.settle(params, { status: params.redirectResponse.status });
      this.requested(params);
    } else if (method === 'Network.responseReceived' && open) {
      open.entry.status = params.response.status;
    } else if (method === 'Network.loadingFinished') {
      this.settle(params, { bytes: Math.round(params.encodedDataLength) });
    } else if (method === 'Network.loadingFailed') {
      // A response whose body nobody reads ends as cancelled.
      this.settle(params, open?.entry.status && params.canceled ? {} : { error: params.errorText });
    }
  }

  /** @param {{requestId: string, request: any, type?: string, timestamp: number, initiator?: {type: string}}} event */
  requested({ requestId, request, type, timestamp, initiator }) {
    if (request.url.startsWith('data:') || request.url.endsWith('/favicon.ico') || initiator?.type === 'preflight') return;
    const entry = { method: shorten(request.method, TEXT_CHARS), url: shorten(request.url, TEXT_CHARS), type: type?.toLowerCase() };
    const fits = this.events.requests.length < EVENTS_PER_STEP;
    if (fits) this.events.requests.push(entry);
    else this.events.omitted++;
    this.open.set(requestId, { entry, began: timestamp, events: fits ? undefined : this.events });
    if (this.open.size > OPEN_REQUESTS) this.open.delete(String(this.open.keys().next().value));
  }

  /**
   * @param {{requestId: string, timestamp: number}} event
   * @param {Partial<Entry>} outcome
   */
  settle({ requestId, timestamp }, outcome) {
    const open = this.open.get(requestId);
    if (!open) return;
    this.open.delete(requestId);
    const entry = Object.assign(open.entry, outcome, { ms: Math.max(0, Math.round((timestamp - open.began) * 1000)) });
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
    this.events = noEvents();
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
    const shot = await job.race(tab.top.send('Page.captureScreenshot', { format: 'jpeg', quality: SCREENCAST.quality }).catch(ignore), FINAL_PICTURE_MS);
    if (shot && shot !== TIMED_OUT) mark.picture = { data: shot.data, at: Date.now(), url: tab.main.url };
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

/** @type {Record<string, (job: Job) => Promise<unknown>>} */
export const TRACE_ACTIONS = {
  trace_mark: async ({ session }) => session.addOn(Tracer).mark(),
  async trace_take(job) {
    const tracer = job.session.addOn(Tracer);
    if (job.args.final_picture) await tracer.drawLast(job);
    return tracer.take();
  },
};

/** @param {import('../session.js').Session} session */
export function watchForTrace(session) {
  const tracer = session.addOn(Tracer);
  return Promise.all([session.requests.enable(), session.everywhere((channel) => tracer.prepare(channel))]);
}
