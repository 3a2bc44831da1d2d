// Stands between the engine and one tab's driver, so that no action, whatever it asks, reaches what the allowlist leaves out.

import { cdpDriver } from '../../worker/drivers/cdp/driver.js';
import { borrowedTransport, targetOfTab } from '../../worker/drivers/cdp/extension-transport.js';
import { domDriver } from '../../worker/drivers/dom/driver.js';
import { pageEvalMode } from '../../worker/drivers/dom/evaluate.js';
import { documentGone, Failure, ignore } from '../../worker/problems.js';
import { EventFilter } from './event-filter.js';
import { ForeignFrames } from './foreign-frames.js';
import { allowlist } from './policy.js';
import { confineScript, notAllowed, requireOwnSite } from './refusals.js';

export const LEFT = 'the tab went to a page that is not on the allowlist';
/** Chrome gives one reason for both. */
export const TAKEN = 'the tab was closed, or Chrome took its debugger away';

const ENGINE = 'flowrun.js';

export class Gate {
  /**
   * @param {import('./controller.js').Controller} controller
   * @param {Session} session
   * @param {import('./pages.js').Page} page
   */
  constructor(controller, session, page) {
    this.controller = controller;
    this.session = session;
    this.page = page;
    /** @type {Driver | undefined} */
    this.inner = undefined;
    /** What Chrome said in place of giving the debugger. */
    this.refusal = '';
    /** @type {Tab | undefined} The engine's view of the tab, from the moment that it begins to adopt it. */
    this.tab = undefined;
    /** Why nothing passes any more, or ''. */
    this.closed = '';
    this.frames = new ForeignFrames(this);
    this.events = new EventFilter(this);
  }

  /**
   * @param {string} refusal Why the debugger is not to be tried, or ''.
   * @returns {Promise<Driver>} The one that the engine gets.
   */
  async open(refusal) {
    const { page, session } = this;
    const id = await targetOfTab(page.tabId) ?? `tab ${page.tabId}`;
    /** @type {DriverClient} */
    const client = {
      get setup() {
        return { ...session.setup, confine: confineScript };
      },
      hear: (name, event) => {
        const { cause } = /** @type {{cause?: string}} */ (event);
        if (name === 'onClosed' && cause !== 'crashed') void this.close(cause === 'cancelled' ? 'debugging was cancelled in the browser' : TAKEN);
        else if (this.isOpen && this.events.admits(name, event)) this.tab?.hear(name, event);
      },
    };
    let inner = cdpDriver(borrowedTransport, id);
    this.refusal = refusal || await inner.attach(client).then(() => '', (error) => error.message.replace(/\.$/, ''));
    if (this.refusal) await (inner = domDriver(id, page.tabId, this.refusal)).attach(client);
    page.setEvalMode(this.refusal ? pageEvalMode() : 'debugger');
    return this.guard((this.inner = inner));
  }

  /** A session that is let go loses all its tabs at once, so the engine brings no other to the front in place of one that ends. */
  get isOpen() {
    return !this.closed && this.controller.session === this.session;
  }

  /** @param {string} reason */
  async close(reason) {
    if (this.closed) return;
    this.closed = reason;
    this.inner?.stop();
    this.page.released = Promise.resolve(this.inner?.detach()).catch(ignore);
    this.controller.lose(this, reason);
    await this.page.released;
  }

  /**
   * To the engine a foreign frame is one that is not there yet: it may be on its way to a page that is allowed.
   * @param {World} world
   */
  requireAllowed({ frame, alive }) {
    if (alive && !this.frames.isForeign(frame)) return;
    this.controller.metForeignFrame ||= alive;
    throw documentGone();
  }

  /**
   * Every method is named here, so a new one passes only once someone has decided that it may.
   * @param {Driver} inner
   * @returns {Driver}
   */
  guard(inner) {
    const { controller, frames } = this;
    /** @type {<V extends unknown[], R>(call: (...values: V) => Promise<R>, check?: (...values: V) => unknown) => (...values: V) => Promise<R>} */
    const pass = (call, check) => async (...values) => {
      if (check && this.isOpen) await check(...values);
      if (!this.isOpen) throw new Error(this.closed || 'the tab was let go');
      return call(...values);
    };
    /** @param {World} world No manifest brings the page scripts here: a document gets them with its first command. */
    const enter = async (world) => {
      this.requireAllowed(world);
      if (world === world.frame.pageWorld) controller.acted = true;
      else await world.load(ENGINE);
      this.requireAllowed(world);
    };
    const profileWide = () => Promise.reject(new Failure('that would reach all the sites of your own Chrome'));
    /** @param {{url?: string, domain?: string}} scope */
    const ownSite = (scope) => requireOwnSite(scope, this.tab?.main.url ?? '');
    return {
      id: inner.id,
      capabilities: inner.capabilities,
      missing: inner.missing,
      explain: inner.explain,
      stop: inner.stop,
      reconnecting: inner.reconnecting,
      framesStarted: inner.framesStarted,
      // The tab may have moved on since it was last heard of.
      attach: pass(async (tab) => void (this.tab = /** @type {Tab} */ (tab)), async (_) => allowlist.allows(await inner.address()) || this.close(LEFT)),
      detach: () => this.close('the tab was let go'),
      start: pass(inner.start), apply: pass(inner.apply), syntaxError: pass(inner.syntaxError), workersIdle: pass(inner.workersIdle), interceptDrags: pass(inner.interceptDrags),
      reload: pass(inner.reload), stopLoading: pass(inner.stopLoading), watchIdle: pass(inner.watchIdle), address: pass(inner.address), history: pass(inner.history),
      bringToFront: pass(inner.bringToFront), close: pass(inner.close), layout: pass(inner.layout), clearClipboard: pass(inner.clearClipboard),

      call: pass(inner.call, enter), hasEngine: pass(inner.hasEngine, enter), evaluate: pass(inner.evaluate, enter), keepFunction: pass(inner.keepFunction, enter),
      element: pass(inner.element, enter), frameElement: pass(inner.frameElement, enter), setFiles: pass(inner.setFiles, enter),
      load: pass(inner.load, (world, file) => (file === ENGINE ? this.requireAllowed(world) : enter(world))),
      createWorld: pass(inner.createWorld, (world) => this.requireAllowed(world)),
      perform: pass((gesture) => frames.keepOut(gesture, pass(inner.perform)), ({ length }) => (controller.acted ||= length > 0)),
      picture: pass((options) => frames.hiddenDuring(() => pass(inner.picture)(options))),

      navigate: pass(inner.navigate, (url) => allowlist.allows(url) || Promise.reject(new Failure(notAllowed(url)))),
      goTo: pass(inner.goTo, async (entryId) => {
        const entry = (await inner.history()).entries.find(({ id }) => id === entryId);
        if (!allowlist.allows(entry?.url)) throw new Failure("that page of the tab's history is not on the allowlist");
      }),
      cookies: pass(inner.cookies, (url) => ownSite({ url })), setCookie: pass(inner.setCookie, ownSite), deleteCookie: pass(inner.deleteCookie, ownSite),
      restoreCookie: profileWide, clearCookies: profileWide, clearStorage: profileWide, clearHistory: profileWide,
    };
  }
}
