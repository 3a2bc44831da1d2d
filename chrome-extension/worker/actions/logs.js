// netlog and plog.

import { redaction } from '../../page/live/redact.js';
import { choices, count, query } from '../live/args.js';
import { curlOf, detailsOf, redactCall, summaryOf } from '../live/calls.js';
import { Recorder } from '../live/recorder.js';
import { Failure, quote, shorten } from '../problems.js';
import { flush } from './flush.js';
import { watch } from './run.js';

const KINDS = ['console', 'exception', 'rejection', 'resource', 'csp'];
const LEVELS = ['debug', 'log', 'info', 'warn', 'error'];
const NETLOG_OPS = ['list', 'get', 'curl', 'clear'];
const LONGEST_WAIT_MS = 20000;
const POLL_MS = 50;

/**
 * The recorder, once it has heard all that the page has done so far.
 * @param {Job} job
 */
async function caughtUp(job) {
  const { session, tab } = job;
  if (!session.addOns.has(Recorder) && !tab.blank) job.warn('this page was not being watched, so its logs and API calls start now');
  await watch(job);
  await flush(job);
  return session.addOn(Recorder);
}

/** @param {Job<'netlog'>} job */
export async function netlog(job) {
  const { args, tab } = job;
  const op = args.op ?? 'list';
  if (!NETLOG_OPS.includes(op)) throw new Failure(`op takes ${NETLOG_OPS.join(', ')}, not ${quote(op)}`);
  const recorder = await caughtUp(job);
  const { calls } = await job.answer(tab, recorder.read(tab));
  if (op === 'clear') {
    await job.answer(tab, recorder.clear(tab, 'calls'));
    return { cleared: calls.length };
  }
  const holdsQuery = query(args);
  const matches = calls.filter(({ method, url, status }) => holdsQuery(`${method} ${url} ${status ?? ''}`));
  const redact = args.redact !== false;
  if (op === 'list') {
    const items = last(matches, count(args, 'limit', 50)).map((call) => summaryOf(redact ? { ...call, url: redaction.secrets(call.url) } : call));
    return { total: matches.length, items };
  }
  if (args.id === undefined && args.q === undefined) throw new Failure(`op: ${op} needs the id of a call, or q for the latest that matches`);
  const call = args.id === undefined ? matches.at(-1) : calls.find(({ id }) => id === count(args, 'id', 0));
  if (!call) throw new Failure(`no API call since the page loaded ${args.id === undefined ? `matches ${quote(args.q)}` : `has the id ${args.id}`}`);
  await job.answer(tab, recorder.loadBodies(call));
  const shown = redact ? redactCall(call) : call;
  if (op === 'get') return detailsOf(shown, count(args, 'max', 4000));
  if (call.requestNote) job.warn(`the line lacks some of the request's body: ${call.requestNote}`);
  return { id: call.id, curl: curlOf(shown) };
}

/** @param {Job<'plog'>} job */
export async function plog(job) {
  const { args, tab } = job;
  const [kinds, levels, holdsQuery] = [choices(args, 'kinds', KINDS), choices(args, 'levels', LEVELS), query(args)];
  const [since, limit, textMax] = [count(args, 'since', 0), count(args, 'limit', 50), count(args, 'text_max', 600)];
  const deadline = performance.now() + count(args, 'wait_ms', 0, LONGEST_WAIT_MS);
  const recorder = await caughtUp(job);
  let journal = await job.answer(tab, recorder.read(tab));
  const doc = args.doc || journal.doc;
  // A step's line quotes what the step looks for, so it must not pass for the page's.
  const wantsTrace = String(args.q).includes('[flow:');
  /** @param {number} cursor One that is ahead of the journal came from another tab. */
  const after = (cursor) => [...(args.earlier ? journal.earlier : []), ...journal.logs].filter(({ seq, kind, level, text, at, trace }) => seq > (journal.doc === doc || (args.earlier && cursor <= journal.cursor) ? cursor : 0)
    && (!trace || wantsTrace) && kinds.includes(kind) && levels.includes(level) && holdsQuery(`${text} ${at ?? ''}`));

  // With no cursor, an error is new if it comes after this command.
  const seen = args.since === undefined ? journal.cursor : since;
  const awaited = () => after(seen).some(({ level }) => level === 'error' || !levels.includes('error'));
  while (!awaited() && performance.now() < deadline) {
    await job.pause(Math.min(POLL_MS, deadline - performance.now()));
    journal = await job.answer(job.tab, recorder.read(tab));
  }

  const matches = after(since);
  /** @type {Record<string, number>} */
  const counts = {};
  for (const { level } of matches) counts[level] = (counts[level] ?? 0) + 1;
  const [mask, maskPlace] = args.redact === false ? [String, String] : [redaction.personal, redaction.secrets];
  const items = last(matches, limit).map((entry) => ({
    ...entry,
    trace: undefined,
    text: textMax ? shorten(mask(entry.text), textMax) : undefined,
    page: entry.page && shorten(maskPlace(entry.page), 300),
    at: entry.at && shorten(maskPlace(entry.at), 300),
    stack: entry.stack?.map((line) => shorten(maskPlace(line), 300)),
  }));
  const result = { doc: journal.doc, cursor: journal.cursor, navigated: journal.doc !== doc, counts, items, omitted: matches.length - items.length || undefined };
  if (args.clear || args.op === 'clear') await job.answer(tab, recorder.clear(tab, 'logs'));
  return result;
}

/**
 * @template T
 * @param {T[]} list
 * @param {number} limit
 */
function last(list, limit) {
  return list.slice(Math.max(0, list.length - limit));
}
