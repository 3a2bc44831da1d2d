// Brings the pointer to a target, through any frames around it, and presses there.

import { deliver, guarded, sendInput } from './delivery.js';
import { callPage } from './page-calls.js';
import { ignore, Obstacle } from './problems.js';
import { reach, withTarget } from './targets.js';

/** @typedef {{locator?: Locator, ms?: number, need?: string, position?: Point, undismissed?: boolean}} Aim */

/**
 * @typedef {object} Spot
 * @property {Point} point In the tab's viewport.
 * @property {boolean} intoFrame The target is a frame.
 * @property {() => Input[]} arrive Moves the pointer there, unless it has just been.
 */

const DISMISS_MS = 1000;

/**
 * Waits until the target can be pressed, then acts at its point in the tab's viewport.
 * @template T
 * @param {Job} job
 * @param {Aim} aim
 * @param {(place: Place, spot: Spot) => Promise<T>} act
 * @returns {Promise<T>}
 */
export function atTarget(job, { locator, ms, need, position, undismissed }, act) {
  /** @type {number | undefined} */
  let rescroll;
  return withTarget(job, (place, call) => guarded(job, place, async () => {
    const framed = place.outer.length > 0;
    let spot = await callPage(job, place.world, 'aim', { ...call, need, position, framed, rescroll });
    const { intoFrame } = spot;
    const unguarded = call.force || need === 'drop' || need === 'landing';
    for (const world of place.outer.toReversed()) {
      spot = await callPage(job, world, 'aimThroughFrame', { ...spot, unguarded, reveal: rescroll !== undefined }).catch((error) => {
        // The target's own document scrolls it into the view of those around it.
        if (error.problem?.kind === 'offscreen') rescroll = (rescroll ?? -1) + 1;
        throw error;
      });
    }
    const { point } = spot;
    const enters = framed && !unguarded && !intoFrame && need !== 'tap';
    if (enters) await enterFrame(job, place, point);
    return act(place, { point, intoFrame, arrive: () => (enters ? [] : [place.frame.tab.mouse.move(point)]) });
  }), { locator, ms, clear: undismissed ? undefined : dismisser(job) });
}

/**
 * The browser routes input to frames by the last picture it drew, so a move proves the way before a press takes it.
 * @param {Job} job
 * @param {Place} place
 * @param {Point} point
 */
async function enterFrame(job, { world, frame: { tab } }, point) {
  await sendInput(job, tab, () => tab.mouse.move(point));
  const { seen } = await callPage(job, world, 'guardReport');
  if (!seen.includes('pointermove')) throw new Obstacle({ kind: 'missed', message: 'the pointer does not reach the frame' });
}

/**
 * @param {Job} job
 * @param {Aim} aim
 * @returns {Promise<Place>}
 */
export function clickOnce(job, aim) {
  return atTarget(job, aim, async (place, { arrive }) => {
    const { mouse } = place.frame.tab;
    await deliver(job, place, () => [arrive(), mouse.down(), mouse.up()]);
    return place;
  });
}

/**
 * Clicks the first visible one of the flow's things to dismiss.
 * @param {Job} job
 * @returns {(() => Promise<boolean>) | undefined} Undefined when the flow has none.
 */
export function dismisser(job) {
  const { dismiss } = job.command;
  if (!dismiss?.length) return undefined;
  return async () => {
    // Their selectors say nothing about the target's.
    const { selectorHasMatched } = job;
    try {
      for (const locator of dismiss) if (await dismissIfVisible(job, locator).catch(ignore)) return true;
      return false;
    } finally {
      job.selectorHasMatched = selectorHasMatched;
    }
  };
}

/**
 * @param {Job} job
 * @param {Locator} locator
 */
async function dismissIfVisible(job, locator) {
  const { world } = await reach(job, locator, { waitMs: 0, last: false, thorough: false, number: 0 });
  if (!(await callPage(job, world, 'countVisible', { locator }))) return false;
  await clickOnce(job, { locator, ms: DISMISS_MS, undismissed: true });
  return true;
}
