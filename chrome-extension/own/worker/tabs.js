// The tab actions among a person's own tabs. Only a flow moves from one to another: otherwise a page id means its own tab.

import { Failure, Obstacle, quote } from '../../worker/problems.js';
import { decoded } from '../../worker/url-pattern.js';
import { LEFT } from './gate.js';
import { pages } from './pages.js';
import { allowlist } from './policy.js';
import { notAllowed } from './refusals.js';

/** @typedef {import('./controller.js').Controller} Controller */
/** @typedef {import('./pages.js').Page} Page */

const CLOSE_MS = 10000;

/** @type {Record<string, (job: Job<any>, controller: Controller) => Promise<unknown>>} */
export const TAB_ACTIONS = {
  tab_list: async (_, controller) => inScope(controller).map((page) => describe(controller, page)),
  tab_activate: async (job, controller) => activate(job, controller, await namedPage(job, controller)),
  tab_open: open,
  tab_close: close,
};

/**
 * A flow counts only the tabs that it has opened, so that `index: 1` is never one that the person is working in.
 * @param {Controller} controller
 * @returns {Page[]}
 */
function inScope({ flow }) {
  return flow ? flow.tabIds.flatMap((tabId) => pages.get(tabId) ?? []) : Array.from(pages.values());
}

/** @param {Controller} controller */
function currentPage(controller) {
  return controller.currentGate?.page ?? controller.page;
}

/**
 * @param {Controller} controller
 * @param {Page} page
 */
function describe(controller, page) {
  const { tabId, id, url, title } = page;
  return { tabId, pageId: id, index: inScope(controller).indexOf(page), url, title, active: page === currentPage(controller) };
}

/**
 * @param {Job<TabName>} job
 * @param {Controller} controller
 * @returns {Promise<Page>}
 */
function namedPage(job, controller) {
  const { pageId, tabId, index, url_contains: part } = job.args;
  return job.retry(job.command.wait_ms, async () => {
    const scope = inScope(controller);
    const found = (pageId === undefined && tabId === undefined ? scope : Array.from(pages.values())).filter((page) => (
      (pageId === undefined || pageId === page.id || pageId === page.mark)
      && (tabId === undefined || Number(tabId) === page.tabId)
      && (index === undefined || scope.at(index) === page)
      && (part === undefined || page.url.includes(part) || decoded(page.url).includes(part))));
    if (found.length === 1 || (found.length && job.command.lenient)) return found[0];
    throw new Obstacle({
      message: found.length ? `${quote(job.args)} is ambiguous: ${found.length} tabs match` : `no allowlisted tab matches ${quote(job.args)}`,
      details: scope.map((page, position) => `index ${position} is ${page.url}`),
    });
  });
}

/**
 * @param {Job} job
 * @param {Controller} controller
 * @param {Page} page
 */
async function activate(job, controller, page) {
  job.requireLive();
  if (controller.flow) {
    await job.session.activate(await controller.adopt(job, page));
    if (!controller.flow.tabIds.includes(page.tabId)) controller.flow.tabIds.push(page.tabId);
  } else {
    await chrome.tabs.update(page.tabId, { active: true });
  }
  return { ...describe(controller, page), active: true };
}

/**
 * @param {Job<'tab_open'>} job
 * @param {Controller} controller
 */
async function open(job, controller) {
  const { url, active = true } = job.args;
  if (!url) throw new Failure('in your own Chrome, tab_open needs the url of a page on the allowlist');
  if (!allowlist.allows(url)) throw new Failure(notAllowed(url));
  job.requireLive();
  const { id: tabId = -1 } = await chrome.tabs.create({ url, active });
  controller.flow?.tabIds.push(tabId);
  const page = await job.retry(job.command.max_ms, async () => {
    const tab = await chrome.tabs.get(tabId);
    if (tab.status === 'complete' && tab.url && !allowlist.allows(tab.url)) throw new Failure(LEFT);
    const opened = pages.get(tabId);
    if (!opened || tab.status !== 'complete') throw new Obstacle(`${url} did not finish loading within ${job.command.max_ms} ms`);
    if ((await chrome.webNavigation.getFrame({ tabId, frameId: 0 }))?.errorOccurred) throw new Failure(`could not open ${url}`);
    return opened;
  });
  return active ? activate(job, controller, page) : describe(controller, page);
}

/**
 * @param {Job<TabName>} job
 * @param {Controller} controller
 */
async function close(job, controller) {
  const named = ['pageId', 'tabId', 'index', 'url_contains'].some((key) => key in job.args);
  const page = named ? await namedPage(job, controller) : currentPage(controller);
  job.requireLive();
  // It does not answer while the page asks whether to leave.
  if ((await job.race(chrome.tabs.remove(page.tabId), CLOSE_MS)) !== undefined) throw new Failure('the tab did not close');
  await page.leave('the tab was closed');
}
