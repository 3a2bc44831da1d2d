// One command in progress: its deadlines, its cancellation and its retry loop.

import { Failure, isGone, Obstacle } from './problems.js';

/** How long a page waits by itself before the worker looks again at frames, tabs and things to dismiss. */
const SLICE_MS = 250;
const PAUSE_MS = 10;
const EXTRA_TRIES = 3;
const LOGGED_OBSTACLES = 8;
const DIALOG_STORM = 5;

/** How much longer than it was asked to wait a page may take to answer. */
export const GRACE_MS = 5000;
export const NAVIGATION_MS = 30000;

export const TIMED_OUT = Symbol('timed out');

/**
 * @typedef {object} Try
 * @property {number} waitMs How long this try may wait.
 * @property {boolean} last
 * @property {boolean} thorough
 * @property {number} number Counts from 0.
 */

/** @template [A=any] Its arguments. */
export class Job {
  /**
   * @param {Session} session
   * @param {Command} command
   * @param {AbortSignal} signal
   */
  constructor(session, command, signal) {
    this.session = session;
    this.command = command;
    this.args = /** @type {A} */ (command.args ?? {});
    this.signal = signal;
    this.password = false;
    this.selectorHasMatched = false;
    /** The action has sent its first input, so the event window stays as it is. */
    this.inputSent = false;
    /** @type {Place | undefined} Where its target was last looked for. */
    this.place = undefined;
    /** The trace has the page as this try found it. */
    this.isTraced = false;
    /** @type {Doubt[]} */
    this.doubts = [];
    /** @type {{text: string, ms: number}[]} What the waits saw, with repeats folded. */
    this.log = [];
    this.began = performance.now();
  }

  /** The current tab. */
  get tab() {
    const tab = this.session.current;
    if (!tab || tab.ended) throw new Failure(tab?.ended ?? 'there is no tab');
    return tab;
  }

  /** The current tab, which must show something. */
  get page() {
    if (this.tab.blank) throw new Failure('no page yet: open one with a nav step first');
    return this.tab;
  }

  /** What is left of the time that an expectation may take. */
  get msLeft() {
    return this.began + this.command.max_ms + (/** @type {Partial<Claims>} */ (this.args).hold_ms ?? 0) - performance.now();
  }

  /** @param {string} warning */
  warn(warning) {
    this.session.activity.warn(warning);
  }

  /** Lets a trace see the page before the action changes it. */
  async aboutToAct() {
    const { tracer } = this.session;
    if (!tracer || !this.command.begins || this.isTraced) return;
    this.isTraced = true;
    await tracer.noteBefore(/** @type {Job<any>} */ (this));
  }

  /** What the page did while the action waited for its target is not the action's doing. */
  beginInput() {
    if (this.command.begins && !this.inputSent) this.session.openWindow();
    this.inputSent = true;
  }

  /** Nothing may be sent to the page once the runner has given up. */
  requireLive() {
    if (this.signal.aborted) throw new Failure('cancelled');
  }

  /**
   * @template T
   * @param {Promise<T>} promise
   * @param {number} ms
   * @returns {Promise<T | typeof TIMED_OUT>}
   */
  race(promise, ms) {
    return new Promise((resolve, reject) => {
      const cancel = () => reject(new Failure('cancelled'));
      const timer = setTimeout(() => {
        this.signal.removeEventListener('abort', cancel);
        resolve(TIMED_OUT);
      }, ms);
      this.signal.addEventListener('abort', cancel);
      if (this.signal.aborted) cancel();
      void promise.then(resolve, reject).finally(() => {
        clearTimeout(timer);
        this.signal.removeEventListener('abort', cancel);
      });
    });
  }

  /** @param {number} ms */
  async pause(ms) {
    await this.race(new Promise(() => {}), ms);
  }

  /**
   * Waits for something that the session's events bring about.
   * @param {() => unknown} condition
   * @param {number} ms
   * @returns {Promise<boolean>} Whether it came.
   */
  async until(condition, ms) {
    if (condition()) return true;
    const { promise, resolve } = Promise.withResolvers();
    const watcher = () => condition() && resolve(true);
    this.session.watchers.add(watcher);
    try {
      return (await this.race(promise, ms)) !== TIMED_OUT;
    } finally {
      this.session.watchers.delete(watcher);
    }
  }

  /**
   * Awaits a tab's answer. While a navigation is pending the browser holds its answers back.
   * @template T
   * @param {Tab} tab
   * @param {Promise<T>} promise
   * @param {number} [ms]
   * @param {number} [navigationMs] How much longer a pending navigation may take.
   * @returns {Promise<T>}
   */
  async answer(tab, promise, ms = GRACE_MS * 2, navigationMs = NAVIGATION_MS - ms) {
    let result = await this.race(promise, ms);
    if (result === TIMED_OUT && tab.main.pending?.started && navigationMs > 0) result = await this.race(promise, navigationMs);
    tab.frozen = result === TIMED_OUT && !tab.main.pending?.started;
    const storming = this.session.window.dialogs.items.length > DIALOG_STORM;
    if (tab.frozen) throw new Failure(`the page is not responding: ${storming ? 'it opens dialogs without end' : 'a script may be stuck in a loop, or the machine too busy'}`);
    if (result === TIMED_OUT) throw new Failure(stillNavigating(tab.main));
    return result;
  }

  /** @type {<T>(ask: (driver: Driver) => Promise<T>) => Promise<T>} Asks the current tab's driver. */
  drive(ask) {
    this.requireLive();
    return this.answer(this.tab, ask(this.tab.driver));
  }

  /**
   * Repeats an attempt until it stops throwing obstacles or time is up.
   * @template T
   * @param {number} ms
   * @param {(attempt: Try) => Promise<T>} attempt
   * @param {() => Promise<boolean>} [clear] Tries to remove what is in the way, and says whether it did anything.
   * @returns {Promise<T>}
   */
  async retry(ms, attempt, clear) {
    const deadline = performance.now() + ms;
    const slice = clear ? SLICE_MS / 5 : SLICE_MS;
    const { inputSent } = this;
    let extraTries = EXTRA_TRIES;
    for (let number = 0; ; number++) {
      const began = performance.now();
      const left = Math.max(0, deadline - began);
      const last = left <= slice;
      try {
        return await attempt({ waitMs: Math.min(left, slice), last, thorough: number > 0, number });
      } catch (error) {
        if (!(error instanceof Obstacle) || error.problem.fatal) throw error;
        this.note(error.problem);
        const cleared = await clear?.();
        // Neither input that was swallowed nor a click that dismissed something was the action's.
        this.inputSent = inputSent;
        this.isTraced &&= inputSent;
        // A try that was cut short says nothing about the page, so even the last one is repeated.
        if (last && performance.now() >= deadline && !((cleared || isGone(error)) && extraTries-- > 0)) throw error;
      }
      if (performance.now() - began < PAUSE_MS) await this.pause(PAUSE_MS);
    }
  }

  /** @param {Problem} problem */
  note({ message, seen, kind }) {
    const text = kind === 'gone' ? 'the page navigated' : message || `saw ${seen}`;
    if (this.log.at(-1)?.text === text) return;
    this.log.push({ text, ms: Math.round(performance.now() - this.began) });
    if (this.log.length > LOGGED_OBSTACLES) this.log.splice(1, 1);
  }
}

/**
 * @param {Frame} frame
 * @returns {Problem}
 */
export function stillNavigating(frame) {
  return { kind: 'navigating', message: `the navigation to ${frame.pending?.url ?? frame.url} is still waiting for the server` };
}
