// What a session has done that a reset cannot undo, or cannot be shown to have undone.

/** Response headers that the browser remembers beyond its cache, cookies and storage. */
const LASTING_HEADER = /^(accept-ch|critical-ch|strict-transport-security|set-login|secure-session-registration)$/i;

/** Requests of these types end with their page. Others, such as beacons, may be answered after it has gone. */
const PAGE_BOUND_TYPES = new Set(['Document', 'EventSource', 'Font', 'Manifest', 'Media', 'Script', 'Stylesheet', 'TextTrack', 'WebSocket', 'XHR']);

const FOLLOWED_REQUESTS = 100000;

export class Leftovers {
  constructor() {
    /** The first such thing, or ''. */
    this.reason = '';
    /** @type {Map<string, string | undefined>} The requests whose answer may yet set a cookie, with their types. */
    this.awaited = new Map();
    /** @type {Set<string>} Those whose answer cannot. */
    this.harmless = new Set();
  }

  /** @param {string} reason */
  note(reason) {
    this.reason ||= reason;
  }

  /**
   * @param {import('./tab.js').Channel} channel
   * @param {string} method
   * @param {any} params
   */
  hear(channel, method, params) {
    if (this.reason || channel.tab.session.borrowed) return;
    const { requestId } = params;
    switch (method) {
      case 'Network.requestWillBeSent':
        if (/^\w+:\/\/[^/]*@/.test(params.request.url)) this.note('credentials in an address');
        // An image that a page asks for as it goes is a beacon too.
        if (PAGE_BOUND_TYPES.has(params.type) || (params.type === 'Image' && staysOpen(channel)) || !params.request.url.startsWith('http')) this.settle(requestId);
        else this.expect(requestId, params.type);
        break;
      case 'Network.requestWillBeSentExtraInfo':
        // The last requests of a page whose process is left are heard of only here.
        this.expect(requestId);
        break;
      case 'Network.responseReceivedExtraInfo':
        this.judgeHeaders(params.headers);
        if (params.statusCode < 300 || params.statusCode === 304 || params.statusCode >= 400) this.settle(requestId);
        break;
      case 'Network.responseReceived':
        this.judgeHeaders(params.response.headers);
        this.settle(requestId);
        break;
      case 'Network.loadingFinished':
        this.settle(requestId);
        break;
      case 'Network.loadingFailed':
        if (!params.canceled || (this.awaited.get(requestId) === 'Fetch' && staysOpen(channel))) this.settle(requestId);
        break;
      default:
    }
  }

  /**
   * @param {string} id
   * @param {string} [type]
   */
  expect(id, type) {
    if (!this.harmless.has(id)) this.awaited.set(id, type ?? this.awaited.get(id));
  }

  /** @param {string} id */
  settle(id) {
    this.awaited.delete(id);
    this.harmless.add(id);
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
 * @param {import('./tab.js').Channel} channel
 */
function staysOpen({ isTop, tab }) {
  return isTop && tab.frames.size === 1 && !tab.main.pending;
}
