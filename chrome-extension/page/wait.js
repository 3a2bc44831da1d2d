// Waiting in the page: wake on changes, with a short timer for what fires no event.

import { host } from './host.js';
import { state } from './state.js';
import { requestOwnFrame } from './stillness.js';
import { beginLook } from './tree.js';

const POLL_MS = 25;
const HOST_GRACE_MS = 2000;
const CHEAP_LOOK_MS = 2;
const THROTTLED_FRAME_MS = 100;
const WAKING_EVENTS = ['input', 'change', 'focusin', 'focusout', 'scroll', 'transitionend', 'animationend', 'DOMContentLoaded', 'load'];

/** Why the page is not as a step needs it. */
export class Obstacle extends Error {
  /**
   * @param {Problem} problem
   * @param {() => string[]} [explain] Costly details, asked for after the last attempt only.
   */
  constructor(problem, explain) {
    super(problem.message);
    this.problem = problem;
    this.explain = explain;
  }
}

/** Whether the parser and the deferred scripts have finished. */
export function isParsed() {
  if (!host.isReady()) return false;
  if (document.readyState !== 'interactive') return document.readyState === 'complete';
  return navigationTiming()?.domContentLoadedEventEnd !== 0;
}

/** @returns {PerformanceNavigationTiming | undefined} */
export function navigationTiming() {
  return /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'))[0];
}

export function stillLoading() {
  return new Obstacle({ kind: 'loading', message: 'the page is still loading' });
}

/**
 * Repeats an attempt until it stops throwing obstacles or the call's time is up.
 * @template T
 * @param {Call} call
 * @param {() => T | Promise<T>} attempt
 * @returns {Promise<T>}
 */
export async function waitFor(call, attempt) {
  let deadline = performance.now() + call.waitMs;
  const latest = deadline + HOST_GRACE_MS;
  for (let first = true; ; first = false) {
    const began = performance.now();
    beginLook(call.thorough && first);
    try {
      return await attempt();
    } catch (error) {
      // The host's own delay is not the page's, so it does not use up the last try.
      if (!host.isReady() && document.readyState !== 'loading') deadline = Math.max(deadline, Math.min(performance.now() + POLL_MS, latest));
      if (!(error instanceof Obstacle) || error.problem.fatal || performance.now() >= deadline) throw error;
    }
    await nextChange(deadline, performance.now() - began);
  }
}

/**
 * @param {number} deadline
 * @param {number} lookMs What the last look cost. After a costly one the page gets as long to itself.
 * @returns {Promise<unknown>}
 */
export function nextChange(deadline, lookMs) {
  const left = deadline - performance.now();
  const change = new Promise((resolve) => {
    const listening = new AbortController();
    const wake = () => {
      observer.disconnect();
      listening.abort();
      clearTimeout(timer);
      resolve(undefined);
    };
    const observer = new MutationObserver(wake);
    for (const root of state.look.roots ?? [document]) observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    // The page's own handlers for the event run first.
    const wakeAfter = () => void nextTask().then(wake);
    for (const type of WAKING_EVENTS) document.addEventListener(type, wakeAfter, { capture: true, signal: listening.signal });
    /** @type {any} */ (globalThis).navigation?.addEventListener('currententrychange', wakeAfter, { signal: listening.signal });
    host.events.addEventListener('ready', wake, { signal: listening.signal });
    const timer = setTimeout(wake, Math.min(left, POLL_MS));
  });
  return lookMs > CHEAP_LOOK_MS ? Promise.all([change, sleep(Math.min(lookMs, left, POLL_MS * 4))]) : change;
}

/**
 * @param {number} ms
 * @returns {Promise<void>}
 */
export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/**
 * Lets the tasks that are already queued run, such as a framework's render or a form's submission.
 * A browser may hold timers back until the next frame after input, so this uses a message.
 * @returns {Promise<void>}
 */
export function nextTask() {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/**
 * Frames that are out of view get no animation frames.
 * @returns {Promise<boolean>} Whether one came.
 */
export function nextFrame() {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, THROTTLED_FRAME_MS, false);
    requestOwnFrame(() => {
      clearTimeout(timer);
      resolve(true);
    });
  });
}

/** The first frame fires scroll events and callbacks; what they render is there after the second. */
export async function afterRender() {
  await nextFrame();
  await nextFrame();
}

/**
 * Lets every queued task run, whatever its priority, and the animation frame that the page may have asked for.
 * @param {Call} call
 */
export function awaitQueuedTasks({ waitMs }) {
  const queuesEmpty = () => /** @type {any} */ (globalThis).scheduler.postTask(() => {}, { priority: 'background' });
  return Promise.race([queuesEmpty().then(nextFrame).then(queuesEmpty), sleep(waitMs)]);
}
