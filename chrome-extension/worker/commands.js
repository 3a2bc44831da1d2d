// Runs one command of the protocol and shapes its reply.

import { cookies, jarGet, jarSet } from './actions/cookies.js';
import { drag } from './actions/drag.js';
import { evidence, noteCommand } from './actions/evidence.js';
import { awaitDocument, awaitDownloads, condition, expect } from './actions/expect.js';
import { drain, flush } from './actions/flush.js';
import { blur, clipboard, focus, press, type } from './actions/keyboard.js';
import { stateLoad, stateSave } from './actions/login-state.js';
import { highlight, read, storage } from './actions/look.js';
import { back, forward, nav, reload } from './actions/navigate.js';
import { check, click, hover, mouse, tap } from './actions/pointer.js';
import { screenshot } from './actions/screenshot.js';
import { scroll } from './actions/scroll.js';
import { clock, emulate, evalCode, initScript, log, route } from './actions/script.js';
import { select } from './actions/select.js';
import { tabActivate, tabClose, tabList, tabOpen } from './actions/tabs.js';
import { TRACE_ACTIONS, watchForTrace } from './actions/trace.js';
import { upload } from './actions/upload.js';
import { STRESS_ACTIONS } from './actions/stress.js';
import { doubtArrival } from './arrival.js';
import { WholeLines } from './console.js';
import { RECORD_ACTIONS } from './record/actions.js';
import { Job } from './job.js';
import { LIVE_ACTIONS, placeBids } from './live/actions.js';
import { Failure } from './problems.js';
import { explainError } from './protocol-errors.js';
import { clearClipboard } from './reset.js';

const KEPT_TRACE_LINES = 50;

/** @type {Record<string, (job: Job) => Promise<unknown>>} */
const ACTIONS = {
  await_document: awaitDocument,
  await_downloads: awaitDownloads,
  back,
  blur,
  check,
  click,
  clipboard,
  clipboard_clear: clearClipboard,
  clock,
  condition,
  configure,
  cookies,
  drag,
  drain,
  emulate,
  eval: evalCode,
  evidence,
  expect,
  flush,
  focus,
  forward,
  highlight,
  hover,
  init_script: initScript,
  jar_get: jarGet,
  jar_set: jarSet,
  log,
  mouse,
  nav,
  press,
  read,
  reload,
  route,
  screenshot,
  scroll,
  select,
  state_load: stateLoad,
  state_save: stateSave,
  storage,
  tab_activate: tabActivate,
  tab_close: tabClose,
  tab_list: tabList,
  tab_open: tabOpen,
  tap,
  type,
  upload,
  ...LIVE_ACTIONS,
  ...RECORD_ACTIONS,
  ...STRESS_ACTIONS,
  ...TRACE_ACTIONS,
};

/** @param {Job} job */
async function configure({ session, args }) {
  session.testIdAttribute = args.testid_attribute || 'data-testid';
  session.activity.faultKinds = args.faults ?? [];
  if (args.console || session.activity.faultKinds.includes('console_error')) await session.addOn(WholeLines).start();
  if (args.trace) await watchForTrace(session);
  if (args.requests || session.activity.faultKinds.some((kind) => kind === 'http_5xx' || kind === 'request_failed')) await session.requests.enable();
}

/**
 * @param {import('./session.js').Session} session
 * @param {Command} command
 * @param {AbortSignal} signal
 */
export async function runCommand(session, command, signal) {
  const job = new Job(session, command, signal);
  const { activity } = session;
  activity.dialogAnswer = command.dialog;
  if (command.trace) session.trace = [...session.trace, ...command.trace].slice(-KEPT_TRACE_LINES);
  session.job = job;
  if (command.begins) session.openWindow();
  let data;
  let failure;
  try {
    if (!Object.hasOwn(ACTIONS, command.action)) throw new Failure(`unknown action ${command.action}`);
    placeBids(job);
    data = await ACTIONS[command.action](job);
    await doubtArrival(job);
  } catch (error) {
    // The browser fails a closing tab's calls before it is known to have closed.
    await session.current?.reattaching;
    const ended = session.current?.ended;
    failure = error instanceof Failure ? error.problem : ended ? { message: ended } : explainError(command.action, /** @type {Error} */ (error));
  }
  if (session.job === job) session.job = undefined;
  noteCommand(job, failure);
  const warnings = Array.from(activity.warnings);
  activity.warnings.clear();
  const { doubts, password } = job;
  return { data, failure, warnings, doubts, password, url: session.current?.main.url ?? '', faults: activity.takeFaults(), window: session.window.number };
}
