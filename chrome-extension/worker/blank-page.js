// The page on which scripts run before a flow's first nav.

import { clockScript } from './environment.js';
import { GRACE_MS } from './job.js';
import { Failure } from './problems.js';
import { goBlank } from './reset.js';

const NO_ORIGIN = '://';

/** @type {WeakSet<World>} */
const opened = new WeakSet();

/**
 * Whether a command asks nothing of a page but a place to run code.
 * @param {Job} job
 */
export function onlyRunsCode({ command: { action, target }, args, session }) {
  // A person's own Chrome opens only the pages of its allowlist.
  if (session.borrowed) return false;
  if (action === 'eval') return !target;
  const keys = /** @type {Partial<Claims>} */ (args).claims?.map(({ key }) => key) ?? [];
  return keys.includes('js') && keys.every((key) => key === 'js' || key.startsWith('url_'));
}

/**
 * @param {Tab} tab
 * @returns {World[]} The world of its blank page, if code has run there.
 */
export function scriptedBlank({ blank, main: { pageWorld } }) {
  return blank && pageWorld && opened.has(pageWorld) ? [pageWorld] : [];
}

/**
 * Makes the blank page the same in a new tab and in a reused one: it has no origin, and no init script has run there.
 * @param {Job} job
 */
export async function openBlank(job) {
  const { tab, session } = job;
  const { main } = tab;
  if (scriptedBlank(tab).length) return;
  // A reset does not leave a blank page, so the code's timers would go on.
  session.leftovers.note('code on the blank page');
  if (tab.prepared) await job.answer(tab, tab.prepared);
  if (main.origin !== NO_ORIGIN) await shedOrigin(job);
  await job.until(() => main.pageWorld, GRACE_MS);
  const { pageWorld } = main;
  if (!pageWorld || main.origin !== NO_ORIGIN) throw new Failure('no blank page could be opened for the code');
  opened.add(pageWorld);
  const { clockMs } = session.environment;
  if (clockMs !== undefined) await job.drive((driver) => driver.evaluate(pageWorld, clockScript(clockMs)));
}

/**
 * A blank page has the origin of whoever opened it: the last flow's page, or the extension. An error page has none to give.
 * @param {Job} job
 */
async function shedOrigin(job) {
  const { tab, session } = job;
  const { scripts } = session.setup;
  try {
    await job.answer(tab, session.ensure('scripts', undefined));
    // This fails without a request to any server. An extension may not open a data: address.
    const { documentId } = await job.drive((driver) => driver.navigate('about:srcdoc'));
    await job.until(() => tab.main.documentId === documentId && tab.main.loaded, GRACE_MS);
    await goBlank(job);
    await job.drive((driver) => driver.clearHistory());
    // The failed load is not the flow's.
    session.activity.takeFaults();
    session.openWindow();
  } finally {
    // Whatever shows, it is no page of the flow's.
    tab.blank = true;
    await job.answer(tab, session.ensure('scripts', scripts));
  }
}
