// Makes a used session as good as a new one, or says that it cannot.

import { Activity } from './activity.js';
import { Job } from './job.js';
import { evaluate, worldOf } from './page-calls.js';
import { Failure, ignore, unlessGone } from './problems.js';
import { Requests } from './requests.js';

const LEAVE_MS = 3000;

/**
 * Leaves the page for about:blank. Asked for by the page, that keeps its origin and its process.
 * @param {Job} job
 */
export async function goBlank(job) {
  const { tab } = job;
  const { main } = tab;
  const loader = main.loaders.at(-1);
  await job.answer(tab, evaluate(await worldOf(job, main, 0), "location.replace('about:blank')").catch(unlessGone), LEAVE_MS, 0);
  const left = () => main.loaders.at(-1) !== loader && main.url === 'about:blank' && main.loaded && !main.pending;
  if (!(await job.until(left, LEAVE_MS))) throw new Failure('the page could not be left');
  tab.blank = true;
}

/**
 * @param {import('./session.js').Session} session
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>} False when the session's context must be replaced instead.
 */
export async function reset(session, signal) {
  const job = new Job(session, { action: 'reset', wait_ms: 0, max_ms: 0 }, signal);
  const { tab } = job;
  if (!canReset(session, tab)) return false;
  session.activity.dialogAnswer = { accept: true };
  // Or the next page would show what lies under the pointer as hovered.
  const pointerAway = (tab.mouse.at.x || tab.mouse.at.y) && tab.mouse.move({ x: -1, y: -1 });
  if (pointerAway) pointerAway.catch(ignore);
  // Only once the page is gone can it be cleared: its pagehide handlers still write.
  if (!tab.blank) await goBlank(job);
  const [origin] = session.origins;
  const { pageWorld } = tab.main;
  const [forgotten] = await Promise.all([
    origin && pageWorld && job.answer(tab, evaluate(pageWorld, "window.name = ''; sessionStorage.clear(); origin")),
    origin && job.send('Storage.clearDataForOrigin', { origin, storageTypes: 'all' }),
    job.send('Network.clearBrowserCookies'),
    job.send('Network.clearBrowserCache'),
    job.send('Page.resetNavigationHistory'),
    pointerAway && job.answer(tab, pointerAway),
    job.answer(tab, Promise.all(Array.from(session.addOns.values(), (addOn) => addOn.undo?.()))),
    job.answer(tab, undoOverrides(session)),
  ]);
  session.addOns.clear();
  session.activity = new Activity(session);
  session.requests = new Requests(session);
  session.trace = [];
  tab.mouse.at = { x: 0, y: 0 };
  const clean = canReset(session, tab) && (!origin || (typeof forgotten === 'object' && forgotten.result.value === origin));
  session.origins.clear();
  session.topOrigins.clear();
  session.frameIds.clear();
  return clean;
}

/**
 * A second origin brings partitioned storage and session storage that no command reaches.
 * @param {import('./session.js').Session} session
 * @param {import('./tab.js').Tab} tab
 */
function canReset({ spoiled, origins }, tab) {
  const holdsInput = tab.keyboard.modifiers !== 0 || tab.mouse.held.size > 0;
  return !spoiled && !holdsInput && !tab.main.pending && origins.size <= 1 && Array.from(origins).every((origin) => origin.startsWith('http'));
}

/**
 * Lifts a flow's mocks, emulation and scripts.
 * @param {import('./session.js').Session} session
 */
export async function undoOverrides(session) {
  await Promise.all([session.routes.clear(), session.environment.clear()]);
  await session.requests.disable();
}

/**
 * Runs on the blank page, where navigator.clipboard may be missing.
 * @param {Job} job
 */
export async function clearClipboard(job) {
  const expression = `
    addEventListener('copy', (event) => { event.clipboardData.setData('text/plain', ''); event.preventDefault(); }, { once: true });
    document.execCommand('copy')`;
  await job.send('Runtime.evaluate', { expression, userGesture: true });
}
