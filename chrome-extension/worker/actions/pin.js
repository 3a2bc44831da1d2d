// The elements of a for_each.

import { callPage } from '../page-calls.js';
import { Obstacle } from '../problems.js';
import { refuseErrorPage, withTarget } from '../targets.js';

/**
 * @param {Job<'pin'>} job
 * @returns {Promise<string[]>} Their texts.
 */
export function pin(job) {
  return withTarget(job, async (place, call) => {
    await refuseErrorPage(job, place);
    return callPage(job, place.world, 'pin', { ...call, ...job.args, frameHidden: place.hidden });
  }).catch((error) => {
    if (job.args.allow_empty && error instanceof Obstacle && error.problem.kind === 'missing') return [];
    throw error;
  });
}
