// What the runner asks for around a flow's steps, and release.

import { gatherEvidence } from '../evidence.js';
import { CAPABILITIES } from '../generated.js';
import { Recorder } from '../live/recorder.js';
import { settle } from '../page-calls.js';
import { Failure, quote } from '../problems.js';
import { RequestHistory } from '../request-history.js';
import { Stress } from '../stress.js';
import { Tracer } from '../trace/tracer.js';

/** Of the commands that this extension understands: wire.Revision. */
const REVISION = 2;

/** @param {Job<'configure'>} job */
export async function configure({ session, args: { testid_attribute: attribute, faults = [], console, requests, trace, history } }) {
  session.testIdAttribute = attribute || 'data-testid';
  session.activity.faultKinds = faults;
  if (console || faults.includes('console_error')) await session.ensure('wholeLines', true);
  if (history) session.addOn(RequestHistory);
  if (trace) await session.addOn(Tracer).start();
  if (requests || faults.some((kind) => kind === 'http_5xx' || kind === 'request_failed')) await session.requests.enable();
  const { capabilities = CAPABILITIES, missing } = session.current?.driver ?? {};
  return { revision: REVISION, lacks: CAPABILITIES.filter((each) => !capabilities.includes(each)), missing };
}

/** @param {Job<'watch'>} job */
export async function watch(job) {
  await job.answer(job.tab, job.session.addOn(Recorder).start());
}

/**
 * The network stays watched, for netlog.
 * @param {Job<'undo'>} job
 */
export async function undo(job) {
  const { environment, current } = job.session;
  if (environment.clockMs !== undefined) job.warn('the page keeps the clock that was set until it is loaded again');
  if (current && !current.ended) await job.answer(current, job.session.undoOverrides());
}

/** @param {Job<'release'>} job */
export async function release(job) {
  const { session, args: { gate: name }, command: { wait_ms: waitMs } } = job;
  const { gates } = session.routes;
  const gate = gates.byName.get(name);
  if (!gate) throw new Failure({ message: `no route has the gate ${quote(name)}`, details: Array.from(gates.byName.keys(), (each) => `there is the gate ${quote(each)}`) });
  if (!(await job.until(() => gate.reached || gate.isOpen, waitMs))) {
    job.doubts.push({ code: 'empty_value', text: `no request reached the gate ${quote(name)} within ${waitMs} ms, so nothing was kept back; check the url of its route` });
  }
  job.beginInput();
  // Their replies are this step's doing, so its checks see them.
  for (const exchange of gates.open(name).flatMap((id) => session.requests.open.get(id) ?? [])) session.window.requests.add(exchange, exchange.url.length);
  if (!job.tab.blank) await settle(job, job.tab.main);
}

/** @param {Job<'abandon_gates'>} job */
export async function abandonGates({ session }) {
  await session.routes.abandon();
}

/** @param {Job<'stress'>} job */
export async function stress({ session, args }) {
  await session.addOn(Stress).start(args);
}

/** @param {Job<'clipboard_clear'>} job */
export async function clipboardClear(job) {
  await job.drive((driver) => driver.clearClipboard());
}

/** @param {Job<'evidence'>} job */
export function evidence(job) {
  return gatherEvidence(job);
}

/** @param {Job<'trace_mark'>} job */
export function traceMark(job) {
  return job.session.addOn(Tracer).mark(job);
}

/** @param {Job<'trace_take'>} job */
export function traceTake(job) {
  return job.session.addOn(Tracer).take(job);
}
