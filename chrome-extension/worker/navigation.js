// Takes a tab to an address, and waits for its arrival.

import { NAVIGATION_MS, TIMED_OUT } from './job.js';
import { explainNetError } from './net-errors.js';
import { callPage, worldOf } from './page-calls.js';
import { Failure, ignore } from './problems.js';

const ERROR_PAGE_MS = 1000;
/** How long the browser may take to tell of the navigation that cancelled another. */
const RIVAL_MS = 100;

/** With these the browser shows its own page, but the server did answer. */
const ANSWERED = new Set(['net::ERR_HTTP_RESPONSE_CODE_FAILURE', 'net::ERR_INVALID_AUTH_CREDENTIALS']);

/** @type {Record<string, 'parsed' | 'loaded' | 'idle' | undefined>} */
const MILESTONES = { commit: undefined, dom: 'parsed', load: 'loaded', idle: 'idle' };

/**
 * The first half of a nav that goes through the browser's pipe. The nav command follows, with the answer in `args.navigated`.
 * @param {Session} session
 * @param {Command} command
 */
export async function prepareDeparture(session, command) {
  const tab = session.current;
  await tab?.prepared;
  session.activity.dialogAnswer = command.dialog;
  if (command.begins) session.openWindow();
  return tab && { targetId: tab.driver.id, departure: { moves: tab.moves, refusals: tab.refusals, began: performance.now() } };
}

/**
 * @param {Job<NavArgs>} job
 * @param {Tab} tab
 * @param {string} url
 */
export function openUrl(job, tab, url) {
  // A page that stays may answer its new fragment by going somewhere.
  const stays = url.includes('#') && URL.parse(url)?.href.split('#')[0] === tab.main.url.split('#')[0];
  return stays ? navigate(job, tab, url, ignore) : whileLeaving(job, tab, (keepStill) => navigate(job, tab, url, keepStill));
}

/**
 * Keeps the page that is being left from going somewhere else first. Its answers are not waited for, as it may be frozen.
 * @template T
 * @param {Job<NavArgs>} job
 * @param {Tab} tab
 * @param {(keepStill: () => void) => Promise<T>} leave `keepStill` does the same for a page that has come since.
 */
export async function whileLeaving(job, tab, leave) {
  /** @type {World | undefined} */
  let leaving;
  const keepStill = () => {
    leaving = tab.blank ? undefined : tab.main.world;
    leaving?.call('stayPut', { ms: job.command.max_ms }).catch(ignore);
  };
  if (!job.args.departure) keepStill();
  try {
    return await leave(keepStill);
  } finally {
    if (leaving?.alive) leaving.call('mayLeave').catch(ignore);
  }
}

/**
 * Asks again if the page cancels the navigation with one of its own, which a frame or its history still can.
 * @param {Job} job
 * @param {Tab} tab
 * @param {string} url
 * @param {number} deadline
 * @param {() => void} keepStill
 */
async function requestPage(job, tab, url, deadline, keepStill) {
  for (;;) {
    const { starts, refusals, interruptions } = tab;
    const result = await job.race(tab.driver.navigate(url), deadline - performance.now()).catch(async (error) => {
      if (error instanceof Failure || !(await job.until(() => tab.ended || tab.interruptions > interruptions, RIVAL_MS))) throw error;
      await tab.driver.reconnecting();
      throw new Failure(tab.ended || { message: `could not open ${url}`, details: ['it leads to an address for another app, or to a page that the browser closes to extensions'] });
    });
    const aborted = result !== TIMED_OUT && result.error === 'net::ERR_ABORTED' && !result.isDownload && tab.refusals === refusals;
    if (!aborted || !(await job.until(() => tab.starts > starts + 1, RIVAL_MS))) return result;
    if (performance.now() > deadline) throw abandon(job, tab, `${tab.main.url} keeps navigating, and could not be left`);
    keepStill();
  }
}

/**
 * @param {Job<NavArgs>} job
 * @param {Tab} tab
 * @param {string} url
 * @param {() => void} keepStill
 */
