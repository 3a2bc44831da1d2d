// nav, back, forward and reload.

import { NAVIGATION_MS, TIMED_OUT } from '../job.js';
import { explainNetError } from '../net-errors.js';
import { callPage, evaluate, worldOf } from '../page-calls.js';
import { Failure, ignore } from '../problems.js';

/** @typedef {import('../job.js').Job} Job */
/** @typedef {import('../tab.js').Tab} Tab */

const HISTORY_MS = 2000;
const ERROR_PAGE_MS = 1000;
/** How long the browser may take to tell of the navigation that cancelled another. */
const RIVAL_MS = 100;

/** With these the browser shows its own page, but the server did answer. */
const ANSWERED = new Set(['net::ERR_HTTP_RESPONSE_CODE_FAILURE', 'net::ERR_INVALID_AUTH_CREDENTIALS']);

/** @type {Record<string, 'parsed' | 'loaded' | 'idle' | undefined>} */
const MILESTONES = { commit: undefined, dom: 'parsed', load: 'loaded', idle: 'idle' };

/** @param {Job} job */
export function nav(job) {
  return openUrl(job, job.tab, job.args.url);
}

/**
 * The first half of a nav that goes through the browser's pipe. The nav command follows, with the answer in `args.navigated`.
 * @param {import('../session.js').Session} session
 * @param {Command} command
 */
export async function prepareDeparture(session, command) {
  const tab = session.current;
  await tab?.prepared;
  session.activity.dialogAnswer = command.dialog;
  if (command.begins) session.openWindow();
  return tab && { targetId: tab.targetId, departure: { moves: tab.moves, refusals: tab.refusals, began: performance.now() } };
}

/**
 * @param {Job} job
 * @param {Tab} tab
 * @param {string} url
 */
export function openUrl(job, tab, url) {
  // A page that stays may answer its new fragment by going somewhere.
  const stays = url.includes('#') && URL.parse(url)?.href.split('#')[0] === tab.main.url.split('#')[0];
  return stays ? navigate(job, tab, url, ignore) : whileLeaving(job, tab, (hold) => navigate(job, tab, url, hold));
}

/**
 * Keeps the page that is being left from going somewhere else first. Its answers are not waited for, as it may be frozen.
 * @template T
 * @param {Job} job
 * @param {Tab} tab
 * @param {(hold: () => void) => Promise<T>} leave `hold` does the same for a page that has come since.
 */
async function whileLeaving(job, tab, leave) {
  /** @type {import('../frame.js').World | undefined} */
  let held;
  const hold = () => {
    held = tab.blank ? undefined : tab.main.world;
    if (held) evaluate(held, `flowrun("stayPut",{"ms":${job.command.max_ms}})`).catch(ignore);
  };
  if (!job.args.departure) hold();
  try {
    return await leave(hold);
  } finally {
    if (held?.alive) evaluate(held, 'flowrun("mayLeave",{})').catch(ignore);
  }
}

/**
 * Asks again if the page cancels the navigation with one of its own, which a frame or its history still can.
 * @param {Job} job
 * @param {Tab} tab
 * @param {string} url
 * @param {number} deadline
 * @param {() => void} hold
 */
async function requestPage(job, tab, url, deadline, hold) {
  for (;;) {
    const { starts, refusals, detachments } = tab;
    const result = await job.race(tab.top.send('Page.navigate', { url }), deadline - performance.now()).catch(async (error) => {
      if (error instanceof Failure || !(await job.until(() => tab.detachments > detachments, RIVAL_MS))) throw error;
      await tab.reattaching;
      throw new Failure(tab.ended || { message: `could not open ${url}`, details: ['it leads to an address for another app, or to a page that the browser closes to extensions'] });
    });
    const aborted = result !== TIMED_OUT && result.errorText === 'net::ERR_ABORTED' && !result.isDownload && tab.refusals === refusals;
    if (!aborted || !(await job.until(() => tab.starts > starts + 1, RIVAL_MS))) return result;
    if (performance.now() > deadline) throw abandon(job, tab, `${tab.main.url} keeps navigating, and could not be left`);
    hold();
  }
}

/**
 * @param {Job} job
 * @param {Tab} tab
 * @param {string} url
 * @param {() => void} hold
 */
async function navigate(job, tab, url, hold) {
  const { main } = tab;
  const { navigated, departure } = job.args;
  const deadline = (departure?.began ?? performance.now()) + job.command.max_ms;
  // A renderer that is slow to start would commit unheard.
  if (tab.prepared) await job.race(tab.prepared, job.command.max_ms);
  job.requireLive();
  const { moves, refusals } = departure ?? tab;
  const result = departure ? navigated ?? TIMED_OUT : await requestPage(job, tab, url, deadline, hold);
  if (result === TIMED_OUT) throw abandon(job, tab, `${url} did not answer`);
  const { errorText, loaderId, isDownload } = result;
  if (isDownload) {
    const status = (main.answer?.loaderId === loaderId && main.answer?.status) || 200;
    if (status >= 400) job.warn(`${url} answered ${status}`);
    return { url: main.url, status };
  }
  if (errorText === 'net::ERR_ABORTED' && tab.refusals > refusals) return { url: main.url, status: 0 };
  if (errorText && !ANSWERED.has(errorText)) {
    if (errorText !== 'net::ERR_ABORTED') await awaitErrorPage(job, main, loaderId);
    throw new Failure({ message: `could not open ${url}: ${errorText}`, details: [explainNetError(errorText)] });
  }
  tab.blank = false;
  await awaitArrival(job, tab, () => (loaderId ? main.loaders.includes(loaderId) : tab.moves > moves), deadline);
  return report(job, tab, errorText);
}

