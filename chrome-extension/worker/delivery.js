// Sends input under guard: it reaches its target once, or is swallowed and may be tried again.

import { awaitCommits, callPage } from './page-calls.js';
import { documentGone, Failure, ignore, Obstacle, unlessGone } from './problems.js';

/**
 * Awaits input. A tab that closes or loses its debugger because of it never acknowledges it.
 * @param {Job} job
 * @param {Tab} tab
 * @param {Gesture} gesture
 */
export async function sendInput(job, tab, gesture) {
  await job.aboutToAct();
  job.requireLive();
  job.beginInput();
  const { interruptions } = tab;
  const inputs = [gesture()].flat(2);
  job.session.tracer?.notePointer(inputs);
  await job.answer(tab, tab.driver.perform(inputs).catch(async (error) => {
    if (!(await job.until(() => tab.ended || tab.interruptions > interruptions, 500))) throw error;
  }));
  await tab.driver.reconnecting();
  if (tab.ended === 'the tab crashed') throw new Failure(tab.ended);
}

/**
 * @param {Job} job
 * @param {Place} place Its guards are armed.
 * @param {Gesture} gesture
 * @param {string} [finish] The operation that stands the target's guard down.
 * @returns {Promise<any>} What that operation reported, if the document is still there.
 */
export async function deliver(job, place, gesture, finish = 'releaseGuard') {
  const { world, frame: { tab } } = place;
  await job.aboutToAct();
  requireCurrent(place);
  world.notice = '';
  await sendInput(job, tab, gesture);
  const [report, ...outer] = await Promise.all([world, ...place.outer].map((each, i) => callPage(job, each, i ? 'releaseGuard' : finish).catch(unlessGone)));
  if ((report?.verdict ?? world.notice) === 'hit') {
    await awaitCommits(job, place.frames);
    return report;
  }
  const miss = [report, ...outer].find((each) => each?.verdict === 'miss');
  if (miss || world.notice === 'miss') throw new Obstacle({ kind: 'missed', message: miss?.reason ?? 'the page changed as the input arrived' });
  // With no other frame and no other document, nothing can have received it.
  if (report && tab.frames.size === place.frames.length) throw new Obstacle({ kind: 'missed', message: 'the input did not reach the page' });
  throw new Failure(report ? 'the input went to another frame, not to its target' : 'the page went away as the input was sent, and did not receive it');
}

/**
 * Input must not go to a document that is about to be replaced: the next one has no guard.
 * @param {Place} place
 */
export function requireCurrent({ world, frames }) {
  if (!world.alive || frames.some((frame) => frame.pending)) throw documentGone();
}

/**
 * Stands the guards of a place down after an attempt that sent nothing.
 * @param {Job} job
 * @param {Place} place
 */
export function disarm(job, { world, outer }) {
  return Promise.all([world, ...outer].map((each) => callPage(job, each, 'releaseGuard').catch(ignore)));
}

/**
 * Runs an attempt that arms guards, and stands them down if it is cut short.
 * @template T
 * @param {Job} job
 * @param {Place} place
 * @param {() => Promise<T>} attempt
 * @returns {Promise<T>}
 */
export async function guarded(job, place, attempt) {
  try {
    return await attempt();
  } catch (error) {
    if (error instanceof Obstacle && (place.outer.length || error.problem.kind === 'gone')) await disarm(job, place);
    throw error;
  }
}
