// Waits for what an action's input set off, before anything is taken not to have happened.

import { callPage } from './page-calls.js';
import { documentGone, ignore, unlessGone } from './problems.js';
import { reach, refuseErrorPage } from './targets.js';

/** @typedef {import('./job.js').Job} Job */

/** Even a check with no time to wait lets the tasks run that are next in line. */
const LEAST_MS = 50;
const WORKER_MS = 500;

/** @type {WeakSet<Job>} */
const settled = new WeakSet();

/**
 * Waits until the page is parsed, and the tasks that its frames and workers have queued have run. Timers are not waited for.
 * @param {Job} job
 * @param {import('./job.js').Try} attempt
 */
export async function awaitAftermath(job, attempt) {
  const place = await reach(job, undefined, attempt);
  await refuseErrorPage(job, place);
  await callPage(job, place.world, 'awaitParsed', attempt);
  if (!settled.has(job)) {
    const waitMs = Math.max(job.msLeft, LEAST_MS);
    const worlds = Array.from(job.tab.frames.values(), (frame) => frame.world);
    await Promise.all(worlds.map((world) => world && callPage(job, world, 'awaitQueuedTasks', { waitMs }).catch(unlessGone)));
    const tasks = job.session.workers().map((worker) => worker.send('Runtime.evaluate', { expression: 'new Promise((done) => setTimeout(done))', awaitPromise: true }).catch(ignore));
    await job.race(Promise.all(tasks), Math.min(waitMs, WORKER_MS));
  }
  if (!place.world.alive || place.frame.pending) throw documentGone();
  settled.add(job);
}