/**
 * The next step must meet the browser's error page, not the page before it.
 * @param {Job} job
 * @param {import('../frame.js').Frame} frame
 * @param {string} loaderId
 */
async function awaitErrorPage(job, frame, loaderId) {
  const shown = () => frame.loaders.includes(loaderId);
  if (!(await job.until(shown, ERROR_PAGE_MS))) await job.until(() => shown() || !frame.pending || frame.tab.ended, NAVIGATION_MS);
}

/**
 * @param {Job} job
 * @param {Tab} tab
 * @param {() => boolean} committed
 * @param {number} deadline
 */
async function awaitArrival(job, tab, committed, deadline) {
  const { main, moves } = tab;
  const until = job.args.wait_until ?? 'load';
  const milestone = MILESTONES[until];
  if (until === 'idle') tab.top.send('Page.setLifecycleEventsEnabled', { enabled: true }).catch(ignore);
  try {
    const arrived = () => tab.ended || (committed() && (!milestone || (main[milestone] && !main.pending?.started)));
    if (!(await job.until(arrived, deadline - performance.now()))) {
      if (committed() && main.pending && tab.moves - moves > 2) throw abandon(job, tab, `${main.url} keeps navigating, and did not settle`);
      if (!committed() && !main.pending) throw abandon(job, tab, 'the page held the browser back, and was not left');
      const what = until === 'idle' ? 'did not stop making requests' : 'did not finish loading';
      throw abandon(job, tab, committed() ? `${main.url} ${what}` : `${main.pending?.url} did not answer`);
    }
  } finally {
    if (until === 'idle') tab.top.send('Page.setLifecycleEventsEnabled', { enabled: false }).catch(ignore);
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
async function report(job, tab, errorText) {
  const { main } = tab;
  const heard = main.answer?.loaderId === main.loaders.at(-1) && !main.unreachable ? main.answer?.status : undefined;
  const read = async () => callPage(job, await worldOf(job, main, 0), 'status', { waitMs: 0 });
  let status = heard && heard !== 304 ? heard : await read().catch((error) => {
    if (tab.frozen) throw error;
    return 0;
  });
  if (errorText === 'net::ERR_INVALID_AUTH_CREDENTIALS') status ||= 401;
  if (main.unreachable && !errorText && status < 400) throw new Failure(`could not open ${main.url}`);
  if (status >= 500) main.answer ??= { loaderId: main.loaders.at(-1), status, mocked: false };
  if (status < 500 ? status >= 400 || errorText : main.answer?.mocked) job.warn(`${main.url} answered ${status || 'with an HTTP error'}`);
  return { url: main.url, status };
}

/**
 * A page tells the debugger of its new address before it tells the browser, whose history would still end at the old one.
 * @param {Job} job
 */
async function awaitHistory(job) {
  const { main, frozen, top } = job.page;
  if (!main.pending && !frozen) await job.race(top.send('Page.getFrameTree').catch(ignore), HISTORY_MS);
}

/**
 * @param {Job} job
 * @param {number} step
 */
async function traverse(job, step) {
  const tab = job.page;
  const deadline = performance.now() + job.command.max_ms;
  await awaitHistory(job);
  const { currentIndex, entries } = await job.send('Page.getNavigationHistory');
  const entry = entries[currentIndex + step];
  if (!entry) throw new Failure(`there is no page to go ${step < 0 ? 'back' : 'forward'} to`);
  const { moves } = tab;
  await job.send('Page.navigateToHistoryEntry', { entryId: entry.id });
  await awaitArrival(job, tab, () => tab.moves > moves && !tab.main.pending, deadline);
  return report(job, tab);
}

/** @param {Job} job */
export function back(job) {
  return traverse(job, -1);
}

/** @param {Job} job */
export function forward(job) {
  return traverse(job, 1);
}

/** @param {Job} job */
export async function reload(job) {
  const tab = job.page;
  const deadline = performance.now() + job.command.max_ms;
  await awaitHistory(job);
  const loader = tab.main.loaders.at(-1);
  const { refusals } = tab;
  await whileLeaving(job, tab, async () => {
    await job.send('Page.reload');
    await awaitArrival(job, tab, () => tab.main.loaders.at(-1) !== loader || tab.refusals > refusals, deadline);
  });
  return report(job, tab);
}
