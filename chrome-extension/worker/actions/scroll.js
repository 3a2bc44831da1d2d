// scroll.

import { callPage } from '../page-calls.js';
import { Obstacle } from '../problems.js';
import { reach, withTarget } from '../targets.js';
import { scrollOnce } from '../wheel.js';

/** @param {Job<'scroll'>} job */
export async function scroll(job) {
  const { dx, dy, until } = job.args;
  const { target } = job.command;
  if (!until) {
    await withTarget(job, (place, call) => scrollOnce(job, place, 'scroll', { ...call, locator: target, dx, dy }));
    return;
  }
  // Every move belongs to the action, though all but the last end in an obstacle.
  await job.aboutToAct();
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
