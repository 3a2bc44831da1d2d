// read, highlight and storage.

import { callPage } from '../page-calls.js';
import { Obstacle } from '../problems.js';
import { withTarget } from '../targets.js';

/** @param {Job<'read'>} job */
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

/** @param {Job<'highlight'>} job */
export async function highlight(job) {
  await withTarget(job, ({ world }, call) => callPage(job, world, 'highlight', call));
}

/** @param {Job<'storage'>} job */
export async function storage(job) {
  return (await withTarget(job, ({ world }) => callPage(job, world, 'storage', job.args))) ?? null;
}
