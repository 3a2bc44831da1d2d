// Calls into a frame's documents, and the barrier that keeps them off a document that is being left.

import * as host from './host.js';
import { GRACE_MS, NAVIGATION_MS, stillNavigating } from './job.js';
import { documentGone, Failure, ignore, Obstacle, unlessGone } from './problems.js';
import { SPARE_WORLD_NAME } from './tab.js';

/** @typedef {import('./frame.js').Frame} Frame */
/** @typedef {import('./frame.js').World} World */
/** @typedef {import('./job.js').Job} Job */

/** How long a navigation that a page asked for may take to start, before the page is asked again. */
const START_MS = 100;
const POLL_MS = 20;
const LOST_CONTEXT = /context|navigated|closed|detached|not attached|session with given id|no target|crashed|promise was collected/i;

const stillLoading = () => new Obstacle({ kind: 'gone', message: 'the page is still loading' });

/**
 * Evaluates in a world. It fails with an obstacle when the world ends first.
 * @param {World} world
 * @param {string} expression
 * @param {Record<string, unknown>} [options]
 * @returns {Promise<{result: any, exceptionDetails?: any}>}
 */
export function evaluate(world, expression, options) {
  return new Promise((resolve, reject) => {
    const fail = () => reject(documentGone());
    if (!world.alive) {
      fail();
      return;
    }
    world.calls.add(fail);
    void world.channel
      .send('Runtime.evaluate', { expression, uniqueContextId: world.uniqueId, awaitPromise: true, returnByValue: true, ...options })
      .then(resolve, (error) => reject(LOST_CONTEXT.test(error.message) ? documentGone() : error))
      .finally(() => world.calls.delete(fail));
  });
}

/**
 * Runs an operation of flowrun.js.
 * @param {Job} job
 * @param {World} world
 * @param {string} operation
 * @param {Record<string, any>} [call] With `waitMs` it is a look at the page, which a pending navigation does not prolong.
 * @returns {Promise<any>}
 */
export async function callPage(job, world, operation, call = {}) {
  job.requireLive();
  const { session, command } = job;
  const { tab } = world.channel;
  const trace = session.trace.length ? session.trace.splice(0) : undefined;
  const full = { waitMs: 0, lenient: command.lenient, testIdAttribute: session.testIdAttribute, trace, ...call };
  const reply = evaluate(world, `flowrun(${JSON.stringify(operation)},${JSON.stringify(full)})`);
  const { result, exceptionDetails } = await (call.waitMs === undefined
    ? job.answer(tab, reply)
    : job.answer(tab, reply, call.waitMs + GRACE_MS, Math.max(command.wait_ms, command.max_ms) - (performance.now() - job.began)));
  // A caller that took the frame's world as it was may have come before the scripts.
  if (exceptionDetails?.exception?.description?.includes('flowrun is not defined')) throw documentGone();
  if (exceptionDetails) throw new Failure(`flowrun.js failed: ${exceptionDetails.exception?.description ?? exceptionDetails.text}`);
  const { value, problem, selectorHasMatched } = result.value;
  job.selectorHasMatched ||= selectorHasMatched;
  if (problem) throw problem.fatal ? new Failure(problem) : new Obstacle(problem);
  return value;
}

/**
 * Gives a world page scripts that the manifest leaves out, so that other runs do not pay for them.
 * They share the scope of flowrun.js, and add to its OPERATIONS.
 * @param {Job} job
 * @param {World} world
 * @param {string[]} files
 */
export async function loadScripts(job, world, files) {
  for (const file of files) {
    if (!world.scripts.has(file)) world.scripts.set(file, loadScript(world, file));
    await job.answer(world.channel.tab, /** @type {Promise<unknown>} */ (world.scripts.get(file)));
  }
}

/**
 * @param {World} world
 * @param {string} file
 */
async function loadScript(world, file) {
  const { exceptionDetails } = await evaluate(world, `${await host.readScripts([file])}\n;0`);
  const error = exceptionDetails?.exception?.description ?? exceptionDetails?.text;
  // A document outlives a debugger that lets go of it.
  if (error && !error.includes('has already been declared')) throw new Failure(`${file} failed: ${error}`);
}

/**
 * Waits until no navigation of the frame is pending.
 * @param {Job} job
 * @param {Frame} frame
 * @param {number} ms
 */
export async function awaitCommit(job, frame, ms) {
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
  if (frame.tab.held && !(await job.until(() => !frame.tab.held || frame.tab.ended, Math.max(ms, START_MS)))) throw stillLoading();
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
    world.ready = (await job.answer(frame.tab, evaluate(world, 'typeof flowrun'))).result.value === 'function';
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
  const channel = frame.pageWorld?.channel;
  if (!channel) return;
  const source = await host.pageScriptSource();
  await job.answer(frame.tab, channel.send('Page.createIsolatedWorld', { frameId: frame.id, worldName: SPARE_WORLD_NAME }).catch(ignore));
  const world = frame.spareWorld;
  if (frame.world || !world) return;
  world.injected = evaluate(world, source);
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
