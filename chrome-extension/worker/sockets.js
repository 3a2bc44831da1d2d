// What WebSockets do. The browser cannot intercept them, so a script in the page applies their routes and tells of it.

import { ReportedRequest } from './reported-request.js';

export class Sockets {
  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.mocked = 0;
    /** @type {Set<string>} The addresses of those whose messages are not heard. */
    this.unheard = new Set();
  }

  /** @type {On<'onUnheardSocket'>} */
  onUnheardSocket({ url }) {
    this.unheard.add(url);
  }

  /** @type {On<'onSocketMessage'>} */
  onSocketMessage({ url, way, text, isBase64 }) {
    this.session.window.messages.add({ url, way, text, isBase64 }, text.length);
  }

  /** @type {On<'onMessage'>} */
  onMessage({ topic, text: report, source }, tab) {
    if (topic !== 'socket') return;
    const [, kind, url, text] = /^(\w+) (\S+) (.*)$/s.exec(report) ?? [];
    if (kind === 'opened') this.countHandshake(url, source, tab);
    else if (kind === 'sent' || kind === 'received') this.onSocketMessage({ url, way: kind, text, isBase64: false, source }, tab);
  }

  /** @type {(url: string, source: Source, tab: Tab) => void} Makes a request of one that the page's script has answered. */
  countHandshake(url, source, tab) {
    const { session } = this;
    const route = session.routes.list.findLast((each) => answersSockets(each) && each.matches(url));
    const request = new ReportedRequest((name, event) => session.hear(name, { ...event, source }, tab), `socket ${++this.mocked}`, 'WebSocket', { url });
    if (route) session.routes.use(route);
    const status = route?.websocket ? 101 : route?.response?.status;
    if (status) {
      request.answered(status);
      return;
    }
    session.requests.aborted.add(request.id);
    request.failed('net::ERR_FAILED');
  }
}

/**
 * A mock of a successful reply is not meant for a socket under the same path, and an archive holds none.
 * @param {import('./routes.js').Route} route
 */
export function answersSockets({ left, method = 'GET', abort, response, websocket }) {
  return left > 0 && method.toUpperCase() === 'GET' && Boolean(abort || websocket || (response && response.status >= 300));
}
