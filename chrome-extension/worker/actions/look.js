// read, scroll, highlight and storage.

import { callPage } from '../page-calls.js';
import { Obstacle } from '../problems.js';
import { reach, withTarget } from '../targets.js';

/** @typedef {import('../job.js').Job} Job */

/** @param {Job} job */
export async function read(job) {
  const { attr, css, all } = job.args;
  try {
    return await withTarget(job, ({ world }, call) => callPage(job, world, 'read', { ...call, attr, css, all }));
  } catch (error) {
    if (!all || !(error instanceof Obstacle) || error.problem.kind !== 'missing') throw error;
    job.warn(`${error.message}, so the list is empty`);
    return [];
  }
}

/** @param {Job} job */
export async function scroll(job) {
  const { dx, dy, until } = job.args;
  const { target } = job.command;
  if (!until) {
    await withTarget(job, ({ world }, call) => callPage(job, world, 'scroll', { ...call, locator: target, dx, dy }));
    return;
  }
  // Every move belongs to the action, though all but the last end in an obstacle.
  job.beginInput();
  const sought = { frame: target?.frame, ...until };
  await withTarget(job, async ({ world }, call) => {
    const inView = await callPage(job, world, 'revealIfRendered', { ...call, waitMs: 0 }).catch(async (error) => {
      if (error.problem?.kind !== 'missing') throw error;
      const box = target ? (await reach(job, target, call)).world : world;
      await callPage(job, box, 'scroll', { ...call, locator: target, dx, dy, screenful: true });
      throw new Obstacle({ ...error.problem, message: `${error.message}, however far it is scrolled` });
    });
    if (!inView) throw new Obstacle({ message: 'scrolling does not bring it into view' });
  }, { locator: sought });
}

/** @param {Job} job */
export async function highlight(job) {
  await withTarget(job, ({ world }, call) => callPage(job, world, 'highlight', call));
}

/** @param {Job} job */
export async function storage(job) {
  return (await withTarget(job, ({ world }) => callPage(job, world, 'storage', job.args))) ?? null;
}
