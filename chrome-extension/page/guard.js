'use strict';
// Confirms that real input lands on its target, and swallows it if it does not.

const PRESS_EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'auxclick', 'dblclick', 'contextmenu'];
const TOUCH_EVENTS = ['touchstart', 'touchend'];
const KEY_EVENTS = ['keydown', 'keypress', 'beforeinput', 'textInput', 'textupdate', 'input', 'keyup'];
const GUARD_LIFE_MS = 30000;

/**
 * @typedef {object} Guard
 * @property {string[]} events
 * @property {(event: Event) => string} objection Why the event must not be delivered, or ''.
 * @property {(event: Event) => string} [escort] Sees every event after a hit, and says why one has gone astray, or ''.
 * @property {string} [lost] What the escort said.
 * @property {number} expires A worker that died must not leave the page deaf.
 * @property {'hit' | 'miss'} [verdict]
 * @property {string} [reason]
 * @property {Set<string>} seen
 */

/** @type {Guard | undefined} */
let guard;

/** @type {Event | undefined} */
let lastKeyDown;

/** Runs before the page's scripts, to be the first listener, and again later, as document.open removes listeners. */
function listenForInput() {
  for (const type of [...PRESS_EVENTS, ...KEY_EVENTS]) addEventListener(type, judgeInput, true);
}

/**
 * @param {string[]} events
 * @param {(event: Event) => string} objection
 * @param {(event: Event) => string} [escort]
 */
function armGuard(events, objection, escort) {
  listenForInput();
  for (const type of events) addEventListener(type, judgeInput, { capture: true, passive: false });
  guard = { events, objection, escort, expires: performance.now() + GUARD_LIFE_MS, seen: new Set() };
}

/** @param {Event} event */
function judgeInput(event) {
  if (!guard || !event.isTrusted || !guard.events.includes(event.type) || performance.now() > guard.expires) return;
  guard.seen.add(event.type);
  if (event.type === 'keydown') lastKeyDown = event;
  if (event.type === 'pointermove') return;
  if (!guard.verdict) {
    beginLook();
    guard.reason = guard.objection(event);
    guard.verdict = guard.reason ? 'miss' : 'hit';
    notifyWorker(guard.verdict);
  }
  if (guard.verdict === 'hit') {
    const astray = guard.escort?.(event);
    if (!astray) return;
    guard.lost = astray;
  }
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @returns {{verdict?: string, reason?: string, lost?: string, seen: string[]}} */
function guardReport() {
  return { verdict: guard?.verdict, reason: guard?.reason, lost: guard?.lost, seen: Array.from(guard?.seen ?? []) };
}

/** Lets what the input set off begin, then reports and stands down. */
async function releaseGuard() {
  const report = guardReport();
  guard = undefined;
  for (const type of [...TOUCH_EVENTS, 'pointermove']) removeEventListener(type, judgeInput, true);
  await nextTask();
  return report;
}
