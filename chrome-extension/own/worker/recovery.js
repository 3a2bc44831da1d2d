// Finishes a command during which Chrome took the debugger away, where that repeats nothing.

import { REPEATABLE } from '../../worker/generated.js';
import { callPage, worldOf } from '../../worker/page-calls.js';
import { Obstacle } from '../../worker/problems.js';

/** They do nothing lasting, or nothing before their input. */
const HARMLESS = new Set([...REPEATABLE, 'configure', 'flush', 'drain', 'lasting', 'evidence', 'condition']);

/**
 * @param {Command} command
 * @param {boolean} acted It has sent input, or run code of the flow's.
 */
export function mayRunAgain({ action }, acted) {
  return !acted && HARMLESS.has(action);
}

/**
 * The result of a nav whose page has arrived already.
 * @param {Job<NavArgs>} job
 * @param {number} tabId
 */
export function finishNavigation(job, tabId) {
  return job.retry(job.command.max_ms, async ({ waitMs }) => {
    const { main } = job.tab;
    const loading = job.args.wait_until !== 'commit' && (await chrome.tabs.get(tabId)).status !== 'complete';
    if (loading) throw new Obstacle(`${main.url} did not finish loading within ${job.command.max_ms} ms`);
    return { url: main.url, status: await callPage(job, await worldOf(job, main, waitMs), 'status') };
  });
}
