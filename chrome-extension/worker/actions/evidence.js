// What is gathered after a failure.

import { failurePicture } from './screenshot.js';

/** @typedef {import('../job.js').Job} Job */

/** @param {Job} job */
export async function evidence(job) {
  return { png: await failurePicture(job) };
}

/**
 * Hears of every command as it ends.
 * @param {Job} _job
 * @param {Problem | undefined} _failure
 */
export function noteCommand(_job, _failure) {}
