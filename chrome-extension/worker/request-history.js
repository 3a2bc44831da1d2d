// All the requests of a session, for a Go test that asks for them.

import { BoundedList } from './event-window.js';
import { ignore } from './problems.js';
import { responseText } from './requests.js';

/** The browser drops a body with its document, so those of these types are read as they end. */
const KEPT_TYPES = new Set(['XHR', 'Fetch']);
const KEPT_BYTES = 32e6;

export class RequestHistory {
  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    /** @type {BoundedList<Exchange>} */
    this.requests = new BoundedList();
    /** @type {Map<string, Exchange>} */
    this.open = new Map();
    /** @type {WeakMap<Exchange, Promise<string | void>>} */
    this.bodies = new WeakMap();
    this.keptBytes = 0;
  }

  /** @type {On<'onRequest'>} */
  onRequest({ id, url }) {
    const exchange = this.session.requests.open.get(id);
    if (exchange?.url !== url || exchange.type === 'Preflight') return;
    this.requests.add(exchange, url.length);
    if (!this.requests.overflowed) this.open.set(id, exchange);
  }

  /** @type {On<'onRequestEnd'>} */
  onRequestEnd({ id, bytes = 0, error }) {
    const exchange = this.open.get(id);
    this.open.delete(id);
    if (!exchange || error || !KEPT_TYPES.has(exchange.type ?? '') || this.keptBytes + bytes > KEPT_BYTES) return;
    this.keptBytes += bytes;
    this.bodies.set(exchange, responseText(exchange).catch(ignore));
  }

  /** @param {Exchange} exchange Undefined while it is on its way, and if the browser no longer has it. */
  async bodyOf(exchange) {
    const { handlers } = this.session.routes;
    if (!exchange.done || exchange.status === undefined || handlers.open.values().some(({ request }) => request.id === exchange.id)) return undefined;
    const kept = handlers.streamed.has(exchange.id) ? undefined : await this.bodies.get(exchange);
    return kept ?? responseText(exchange).catch(ignore);
  }
}
