// Sends text and keys to a step's field, each under guard.

import { deliver, guarded } from './delivery.js';
import { callPage } from './page-calls.js';
import { Failure, Obstacle } from './problems.js';

/** How long a page may take to make an edit of its own. */
export const EDIT_MS = 1000;

/**
 * @param {Job} job
 * @param {Place} place
 */
export async function guardOuterFrames(job, { outer }) {
  for (const world of outer) await callPage(job, world, 'guardKeysForFrame');
}

/**
 * @param {Job} job
 * @param {Place} place
 * @param {Gesture} gesture
 */
export async function deliverText(job, place, gesture) {
  const report = await deliver(job, place, gesture, 'finishTyping');
  if (report?.lost) throw new Failure(`the field did not take the text: ${report.lost}`);
  return report;
}

/**
 * @param {Job} job
 * @param {Place} place
 * @param {Gesture} gesture
 */
export function deliverNext(job, place, gesture) {
  return job.retry(job.command.wait_ms, (attempt) => guarded(job, place, async () => {
    const { password, cutShort } = await callPage(job, place.world, 'guardNextKey', { ...attempt, locator: job.command.target ?? { focused: true } });
    job.password ||= password;
    if (cutShort) job.warn(cutShort);
    await guardOuterFrames(job, place);
    return deliverText(job, place, gesture);
  })).catch((error) => {
    // Some keys have been delivered, so the whole text must not be tried again.
    throw error instanceof Obstacle ? new Failure(`typing stopped part way: ${error.message}`) : error;
  });
}

/** @param {string} text */
export function graphemesOf(text) {
  return Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
}
