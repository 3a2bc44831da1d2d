// Finishes a command during which Chrome took the debugger away, where that repeats nothing.

import { callPage, worldOf } from '../../worker/page-calls.js';
import { Obstacle } from '../../worker/problems.js';

const READS = new Set(['configure', 'flush', 'drain', 'ping', 'snapshot', 'dom', 'lasting', 'read', 'screenshot', 'evidence', 'expect', 'condition']);
/** They do nothing lasting before their input. */
const GESTURES = new Set(['click', 'hover', 'type', 'press', 'check', 'focus']);

/**
 * @param {Command} command
 * @param {boolean} acted It has sent input, or run code of the flow's.
 */
export function mayRunAgain({ action }, acted) {
  return !acted && (READS.has(action) || GESTURES.has(action));
}

/**
 * The result of a nav whose page has arrived already.
 * @param {Job} job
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
