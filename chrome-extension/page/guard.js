// Confirms that real input lands on its target, and swallows it if it does not.

import { notifyWorker } from './host.js';
import { state } from './state.js';
import { beginLook } from './tree.js';
import { nextTask } from './wait.js';

export const PRESS_EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'auxclick', 'dblclick', 'contextmenu'];
export const TOUCH_EVENTS = ['touchstart', 'touchend'];
export const KEY_EVENTS = ['keydown', 'keypress', 'beforeinput', 'textInput', 'textupdate', 'input', 'keyup'];
const GUARD_LIFE_MS = 30000;

/**
 * @typedef {object} Guard
 * @property {string[]} events
 * @property {(event: Event) => string} objection Why the event must not be delivered, or ''.
 * @property {(event: Event) => string} [follow] Sees every event after a hit, and says why one has gone astray, or ''.
 * @property {string} [lost] What `follow` said.
 * @property {number} expires A worker that died must not leave the page deaf.
 * @property {'hit' | 'miss'} [verdict]
 * @property {string} [reason]
 * @property {Set<string>} seen
 */

/** Runs before the page's scripts, to be the first listener, and again later, as document.open removes listeners. */
export function listenForInput() {
  for (const type of [...PRESS_EVENTS, ...KEY_EVENTS]) addEventListener(type, judgeInput, true);
}

/**
 * @param {string[]} events
 * @param {(event: Event) => string} objection
 * @param {(event: Event) => string} [follow]
 */
export function armGuard(events, objection, follow) {
  listenForInput();
  for (const type of events) addEventListener(type, judgeInput, { capture: true, passive: false });
  state.guard = { events, objection, follow, expires: performance.now() + GUARD_LIFE_MS, seen: new Set() };
}

/** @param {Event} event */
export function judgeInput(event) {
  if (!state.guard || !event.isTrusted || !state.guard.events.includes(event.type) || performance.now() > state.guard.expires) return;
  state.guard.seen.add(event.type);
  if (event.type === 'keydown') state.lastKeyDown = event;
  if (event.type === 'pointermove') return;
  if (!state.guard.verdict) {
    beginLook();
    state.guard.reason = state.guard.objection(event);
    state.guard.verdict = state.guard.reason ? 'miss' : 'hit';
    notifyWorker(state.guard.verdict);
  }
  if (state.guard.verdict === 'hit') {
    const astray = state.guard.follow?.(event);
    if (!astray) return;
    state.guard.lost = astray;
  }
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @returns {{verdict?: string, reason?: string, lost?: string, seen: string[]}} */
export function guardReport() {
  return { verdict: state.guard?.verdict, reason: state.guard?.reason, lost: state.guard?.lost, seen: Array.from(state.guard?.seen ?? []) };
}

/** Lets what the input set off begin, then reports and stands down. */
export async function releaseGuard() {
  const report = guardReport();
  state.guard = undefined;
  for (const type of [...TOUCH_EVENTS, 'pointermove']) removeEventListener(type, judgeInput, true);
  await nextTask();
  return report;
}
