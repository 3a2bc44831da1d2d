// Requests that a Go handler answers. The program asks for them beside its commands, since a command may be waiting for one.

import { keep } from './bounded.js';
import { ignore } from './problems.js';
import { bodyParts } from './request-bodies.js';

/** On a reply whose body follows piece by piece. The page's script takes it off. */
export const LIVE_HEADER = 'x-flowctl-live';
const LIVE = 'globalThis[Symbol.for("flowctl.live")]';
const KEPT_BODIES = 1000;

/**
 * @typedef {object} Handled
 * @property {Events['onPaused']} request
 * @property {Tab} tab
 * @property {(mock: Mock) => Mock} finish Adds what every mock has.
 * @property {PromiseWithResolvers<unknown>} gone Resolves once nobody waits for the reply.
 * @property {string[]} pieces The body so far, as bytes.
 * @property {Mock} [head]
 * @property {World} [reader] The document that reads the body as it comes.
 */

/** No number is used twice, so a late reply cannot reach another page's request. */
let lastId = 0;

export class Handlers {
  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    /** @type {Map<number, Handled>} */
    this.open = new Map();
    /** @type {object[]} Those that the program has not taken yet. */
    this.queue = [];
    /** @type {() => void} */
    this.wake = ignore;
    /** @type {Map<string, string>} What was streamed, by request. The browser never sees it. */
    this.streamed = new Map();
    this.used = false;
    this.abandoned = false;
  }

  /** @type {(request: Events['onPaused'], tab: Tab, handler: number, finish: Handled['finish']) => Promise<unknown>} */
  async take(request, tab, handler, finish) {
    if (this.abandoned) return request.fail();
    const { method, url, headers, parts = [] } = request;
    this.open.set(++lastId, { request, tab, finish, gone: Promise.withResolvers(), pieces: [] });
    this.queue.push({ id: lastId, handler, method, url, headers, parts: bodyParts(parts, this.session.requests.uploads) });
    return this.wake();
  }

  /** @type {(params: {op: string, id: number} & Partial<Mock> & {more?: boolean}, signal: AbortSignal) => Promise<unknown>} */
  async serve({ op, id, ...reply }, signal) {
    const handled = this.open.get(id);
    if (op === 'next') return this.next(signal);
    if (op === 'gone') return handled?.gone.promise;
    if (handled) await (op === 'reply' ? this.reply(id, handled, reply) : this.fail(id, handled));
    return undefined;
  }

  /** @param {AbortSignal} signal */
  async next(signal) {
    if (!this.queue.length) {
      await new Promise((resolve) => {
        this.wake = () => resolve(true);
        signal.addEventListener('abort', resolve);
      });
    }
    return this.queue.splice(0);
  }

  /** @type {(id: number, handled: Handled, reply: Partial<Mock> & {more?: boolean}) => Promise<void>} */
  async reply(id, handled, { status = 200, headers = [], base64 = '', more }) {
    const { request, finish, pieces } = handled;
    pieces.push(atob(base64));
    if (!handled.head) {
      handled.head = { status, headers };
      if (status >= 500) this.session.requests.mockedErrors.add(request.id);
      if (more) await this.startStream(id, handled, handled.head);
    }
    if (handled.reader) {
      if (!more) keep(this.streamed, request.id, btoa(pieces.join('')), KEPT_BODIES);
      await tell(handled.reader, `push(${id}, "${base64}", ${!more})`);
    } else if (!more) {
      await request.fulfil(finish({ ...handled.head, base64: btoa(pieces.join('')) })).catch(ignore);
    }
    if (!more) this.forget(id, handled);
  }

  /**
   * The browser takes a reply only whole. So it gets the head, if the page's script is there to take the rest.
   * @type {(id: number, handled: Handled, head: Mock) => Promise<void>}
   */
  async startStream(id, handled, { status, headers }) {
    const { request, tab, finish, gone } = handled;
    const world = tab.frames.get(request.frameId)?.pageWorld;
    if (!world || request.type === 'Document' || (status >= 300 && status < 400)) return;
    if (!(await tell(world, `claim(${id}, ${JSON.stringify(request.url)})`))) return;
    handled.reader = world;
    void tell(world, `ended(${id})`).then(gone.resolve);
    const own = [{ name: LIVE_HEADER, value: String(id) }, { name: 'access-control-expose-headers', value: LIVE_HEADER }];
    await request.fulfil(finish({ status, headers: [...(headers ?? []).filter(({ name }) => name.toLowerCase() !== 'content-length'), ...own] })).catch(ignore);
  }

  /** @type {(id: number, handled: Handled) => Promise<unknown>} */
  fail(id, handled) {
    this.forget(id, handled);
    this.session.requests.aborted.add(handled.request.id);
    return handled.reader ? tell(handled.reader, `fail(${id})`) : handled.request.fail().catch(ignore);
  }

  /** @type {(id: number, handled: Handled) => void} */
  forget(id, { gone }) {
    this.open.delete(id);
    gone.resolve(true);
  }

  /** Fails all that is open, now or later. Left to itself, the browser would send it to the real server. */
  abandon() {
    this.abandoned = this.used;
    return Promise.allSettled(Array.from(this.open, ([id, handled]) => (handled.reader ? this.forget(id, handled) : this.fail(id, handled))));
  }

  /** @param {(handled: Handled) => boolean} test */
  leave(test) {
    for (const handled of this.open.values()) if (!handled.reader && test(handled)) handled.gone.resolve(true);
  }

  /** @type {On<'onRequestEnd'>} */
  onRequestEnd({ id }) {
    this.leave(({ request }) => request.id === id && request.type !== 'Ping');
  }

  /** @type {On<'onCommit'>} The browser reports no end for the requests of a document that has gone. A beacon outlives it. */
  onCommit({ frameId }, tab) {
    this.leave(({ request, tab: own }) => own === tab && (frameId === tab.main.id || frameId === request.frameId) && request.type !== 'Ping');
  }

  /** @type {On<'onClosed'>} */
  onClosed({ source }, tab) {
    if (source.isTop) this.leave((handled) => handled.tab === tab);
  }
}

/** @type {(world: World, call: string) => Promise<unknown>} Undefined once the document has gone. */
const tell = (world, call) => world.driver.evaluate(world, `${LIVE}?.${call}`).then(({ value }) => value, ignore);
