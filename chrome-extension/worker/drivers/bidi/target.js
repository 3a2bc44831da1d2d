// A tab, with what is known of the documents of its frames.

import { documentGone, ignore } from '../../problems.js';
import { channel } from './connection.js';
import { SANDBOX } from './firefox.js';
import { IS_SENDING } from './handshakes.js';

const SENDING_MS = 1000;

/**
 * @typedef {object} Navigation The browser reuses its ids, so each has one of the driver's.
 * @property {string} documentId
 * @property {string} url
 * @property {boolean} [requested]
 * @property {number} [status]
 * @property {string} [error]
 * @property {boolean} [committed]
 * @property {() => void} [onArrival] Called when it commits, unless to an error page.
 */

/** @typedef {{latest?: Navigation, shown?: Navigation, world?: string, origin?: string, download?: string, unreachable?: boolean}} FrameState */

let lastDocument = 0;

/** @implements {Source} */
export class Target {
  isTop = true;
  isWorker = false;

  /**
   * @param {import('./user-context.js').UserContext} context
   * @param {string} id
   */
  constructor(context, id) {
    this.context = context;
    this.connection = context.connection;
    this.id = id;
    /** @type {DriverClient} */
    this.client = { setup: {}, hear: ignore };
    this.closed = false;
    /** @type {Map<string, FrameState>} */
    this.frames = new Map();
    /** @type {((navigation: Navigation) => void) | undefined} Hears of the next navigation of the top frame. */
    this.awaitsNavigation = undefined;
    /** @type {'reload' | 'history' | undefined} Why the next one starts. */
    this.cause = undefined;
  }

  /** @type {<N extends keyof Events>(name: N, event: Events[N], source?: Source) => void} */
  emit(name, event, source = this) {
    if (!this.closed) this.client.hear(name, Object.assign(event, { source }));
  }

  /** @param {string} id */
  frame(id) {
    if (!this.frames.has(id)) this.frames.set(id, {});
    return /** @type {FrameState} */ (this.frames.get(id));
  }

  /** @type {(frameId: string, url: string) => boolean} Firefox reports a link with the download attribute as a navigation. To another origin it is one. */
  isDownload(frameId, url) {
    const { download, origin } = this.frame(frameId);
    return download !== undefined && url.startsWith(download) && (/^(blob|data):/.test(url) || URL.parse(url)?.origin === origin);
  }

  /** @type {(frameId: string, url: string) => Navigation} */
  startNavigation(frameId, url) {
    const navigation = (this.frame(frameId).latest = { url, documentId: `document ${++lastDocument}` });
    const isTop = frameId === this.id;
    this.emit('onNavigationStart', { frameId, url, documentId: navigation.documentId, cause: isTop ? this.cause : undefined });
    if (isTop) {
      this.awaitsNavigation?.(navigation);
      this.cause = this.awaitsNavigation = undefined;
    }
    return navigation;
  }

  /** @type {(frameId: string, url: string) => void} Firefox starts one for an object's content and for a download from a closed popup, and never ends it. */
  retractNavigation(frameId, url) {
    const frame = this.frame(frameId);
    const { latest } = frame;
    if (!latest || latest.requested || latest.committed || latest.url.split('#')[0] !== url.split('#')[0]) return;
    frame.latest = frame.shown;
    this.emit('onRequestEnd', { id: latest.documentId, time: Date.now() / 1000, canceled: true });
  }

  /** @type {(world: World, method: string, params: object) => Promise<any>} The protocol names a frame, and runs it in whichever document that has. */
  sendInto(world, method, params) {
    // With its scripts off, a page's own world settles no promise, and holds nothing that the sandbox does not see.
    const isPages = world.id.startsWith('page ') && this.client.setup.javascript !== false;
    const target = { context: world.frame.id, sandbox: isPages ? undefined : SANDBOX };
    return world.whileAlive(() => this.connection.send(method, { target, awaitPromise: true, ...params })
      .catch((error) => Promise.reject(/^no such (frame|handle)|destroyed|discarded|no longer exist|'in' should be an object, got null/i.test(error.message) ? documentGone() : error)));
  }

  /** @param {string} frameId Has a document that was there first announce itself. */
  announce(frameId) {
    const { engine } = this.context.firefox;
    return this.connection.send('script.callFunction', { functionDeclaration: engine, arguments: [channel('page')], target: { context: frameId, sandbox: SANDBOX }, awaitPromise: false });
  }

  async bringToFront() {
    if (this.context.front === this) return;
    this.context.front = this;
    await this.connection.inWindow('show', this.id, true);
  }

  /** A message is reported as it leaves, by the window and not by the page's process. */
  async caughtUp() {
    const { connection } = this;
    await connection.send('script.evaluate', { expression: 'flowrun("settle", {})', target: { context: this.id, sandbox: SANDBOX }, awaitPromise: true });
    await this.context.awaitRequestsHeard();
    const deadline = performance.now() + SENDING_MS;
    await Promise.allSettled(Array.from(this.frames.keys(), async (context) => {
      const isSending = async () => (await connection.send('script.evaluate', { expression: IS_SENDING, target: { context }, awaitPromise: false })).result?.value;
      while (performance.now() < deadline && await isSending());
    }));
    await connection.send('script.evaluate', { expression: '0', target: { context: connection.window }, awaitPromise: false });
  }

  /** @param {string} id */
  requestBody(id) {
    return this.context.network.bodyOf(id, 'request');
  }

  /** @param {string} id */
  responseBody(id) {
    return this.context.network.bodyOf(id, 'response');
  }
}
