// Waits for what an action's input set off, before anything is taken not to have happened.

import { callPage } from './page-calls.js';
import { documentGone, Obstacle, unlessGone } from './problems.js';
import { reach, refuseErrorPage } from './targets.js';

/** Even a check with no time to wait lets the tasks run that are next in line. */
const LEAST_MS = 50;
const WORKER_MS = 500;
const POPUP_MS = 2000;

/** @type {WeakMap<Job, number>} */
const settled = new WeakMap();

/**
 * When all that the input set off had begun. A page that polls makes later requests without end.
 * @param {Job} job
 */
export function settledAt(job) {
  return settled.get(job) ?? job.began;
}

/**
 * Has the next wait take in what has begun since the last.
 * @param {Job} job
 */
export function unsettle(job) {
  settled.delete(job);
}

/**
 * Whether the tabs that the page has opened have asked for their pages. A sandbox may have refused one.
 * @param {Session} session
 */
export function popupsStarted({ window, tabsOpened, tabs, joining, requests }) {
  /** @param {Tab} tab */
  const hasAsked = ({ moves, main, blank }) => moves > 0 || blank || requests.open.has(main.pending?.documentId ?? '');
  return !window.tabsAnnounced || (tabsOpened >= window.tabsAnnounced && !joining.size && tabs.every(hasAsked));
}

/**
 * Waits until the page is parsed, and the tasks that its frames and workers have queued have run. Timers are not waited for.
 * @param {Job} job
 * @param {Try} attempt
 * @param {boolean} [anew] Even if the command has waited for that before.
 */
export async function awaitAftermath(job, attempt, anew) {
  const place = await reach(job, undefined, attempt);
  await refuseErrorPage(job, place);
  await callPage(job, place.world, 'awaitParsed', attempt);
  if (anew || !settled.has(job)) {
    const waitMs = Math.max(job.msLeft, LEAST_MS);
    const worlds = Array.from(job.tab.frames.values(), (frame) => frame.world);
    await Promise.all(worlds.map((world) => world && callPage(job, world, 'awaitQueuedTasks', { waitMs }).catch(unlessGone)));
    await job.race(Promise.allSettled(job.session.drivers.map((driver) => driver.workersIdle())), Math.min(waitMs, WORKER_MS));
    await job.until(() => popupsStarted(job.session), Math.min(waitMs, POPUP_MS));
    if (job.session.joining.size) throw new Obstacle({ kind: 'loading', message: 'a new tab is still opening' });
  }
  if (!place.world.alive || place.frame.pending) throw documentGone();
  if (!settled.has(job)) settled.set(job, performance.now());
}