async function navigate(job, tab, url, keepStill) {
  const { main } = tab;
  const { navigated, departure } = job.args;
  const deadline = (departure?.began ?? performance.now()) + job.command.max_ms;
  // A renderer that is slow to start would commit unheard.
  if (tab.prepared) await job.race(tab.prepared, job.command.max_ms);
  job.requireLive();
  const { moves, refusals } = departure ?? tab;
  const result = departure ? navigated ?? TIMED_OUT : await requestPage(job, tab, url, deadline, keepStill);
  if (result === TIMED_OUT) throw abandon(job, tab, `${url} did not answer`);
  const { error: errorText, documentId, isDownload } = result;
  if (isDownload) {
    const status = (main.answer?.documentId === documentId && main.answer?.status) || 200;
    if (status >= 400) job.warn(`${url} answered ${status}`);
    return { url: main.url, status };
  }
  if (errorText === 'net::ERR_ABORTED' && tab.refusals > refusals) return { url: main.url, status: 0 };
  if (errorText && !ANSWERED.has(errorText)) {
    if (errorText !== 'net::ERR_ABORTED') await awaitErrorPage(job, main, documentId ?? '');
    throw new Failure({ message: `could not open ${url}: ${errorText}`, details: [explainNetError(errorText)] });
  }
  tab.blank = false;
  // A page that goes on from one document to the next pushes this one out of the frame's list.
  let committed = false;
  await awaitArrival(job, tab, () => (committed ||= documentId ? main.documents.includes(documentId) : tab.moves > moves), deadline);
  return report(job, tab, errorText);
}

/**
 * The next step must meet the browser's error page, not the page before it.
 * @param {Job} job
 * @param {Frame} frame
 * @param {string} documentId
 */
async function awaitErrorPage(job, frame, documentId) {
  const shown = () => frame.documents.includes(documentId);
  if (!(await job.until(shown, ERROR_PAGE_MS))) await job.until(() => shown() || !frame.pending || frame.tab.ended, NAVIGATION_MS);
}

/**
 * @param {Job<NavArgs>} job
 * @param {Tab} tab
 * @param {() => boolean} committed
 * @param {number} deadline
 */
export async function awaitArrival(job, tab, committed, deadline) {
  const { main, moves } = tab;
  const until = job.args.wait_until ?? 'load';
  const milestone = MILESTONES[until];
  if (until === 'idle') tab.driver.watchIdle(true).catch(ignore);
  try {
    const arrived = () => tab.ended || (committed() && (!milestone || (main[milestone] && !main.pending?.started)));
    if (!(await job.until(arrived, deadline - performance.now()))) {
      if (committed() && main.pending && tab.moves - moves > 2) throw abandon(job, tab, `${main.url} keeps navigating, and did not settle`);
      if (!committed() && !main.pending) throw abandon(job, tab, 'the page held the browser back, and was not left');
      const what = until === 'idle' ? 'did not stop making requests' : 'did not finish loading';
      throw abandon(job, tab, committed() ? `${main.url} ${what}` : `${main.pending?.url} did not answer`);
    }
  } finally {
    if (until === 'idle') tab.driver.watchIdle(false).catch(ignore);
  }
  if (tab.ended === 'the tab crashed') throw new Failure(tab.ended);
}

/**
 * @param {Job} job
 * @param {Tab} tab
 * @param {string} what
 */
function abandon(job, tab, what) {
  tab.stopLoading().catch(ignore);
  return new Failure(`${what} within ${job.command.max_ms} ms`);
}

/**
 * @param {Job} job
 * @param {Tab} tab
 * @param {string} [errorText] What the browser said of the answer.
 */
export async function report(job, tab, errorText) {
  const { main } = tab;
  const heard = main.answer?.documentId === main.documentId && !main.unreachable ? main.answer?.status : undefined;
  const read = async () => callPage(job, await worldOf(job, main, 0), 'status', { waitMs: 0 });
  let status = heard && heard !== 304 ? heard : await read().catch((error) => {
    if (tab.frozen) throw error;
    return 0;
  });
  if (errorText === 'net::ERR_INVALID_AUTH_CREDENTIALS') status ||= 401;
  if (main.unreachable && !errorText && status < 400) throw new Failure(`could not open ${main.url}`);
  if (status >= 500) main.answer ??= { documentId: main.documentId, status, mocked: false };
  if (status < 500 ? status >= 400 || errorText : main.answer?.mocked) job.warn(`${main.url} answered ${status || 'with an HTTP error'}`);
  return { url: main.url, status };
}
