// Calls into a frame's documents, and the barrier that keeps them off a document that is being left.

import { GRACE_MS, NAVIGATION_MS, stillNavigating } from './job.js';
import { documentGone, Failure, ignore, Obstacle, unlessGone } from './problems.js';

/** How long a navigation that a page asked for may take to start, before the page is asked again. */
const START_MS = 100;
const POLL_MS = 20;

const stillLoading = () => new Obstacle({ kind: 'gone', message: 'the page is still loading' });

/**
 * Runs an operation of flowrun.js.
 * @param {Job} job
 * @param {World} world
 * @param {string} operation
 * @param {Record<string, any>} [call] With `waitMs` it is a look at the page, which a pending navigation does not prolong.
 * @param {number} [workMs] How long the operation may be busy, beyond its wait.
 * @returns {Promise<any>}
 */
export async function callPage(job, world, operation, call = {}, workMs = 0) {
  job.requireLive();
  const { session, command } = job;
  const { tab } = world.frame;
  const trace = session.trace.length ? session.trace.splice(0) : undefined;
  const rider = session.tracer?.riderFor(job, world, operation, call);
  const reply = tab.driver.call(world, operation, { waitMs: 0, lenient: command.lenient, testIdAttribute: session.testIdAttribute, trace, capture: rider?.call, ...call });
  if (rider) reply.then(({ captured }) => captured && rider.take(captured), ignore);
  const { value, problem, selectorHasMatched = false } = await (call.waitMs === undefined
    ? job.answer(tab, reply)
    : job.answer(tab, reply, call.waitMs + workMs + GRACE_MS, Math.max(command.wait_ms, command.max_ms) - (performance.now() - job.began)));
  job.selectorHasMatched ||= selectorHasMatched;
  if (problem) throw problem.fatal ? new Failure(problem) : new Obstacle(problem);
  return value;
}

/**
 * Gives a world a page script that the manifest leaves out, so that other runs do not pay for it.
 * @param {Job} job
 * @param {World} world
 * @param {string} file
 */
export async function loadScript(job, world, file) {
  await job.answer(world.frame.tab, world.load(file));
}

/**
 * Waits until no navigation of the frame is pending.
 * @param {Job} job
 * @param {Frame} frame
 * @param {number} ms
 */
async function awaitCommit(job, frame, ms) {
  const deadline = performance.now() + ms;
  for (let asked = frame.pending; asked && !asked.started; asked = frame.pending) {
    const moved = () => frame.pending !== asked;
    if (await job.until(moved, START_MS)) continue;
    // The page may have been too busy to start it. Once it has answered, it has had its chance.
    if (frame.world) await callPage(job, frame.world, 'settle').catch(unlessGone);
    if (!(await job.until(moved, START_MS))) frame.pending = undefined;
    if (performance.now() > deadline) break;
  }
  if (!(await job.until(() => !frame.pending?.started || frame.tab.ended, deadline - performance.now()))) throw new Obstacle(stillNavigating(frame));
}

/**
 * The world of flowrun.js in the frame's current document, once no other is on its way.
 * @param {Job} job
 * @param {Frame} frame
 * @param {number} ms
 * @returns {Promise<World>}
 */
export async function worldOf(job, frame, ms) {
  if (frame.pending) await awaitCommit(job, frame, ms);
  if (frame.tab.paused && !(await job.until(() => !frame.tab.paused || frame.tab.ended, Math.max(ms, START_MS)))) throw stillLoading();
  if (!frame.world) {
    const arrivesByItself = () => !frame.parsed && /^(https?|file):/.test(frame.url) && !frame.unreachable;
    const known = await job.until(() => frame.world || frame.tab.ended || (frame.pageWorld && !arrivesByItself()), Math.max(ms, START_MS));
    if (!known) throw stillLoading();
    if (!frame.world) await inject(job, frame);
  }
  const { world } = frame;
  if (!world) throw documentGone();
  if (world.injected) await job.answer(frame.tab, world.injected);
  else if (!world.ready && !frame.parsed) await awaitScripts(job, frame, world, ms);
  return world;
}

/**
 * A world may begin with its document, but content scripts run only once that has an element.
 * @param {Job} job
 * @param {Frame} frame
 * @param {World} world
 * @param {number} ms
 */
async function awaitScripts(job, frame, world, ms) {
  const deadline = performance.now() + Math.max(ms, START_MS);
  while (!frame.parsed && !world.ready) {
    world.ready = await job.answer(frame.tab, world.driver.hasEngine(world));
    if (!world.ready && performance.now() > deadline) throw stillLoading();
    await job.until(() => world.ready || frame.parsed, POLL_MS);
  }
}

/**
 * Brings the page scripts to a document that no content script reaches, such as an error page.
 * @param {Job} job
 * @param {Frame} frame
 */
async function inject(job, frame) {
  if (!frame.pageWorld) return;
  await job.answer(frame.tab, frame.tab.driver.createWorld(frame.pageWorld).catch(ignore));
  const world = frame.spareWorld;
  if (frame.world || !world) return;
  world.injected = world.load('flowrun.js');
  frame.world = world;
}

/**
 * After input: lets the navigations that it began commit.
 * @param {Job} job
 * @param {Frame[]} frames From the top down.
 */
export async function awaitCommits(job, frames) {
  for (const frame of frames) {
    // As a failure, not an obstacle: the input must not be sent again.
    if (frame.pending) await awaitCommit(job, frame, NAVIGATION_MS).catch((error) => Promise.reject(new Failure(error.problem ?? error.message)));
  }
}

/**
 * After input that has no target: lets what it set off begin, and its navigation commit.
 * @param {Job} job
 * @param {Frame} frame
 */
export async function settle(job, frame) {
  if (frame.world) await callPage(job, frame.world, 'settle').catch(unlessGone);
  await awaitCommits(job, [frame.tab.main, frame]);
}
