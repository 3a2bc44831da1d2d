// What a session has done that a reset cannot undo, or cannot be shown to have undone.

/** Response headers that the browser remembers beyond its cache, cookies and storage. */
const LASTING_HEADER = /^(accept-ch|critical-ch|strict-transport-security|set-login|secure-session-registration)$/i;

/** Requests of these types end with their page. Others, such as beacons, may be answered after it has gone. */
const PAGE_BOUND_TYPES = new Set(['Document', 'EventSource', 'Font', 'Manifest', 'Media', 'Script', 'Stylesheet', 'TextTrack', 'WebSocket', 'XHR']);

const FOLLOWED_REQUESTS = 100000;

export class Leftovers {
  constructor(reason = '') {
    /** The first such thing, or ''. With one, nothing more is followed. */
    this.reason = reason;
    /** @type {Map<string, string | undefined>} The requests whose answer may yet set a cookie, with their types. */
    this.awaited = new Map();
    /** @type {Set<string>} Those whose answer cannot. */
    this.harmless = new Set();
  }

  /** @param {string} reason */
  note(reason) {
    this.reason ||= reason;
  }

  /** @type {On<'onRequest'>} */
  onRequest({ id, url, type = '', source }, tab) {
    if (/^\w+:\/\/[^/]*@/.test(url)) this.note('credentials in an address');
    // An image that a page asks for as it goes is a beacon too.
    if (PAGE_BOUND_TYPES.has(type) || (type === 'Image' && staysOpen(source, tab)) || !url.startsWith('http')) this.settle(id);
    else this.expect(id, type);
  }

  /** @type {On<'onRequestSent'>} The last requests of a page whose process is left are heard of only here. */
  onRequestSent({ id }) {
    this.expect(id);
  }

  /** @type {On<'onRawResponse'>} */
  onRawResponse({ id, status, headers }) {
    this.judgeHeaders(headers);
    if (status < 300 || status === 304 || status >= 400) this.settle(id);
  }

  /** @type {On<'onResponse'>} */
  onResponse({ id, headers }) {
    this.judgeHeaders(headers);
    this.settle(id);
  }

  /** @type {On<'onRequestEnd'>} */
  onRequestEnd({ id, canceled, source }, tab) {
    if (!canceled || (this.awaited.get(id) === 'Fetch' && staysOpen(source, tab))) this.settle(id);
  }

  /**
   * @param {string} id
   * @param {string} [type]
   */
  expect(id, type) {
    if (!this.reason && !this.harmless.has(id)) this.awaited.set(id, type ?? this.awaited.get(id));
  }

  /** @param {string} id */
  settle(id) {
    this.awaited.delete(id);
    if (!this.reason) this.harmless.add(id);
    if (this.harmless.size > FOLLOWED_REQUESTS) this.note('too many requests to follow');
  }

  /** @param {Record<string, string>} headers */
  judgeHeaders(headers) {
    const lasting = Object.keys(headers).find((name) => LASTING_HEADER.test(name));
    if (lasting) this.note(`the ${lasting} header`);
  }
}

/**
 * Whether no document is going away. One that goes gives up even the requests that the browser carries on with.
 * @type {(source: Source, tab: Tab) => boolean}
 */
function staysOpen({ isTop }, tab) {
  return isTop && tab.frames.size === 1 && !tab.main.pending;
}
