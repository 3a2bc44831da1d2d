// Scrolling that may need the real wheel.

import { sendInput } from './delivery.js';
import { callPage } from './page-calls.js';
import { unlessGone } from './problems.js';

/**
 * Runs a page operation that scrolls, and turns the real wheel if it asks for that.
 * @param {Job} job
 * @param {Place} place
 * @param {string} operation
 * @param {object} call
 */
export async function scrollOnce(job, { world, outer, frame: { tab } }, operation, call) {
  const turn = await callPage(job, world, operation, call);
  if (!turn) return;
  let spot = turn;
  for (const around of outer.toReversed()) spot = await callPage(job, around, 'aimThroughFrame', { ...spot, unguarded: true, reveal: true });
  await sendInput(job, tab, () => [tab.mouse.move(spot.point), tab.mouse.wheel(turn.dx, turn.dy)]);
  await callPage(job, world, 'finishWheel').catch(unlessGone);
}
