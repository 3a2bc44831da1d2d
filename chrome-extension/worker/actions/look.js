// read, highlight and storage.

import { handOver, notHandedOver } from '../handover.js';
import { callPage } from '../page-calls.js';
import { Failure, Obstacle, quote } from '../problems.js';
import { readProperty } from '../scripts/read-property.js';
import { withTarget } from '../targets.js';
import { runUserCode } from '../user-code.js';

/** @param {Job<'read'>} job */
export async function read(job) {
  const { attr, css, raw, prop, all } = job.args;
  try {
    return await withTarget(job, (place, call) => (prop === undefined
      ? callPage(job, place.world, 'read', { ...call, attr, css, raw, all })
      : readInPage(job, place, { ...call, all }, prop)));
  } catch (error) {
    if (!all || !(error instanceof Obstacle) || error.problem.kind !== 'missing') throw error;
    job.warn(`${error.message}, so the list is empty`);
    return [];
  }
}

/**
 * What a page's scripts add to an element shows only in their own world.
 * @param {Job} job
 * @param {Place} place
 * @param {Try & {locator: Locator, all?: boolean}} call
 * @param {string} name
 */
async function readInPage(job, place, call, name) {
  const code = `(${readProperty})(elements, vars.name)`;
  const outcome = await job.answer(place.frame.tab, runUserCode(place.frame, code, { name }, { as: 'elements', from: await handOver(job, place, call) }));
  if (outcome.absent) throw notHandedOver();
  if (outcome.thrown !== undefined) throw new Failure({ message: `reading the property ${quote(name)} threw ${outcome.thrown}`, details: outcome.details });
  const { values, index, method } = /** @type {ReturnType<typeof readProperty>} */ (outcome.value);
  if (values) return call.all ? values : values[0];
  const subject = await callPage(job, place.world, 'describeOffered', { index });
  if (method) throw new Failure(`${quote(name)} is a method of ${subject}, not a property; call it with eval`);
  // A custom element gets its properties once it is defined.
  throw new Obstacle({ kind: 'unsuitable', message: `${subject} has no property ${quote(name)}` });
}

/** @param {Job<'highlight'>} job */
export async function highlight(job) {
  await withTarget(job, ({ world }, call) => callPage(job, world, 'highlight', call));
}

/** @param {Job<'storage'>} job */
export async function storage(job) {
  return (await withTarget(job, ({ world }) => callPage(job, world, 'storage', job.args))) ?? null;
}
