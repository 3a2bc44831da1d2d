// The commands that inspect a page.

import { callPage, loadScripts } from '../page-calls.js';
import { Failure } from '../problems.js';
import { withTarget } from '../targets.js';
import { count } from './args.js';
import { placeBids } from './bids.js';
import { netlog, plog, watch } from './logs.js';
import { snapshot } from './snapshot.js';

export { placeBids };

/** @typedef {import('../job.js').Job} Job */

const FACTS = ['page/live/facts.js'];
const CONDENSE = [...FACTS, 'page/live/redact.js', 'page/live/condense.js'];

/** @type {Record<string, (job: Job) => Promise<unknown>>} */
export const LIVE_ACTIONS = { dom, lasting, netlog, ping, plog, snapshot, undo, watch };

/** @param {Job} job */
async function ping(job) {
  const facts = job.tab.blank
    ? { url: 'about:blank', title: '', viewport: job.session.environment.effective().viewport }
    : await withTarget(job, async ({ world }) => {
      await loadScripts(job, world, FACTS);
      return callPage(job, world, 'pageFacts');
    }, { locator: {} });
  return { pong: true, ...facts, eval_mode: 'debugger' };
}

/** @param {Job} job */
function dom(job) {
  const { args, command } = job;
  const options = {
    depth: count(args, 'depth', 8, 200),
    maxNodes: count(args, 'maxNodes', 1500),
    maxChars: count(args, 'maxChars', 60000),
    collapse: count(args, 'collapse', 3),
    redact: args.redact !== false,
  };
  if (args.bid !== undefined) command.target = { ...command.target, bid: count(args, 'bid', 0) };
  else if (args.selector !== undefined) command.target = { ...command.target, selector: String(args.selector) };
  else if (Object.keys(command.target ?? {}).every((key) => key === 'frame')) command.target = { ...command.target, selector: 'body' };
  if (args.bid !== undefined) placeBids(job);
  return withTarget(job, async ({ world }, call) => {
    await loadScripts(job, world, CONDENSE);
    return callPage(job, world, 'condenseTarget', { ...call, ...options });
  });
}

/** @param {Job} job */
function lasting(job) {
  if (!job.command.target) throw new Failure('lasting needs a target');
  return withTarget(job, async ({ world, outer }, call) => {
    for (const each of [world, ...outer]) await loadScripts(job, each, FACTS);
    const { locator, password } = await callPage(job, world, 'lastingTarget', call);
    const frame = await Promise.all(outer.map((each) => callPage(job, each, 'lastingFrame')));
    return { locator: frame.length ? { ...locator, frame } : locator, password };
  });
}

/**
 * The network stays watched, for netlog.
 * @param {Job} job
 */
async function undo(job) {
  const { environment, current } = job.session;
  if (environment.clockMs !== undefined) job.warn('the page keeps the clock that was set until it is loaded again');
  if (current && !current.ended) await job.answer(current, job.session.undoOverrides());
}
