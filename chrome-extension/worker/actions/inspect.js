// ping, dom and lasting.

import { count } from '../live/args.js';
import { placeBids } from '../live/bids.js';
import { callPage, loadScript } from '../page-calls.js';
import { Failure } from '../problems.js';
import { withTarget } from '../targets.js';

/** @param {Job<'ping'>} job */
export async function ping(job) {
  const facts = job.tab.blank
    ? { url: 'about:blank', title: '', viewport: job.session.environment.effective().viewport }
    : await withTarget(job, async ({ world }) => {
      await loadScript(job, world, 'page/live/facts.js');
      return callPage(job, world, 'pageFacts');
    }, { locator: {} });
  return { pong: true, ...facts, eval_mode: 'debugger' };
}

/** @param {Job<'dom'>} job */
export function dom(job) {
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
    await loadScript(job, world, 'page/live/condense.js');
    return callPage(job, world, 'condenseTarget', { ...call, ...options });
  });
}

/** @param {Job<'lasting'>} job */
export function lasting(job) {
  if (!job.command.target) throw new Failure('lasting needs a target');
  return withTarget(job, async ({ world, outer }, call) => {
    for (const each of [world, ...outer]) await loadScript(job, each, 'page/live/lasting.js');
    const { locator, password } = await callPage(job, world, 'lastingTarget', call);
    const frame = await Promise.all(outer.map((each) => callPage(job, each, 'lastingFrame')));
    return { locator: frame.length ? { ...locator, frame } : locator, password };
  });
}
