// Runs one command of the protocol and shapes its reply.

import * as cookies from './actions/cookies.js';
import * as drag from './actions/drag.js';
import * as effects from './actions/effects.js';
import * as expect from './actions/expect.js';
import * as flush from './actions/flush.js';
import * as inspect from './actions/inspect.js';
import * as keyboard from './actions/keyboard.js';
import * as loginState from './actions/login-state.js';
import * as logs from './actions/logs.js';
import * as look from './actions/look.js';
import * as navigate from './actions/navigate.js';
import * as pin from './actions/pin.js';
import * as pointer from './actions/pointer.js';
import * as query from './actions/query.js';
import * as record from './actions/record.js';
import * as run from './actions/run.js';
import * as screenshot from './actions/screenshot.js';
import * as script from './actions/script.js';
import * as scroll from './actions/scroll.js';
import * as select from './actions/select.js';
import * as snapshot from './actions/snapshot.js';
import * as tabs from './actions/tabs.js';
import * as upload from './actions/upload.js';
import { doubtArrival } from './arrival.js';
import { requireCapabilities } from './capabilities.js';
import { noteCommand } from './evidence.js';
import { Job } from './job.js';
import { placeBids } from './live/bids.js';
import { Failure } from './problems.js';

const KEPT_TRACE_LINES = 50;

/** @type {Handlers} Every export of actions/ is the handler of the action that it is named after. */
const HANDLERS = {
  ...cookies, ...drag, ...effects, ...expect, ...flush, ...inspect, ...keyboard, ...loginState, ...logs, ...look, ...navigate,
  ...pin, ...pointer, ...query, ...record, ...run, ...screenshot, ...script, ...scroll, ...select, ...snapshot, ...tabs, ...upload,
};

/**
 * @param {Session} session
 * @param {Command} command
 * @param {AbortSignal} signal
 */
export async function runCommand(session, command, signal) {
  const job = new Job(session, command, signal);
  const { activity } = session;
  // These stand between an agent's calls, whose answer holds for a dialog that opens late.
  if (!command.action.startsWith('effects')) activity.dialogAnswer = command.dialog;
  if (command.trace) session.trace = [...session.trace, ...command.trace].slice(-KEPT_TRACE_LINES);
  session.job = job;
  if (command.begins) session.openWindow();
  let data;
  let failure;
  try {
    const name = command.action.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
    if (!Object.hasOwn(HANDLERS, name)) throw new Failure(`unknown action ${command.action}`);
    requireCapabilities(job);
    placeBids(job);
    data = await Reflect.get(HANDLERS, name)(job);
    await doubtArrival(job);
  } catch (error) {
    // The browser fails a closing tab's calls before it is known to have closed.
    await session.current?.driver.reconnecting();
    const ended = session.current?.ended;
    failure = error instanceof Failure ? error.problem : ended ? { message: ended } : explainError(job, /** @type {Error} */ (error));
  }
  if (session.job === job) session.job = undefined;
  noteCommand(job, failure);
  const warnings = Array.from(activity.warnings);
  activity.warnings.clear();
  const { doubts, password } = job;
  return { data, failure, warnings, doubts, password, url: session.current?.main.url ?? '', faults: activity.takeFaults(), window: session.window.number };
}

/**
 * @param {Job} job
 * @param {Error} error Not a Failure: the browser's, or a fault of the worker.
 * @returns {Problem}
 */
function explainError({ session, command: { action } }, { name, message }) {
  if (name !== 'Error') return { message: `flowctl itself failed in ${action}: ${name}: ${message}` };
  return { message: session.current?.driver.explain(message) ?? `the browser refused what ${action} asked of it`, details: [`the browser said: ${message}`] };
}
