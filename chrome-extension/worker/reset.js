// Makes a used session as good as a new one, or says why it cannot.

import { Job } from './job.js';
import { worldOf } from './page-calls.js';
import { Failure, ignore, unlessGone } from './problems.js';
import { forgetTabState } from './scripts/forget-tab-state.js';

const LEAVE_MS = 3000;
/** About what a new context costs, so a longer wait for an answer would save nothing. */
const LAST_ANSWERS_MS = 100;

/**
 * Leaves the page for about:blank. Asked for by the page, that keeps its origin and its process.
 * @param {Job} job
 */
export async function goBlank(job) {
  const { tab } = job;
  const { main } = tab;
  const before = main.documentId;
  await job.answer(tab, tab.driver.evaluate(await worldOf(job, main, 0), "location.replace('about:blank')").catch(unlessGone), LEAVE_MS, 0);
  const left = () => main.documentId !== before && main.url === 'about:blank' && main.loaded && !main.pending;
  if (!(await job.until(left, LEAVE_MS))) throw new Failure('the page could not be left');
  tab.blank = true;
}

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 * @returns {Promise<string>} What is left over, if the session's context must be replaced instead.
 */
export async function reset(session, signal) {
  const job = new Job(session, { action: 'reset', wait_ms: 0, max_ms: 0 }, signal);
  const { tab } = job;
  const obstacle = leftOver(session, tab) || await leavePage(job);
  if (obstacle) return obstacle;
  // Only once the page is gone can it be cleared: its pagehide handlers still write.
  const [origin] = session.origins;
  const { pageWorld } = tab.main;
  const [forgotten] = await Promise.all([
    origin && pageWorld ? job.answer(tab, tab.driver.evaluate(pageWorld, `(${forgetTabState})()`)) : undefined,
    job.drive((driver) => Promise.all([driver.clearStorage(origin), driver.clearCookies(), driver.clearHistory()])),
    job.answer(tab, Promise.all(Array.from(session.addOns.values(), (addOn) => addOn.undo?.()))),
    job.answer(tab, Promise.all([session.undoOverrides(), session.requests.enable(false), session.ensure('wholeLines', undefined)])),
  ]);
  /** @type {Partial<Awaited<ReturnType<typeof forgetTabState>>>} */
  const state = forgotten?.value ?? {};
  if (state.origin !== origin) return 'session storage out of reach';
  if (state.decided) return `the ${state.decided} permission`;
  if (session.backgroundWorkers.size) return 'a late worker';
  const reason = leftOver(session, tab) || (session.leftovers.awaited.size ? 'a late request' : '');
  session.forgetFlow();
  return reason;
}

/**
 * @param {Job} job
 * @returns {Promise<string>} What is left over.
 */
async function leavePage(job) {
  const { tab, session: { activity, environment, leftovers, backgroundWorkers } } = job;
  const answered = () => job.until(() => !leftovers.awaited.size, LAST_ANSWERS_MS);
  activity.dialogAnswer = { accept: true };
  if (!(await answered())) return 'a request with no answer';
  // One that ends with its page is reported gone while it still writes to storage.
  for (const worker of backgroundWorkers) worker.close().catch(ignore);
  if (!(await job.until(() => !backgroundWorkers.size, LAST_ANSWERS_MS))) return 'a shared worker that does not end';
  // Or the next page would show what lies under the pointer as hovered.
  const pointerAway = (tab.mouse.at.x || tab.mouse.at.y) && tab.driver.perform([tab.mouse.move({ x: -1, y: -1 })]);
  if (pointerAway) pointerAway.catch(ignore);
  // They would run on the blank page too.
  if (tab.setup.scripts) await job.answer(tab, environment.clearScripts());
  if (!tab.blank) await goBlank(job);
  if (pointerAway) await job.answer(tab, pointerAway);
  tab.mouse.at = { x: 0, y: 0 };
  return (await answered()) ? '' : 'a request that outlives its page';
}

/**
 * @param {Session} session
 * @param {Tab} tab
 * @returns {string}
 */
function leftOver({ leftovers, origins }, tab) {
  if (tab.keyboard.modifiers !== 0 || tab.mouse.pressed.size > 0) return 'a key or button that is held';
  if (tab.main.pending) return 'a navigation under way';
  // A second origin brings partitioned storage and session storage that no command reaches.
  if (origins.size > 1 || Array.from(origins).some((origin) => !origin.startsWith('http'))) return 'a second origin';
  return leftovers.reason;
}
