// nav, back, forward and reload.

import { awaitArrival, openUrl, report, whileLeaving } from '../navigation.js';
import { Failure, ignore } from '../problems.js';

const HISTORY_MS = 2000;

/** @param {Job<'nav'>} job */
export function nav(job) {
  return openUrl(job, job.tab, job.args.url);
}

/**
 * A page tells the driver of its new address before it tells the browser, whose history would still end at the old one.
 * @param {Job} job
 */
async function awaitHistory(job) {
  const { main, frozen, driver } = job.page;
  if (!main.pending && !frozen) await job.race(driver.address().catch(ignore), HISTORY_MS);
}

/**
 * @param {Job} job
 * @param {number} step
 */
async function traverse(job, step) {
  const tab = job.page;
  const deadline = performance.now() + job.command.max_ms;
  await awaitHistory(job);
  const { index, entries } = await job.drive((driver) => driver.history());
  const entry = entries[index + step];
  if (!entry) throw new Failure(`there is no page to go ${step < 0 ? 'back' : 'forward'} to`);
  const { moves } = tab;
  await job.drive((driver) => driver.goTo(entry.id));
  await awaitArrival(job, tab, () => tab.moves > moves && !tab.main.pending, deadline);
  return report(job, tab);
}

/** @param {Job<'back'>} job */
export function back(job) {
  return traverse(job, -1);
}

/** @param {Job<'forward'>} job */
export function forward(job) {
  return traverse(job, 1);
}

/** @param {Job<'reload'>} job */
export async function reload(job) {
  const tab = job.page;
  const deadline = performance.now() + job.command.max_ms;
  await awaitHistory(job);
  const before = tab.main.documentId;
  const { refusals } = tab;
  await whileLeaving(job, tab, async () => {
    await job.drive((driver) => driver.reload());
    await awaitArrival(job, tab, () => tab.main.documentId !== before || tab.refusals > refusals, deadline);
  });
  return report(job, tab);
}
