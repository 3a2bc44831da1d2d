// eval, init_script, clock, emulate, route and log.

import { scriptedBlank } from '../blank-page.js';
import { clockScript } from '../environment.js';
import { handOver, notHandedOver } from '../handover.js';
import { TIMED_OUT } from '../job.js';
import { callPage, settle, worldOf } from '../page-calls.js';
import { Failure, isGone, quote, unlessGone } from '../problems.js';
import { withTarget } from '../targets.js';
import { runUserCode } from '../user-code.js';

const CLOCK_MS = 30000;

/** @param {Job<'eval'>} job */
async function evalCode(job) {
  const hasElement = Object.keys(job.command.target ?? {}).some((key) => key !== 'frame');
  const { frame, value } = await withTarget(job, async (place, call) => {
    const given = hasElement ? { as: 'el', from: `${await handOver(job, place, call)}?.[0]` } : undefined;
    const outcome = await runCode(job, place.frame, given);
    if (outcome.absent) throw notHandedOver();
    return { frame: place.frame, value: outcome.value };
  });
  await settle(job, frame);
  return value ?? null;
}

/**
 * It throws no obstacle, since code that may have run must not run again.
 * @param {Job<'eval'>} job
 * @param {Frame} frame
 * @param {{as: string, from: string}} [given]
 */
async function runCode(job, frame, given) {
  job.requireLive();
  await job.aboutToAct();
  job.beginInput();
  const key = 'code';
  const outcome = await job.race(runUserCode(frame, job.args.code, job.command.vars, given), job.command.max_ms).catch((error) => {
    if (isGone(error)) throw new Failure({ message: frame.tab.ended || 'the page navigated before the code finished', key });
    throw error instanceof Failure ? new Failure({ ...error.problem, key }) : error;
  });
  if (outcome === TIMED_OUT) throw new Failure({ message: `the code did not finish within ${job.command.max_ms} ms`, key });
  if (outcome.thrown !== undefined) throw new Failure({ message: `the code threw ${outcome.thrown}`, details: outcome.details, key });
  return outcome;
}

export { evalCode as eval };

/** @param {Job<'init_script'>} job */
export async function initScript(job) {
  await job.answer(job.tab, job.session.environment.addInitScript(job.args.code));
}

/** @param {Job<'clock'>} job */
export async function clock(job) {
  const { set_ms: setMs, advance_ms: advanceMs } = job.args;
  const { environment } = job.session;
  const worlds = () => [...job.session.pageWorlds(), ...scriptedBlank(job.tab)];
  /** @param {string} expression */
  const inEveryDocument = (expression) => job.answer(job.tab, Promise.all(worlds().map((world) => world.driver.evaluate(world, expression).catch(unlessGone))), CLOCK_MS);
  const now = setMs ?? environment.clockMs;
  if (now === undefined) {
    throw new Failure('the clock is not set: set it before the page starts the timers that are to be advanced');
  }
  // A timer may navigate, and the next document must start at the new time.
  await job.answer(job.tab, environment.setClock(now + (advanceMs ?? 0)));
  if (setMs !== undefined) await inEveryDocument(clockScript(setMs));
  if (!advanceMs) return;
  const results = await inEveryDocument(`globalThis[Symbol.for('flowctl.clock')]?.advance(${advanceMs})`);
  const thrown = results.find((result) => result?.thrown)?.thrown;
  if (thrown) throw new Failure(thrown.split('\n')[0]);
  await settle(job, job.tab.main);
}

/** @param {Job<'emulate'>} job */
export async function emulate(job) {
  const { http_auth: credentials, ...settings } = job.args;
  const { tab, session } = job;
  await job.answer(tab, Promise.all([session.environment.emulate(settings), credentials && session.routes.authenticate(credentials)]));
  // Resize and media events fire with the next frame.
  if (!tab.blank && tab.main.world) await callPage(job, tab.main.world, 'nextFrame').catch(unlessGone);
}

/** @param {Job<'route'>} job */
export async function route(job) {
  const { routes } = job.session;
  const { remove, url } = job.args;
  if (!remove) await job.answer(job.tab, routes.add(job.args));
  else if (!(await job.answer(job.tab, routes.remove((each) => each.url === url)))) job.warn(`no route has the url ${quote(url)}`);
}

/** @param {Job<'log'>} job */
export async function log(job) {
  const { text, level = 'log' } = job.args;
  if (job.tab.blank) return;
  await job.retry(job.command.wait_ms, async ({ waitMs }) => callPage(job, await worldOf(job, job.tab.main, waitMs), 'log', { text, level }));
}
