// scroll.

import { sendInput } from '../delivery.js';
import { callPage } from '../page-calls.js';
import { Obstacle, unlessGone } from '../problems.js';
import { reach, withTarget } from '../targets.js';

/** @typedef {import('../job.js').Job} Job */

/**
 * Runs a page operation that scrolls, and turns the real wheel if it asks for that.
 * @param {Job} job
 * @param {import('../targets.js').Place} place
 * @param {string} operation
 * @param {object} call
 */
export async function scrollOnce(job, { world, outer, frame: { tab } }, operation, call) {
  const turn = await callPage(job, world, operation, call);
  if (!turn) return;
  let spot = turn;
  for (const around of outer.toReversed()) spot = await callPage(job, around, 'aimThroughFrame', { ...spot, unguarded: true, reveal: true });
  await sendInput(job, tab, () => Promise.all([tab.mouse.move(spot.point), tab.mouse.wheel(turn.dx, turn.dy)]));
  await callPage(job, world, 'finishWheel').catch(unlessGone);
}

/** @param {Job} job */
export async function scroll(job) {
  const { dx, dy, until } = job.args;
  const { target } = job.command;
  if (!until) {
    await withTarget(job, (place, call) => scrollOnce(job, place, 'scroll', { ...call, locator: target, dx, dy }));
    return;
  }
  // Every move belongs to the action, though all but the last end in an obstacle.
  job.beginInput();
  let again = false;
  await withTarget(job, async (place, call) => {
    /** @param {object} distance */
    const move = async (distance) => {
      await scrollOnce(job, target ? await reach(job, target, call) : place, 'scroll', { ...call, locator: target, ...distance, screenful: true, again });
      again = true;
    };
    const off = await callPage(job, place.world, 'revealIfRendered', { ...call, waitMs: 0 }).catch(async (error) => {
      if (error.problem?.kind !== 'missing') throw error;
      await move({ dx, dy });
      throw new Obstacle({ ...error.problem, message: `${error.message}, however far it is scrolled` });
    });
    if (!off) return;
    await move(off);
    throw new Obstacle({ message: 'scrolling does not bring it into view' });
  }, { locator: { frame: target?.frame, ...until } });
}
