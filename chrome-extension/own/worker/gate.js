// Stands between the engine and one tab, so that no action, whatever it sends, reaches what the allowlist leaves out.

import { documentGone, Failure, ignore } from '../../worker/problems.js';
import { EventFilter } from './event-filter.js';
import { ForeignFrames } from './foreign-frames.js';
import { gates, tellEngine } from './host.js';
import { allowlist } from './policy.js';
import { confineScript, refusalOf } from './refusals.js';

/** @typedef {import('./debugger-line.js').DebuggerLine | import('./dom-line.js').DomLine} Line */
/** @typedef {import('../../worker/frame.js').Frame} Frame */

export const LEFT = 'the tab went to a page that is not on the allowlist';

export class Gate {
  /**
   * @param {import('./driver.js').Driver} driver
   * @param {import('./driver.js').OwnSession} session
   * @param {import('./pages.js').Page} page
   * @param {Line} line It is open.
   */
  constructor(driver, session, page, line) {
    this.driver = driver;
    this.session = session;
    this.page = page;
    this.line = line;
    /** Why nothing passes any more, or ''. */
    this.closed = '';
    this.frames = new ForeignFrames(this);
    this.events = new EventFilter(this);
    /** @type {Promise<unknown>} Input waits its turn here, as looking where it would land takes time. */
    this.inputQueue = Promise.resolve();
    /** @type {Set<Promise<unknown>>} */
    this.unanswered = new Set();
    line.onEvent = (sessionId, method, params) => {
      if (!this.closed && this.events.admits(sessionId, method, params)) tellEngine({ targetId: line.targetId, sessionId }, method, params);
    };
    line.onLost = (reason) => void this.close(reason);
    gates.set(line.targetId, this);
  }

  /** The engine's view of the tab. It holds the tab from the moment that it begins to adopt it. */
  get tab() {
    return this.session.adopted.get(this.line.targetId);
  }

  /** The tab may have moved on since it was last heard of. */
  async confirmAddress() {
    await this.line.send(undefined, 'Page.enable', {});
    const { frameTree: { frame } } = await this.line.send(undefined, 'Page.getFrameTree', {});
    this.events.admits(undefined, 'Page.frameNavigated', { frame });
    if (this.closed) throw new Failure(this.closed);
  }

  /** Waits until the engine has had its answers, and so knows every frame. */
  async settled() {
    while (this.unanswered.size) await Promise.allSettled(this.unanswered);
  }

  /** @param {string} reason */
  async close(reason) {
    if (this.closed) return;
    this.closed = reason;
    gates.delete(this.line.targetId);
    this.page.released = this.line.close();
    this.driver.lose(this, reason);
    await this.page.released;
  }

  /**
   * @param {string | undefined} sessionId
   * @param {string} method
   * @param {any} params
   * @returns {Promise<any>}
   */
  send(sessionId, method, params) {
    const answer = this.pass(sessionId, method, params);
    this.unanswered.add(answer);
    answer.catch(ignore).finally(() => this.unanswered.delete(answer));
    return answer;
  }

  /**
   * @param {string | undefined} sessionId
   * @param {string} method
   * @param {any} params
   */
  async pass(sessionId, method, params) {
    const forward = (/** @type {object} */ sent = params) => (this.closed ? Promise.reject(new Failure(this.closed)) : this.line.send(sessionId, method, sent));
    const refusal = refusalOf(method, params, this.tab?.main.url ?? '');
    if (refusal) throw new Failure(refusal);
    if (method === 'Page.createIsolatedWorld') this.requireAllowed(this.tab?.frames.get(params.frameId));
    if (method === 'Runtime.evaluate' || method === 'DOM.resolveNode') this.requireAllowed(this.frameOfWorld(sessionId, params));
    this.driver.acted ||= method.startsWith('Input.') || Boolean(params.uniqueContextId && this.frameOfWorld(sessionId, params)?.pageWorld?.uniqueId === params.uniqueContextId);
    if (method === 'Page.addScriptToEvaluateOnNewDocument') return forward({ ...params, source: confineScript(params.source) });
    if (method === 'Page.navigateToHistoryEntry') await this.requireAllowedEntry(params.entryId);
    if (method === 'Page.captureScreenshot') return this.frames.hiddenDuring(forward);
    if (!method.startsWith('Input.')) return forward();
    const turn = this.inputQueue.then(() => this.frames.admitsInput(method, params)).then((admitted) => ({ answer: admitted ? forward() : {} }));
    this.inputQueue = turn.catch(ignore);
    return (await turn).answer;
  }

  /**
   * @param {string | undefined} sessionId
   * @param {{uniqueContextId?: string, executionContextId?: number}} named
   * @returns {Frame | undefined}
   */
  frameOfWorld(sessionId, { uniqueContextId, executionContextId }) {
    return this.tab?.frames.values().find((frame) => [frame.pageWorld, frame.world, frame.spareWorld].some((world) => world
      && (uniqueContextId ? world.uniqueId === uniqueContextId : world.id === executionContextId && world.channel.address.sessionId === sessionId)));
  }

  /**
   * To the engine a foreign frame is one that is not there yet: it may be on its way to a page that is allowed.
   * @param {Frame | undefined} frame
   */
  requireAllowed(frame) {
    if (frame && !this.frames.isForeign(frame)) return;
    this.driver.metForeignFrame ||= frame !== undefined;
    throw documentGone();
  }

  /** @param {number} entryId */
  async requireAllowedEntry(entryId) {
    const { entries } = await this.line.send(undefined, 'Page.getNavigationHistory', {});
    const entry = entries.find((/** @type {{id: number}} */ { id }) => id === entryId);
    if (!allowlist.allows(entry?.url)) throw new Failure("that page of the tab's history is not on the allowlist");
  }
}
