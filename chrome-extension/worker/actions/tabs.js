// tab_open, tab_activate, tab_close and tab_list.

import { openUrl } from '../navigation.js';
import { Failure, ignore, Obstacle, quote } from '../problems.js';
import { decoded } from '../url-pattern.js';

const OPEN_MS = 10000;
const CLOSE_AGAIN_MS = 500;

/**
 * An extension cannot create a tab in an isolated context, so the tab has been made and `targetId` names it.
 * @param {Job<'tab_open'>} job
 */
export async function tabOpen(job) {
  const { targetId, url, active = true } = job.args;
  const { session } = job;
  const find = () => session.tabOf(targetId);
  await job.until(find, OPEN_MS);
  const tab = find();
  if (!tab) throw new Failure('the new tab did not open');
  await session.activate(active || session.current?.ended ? tab : job.tab);
  if (url) await openUrl(job, tab, url);
  else tab.blank = true;
  return describe(job, tab);
}

/**
 * Waits for the one tab that the command names.
 * @param {Job<TabName>} job
 * @returns {Promise<Tab>}
 */
async function namedTab(job) {
  const { tabId, index, url_contains: part } = job.args;
  const { session } = job;
  const matches = () => session.tabs.filter((tab, position) => (tabId === undefined || tab.id === Number(tabId))
    && (index === undefined || position === (index < 0 ? session.tabs.length + index : index))
    && (part === undefined || tab.main.url.includes(part) || decoded(tab.main.url).includes(part)));
  await job.until(() => matches().length, job.command.wait_ms);
  const found = matches();
  if (found.length === 1 || (found.length && job.command.lenient)) return found[0];
  throw new Obstacle({
    message: found.length ? `${quote(job.args)} is ambiguous: ${found.length} tabs match` : `no tab matches ${quote(job.args)}`,
    details: session.tabs.map((tab, position) => `index ${position} is ${tab.main.url}`),
  });
}

/** @param {Job<'tab_activate'>} job */
export async function tabActivate(job) {
  const tab = await namedTab(job);
  await job.session.activate(tab);
  return describe(job, tab);
}

/** @param {Job<'tab_close'>} job */
export async function tabClose(job) {
  const named = ['tabId', 'index', 'url_contains'].some((key) => key in job.args);
  const tab = named ? await namedTab(job) : job.tab;
  const { refusals } = tab;
  job.session.leftovers.note('a closed tab');
  // The browser forgets the request if a navigation commits in another process meanwhile.
  for (let waited = 0; waited < OPEN_MS; waited += CLOSE_AGAIN_MS) {
    tab.driver.close().catch(ignore);
    if (await job.until(() => tab.ended || tab.refusals > refusals, CLOSE_AGAIN_MS)) return;
  }
  throw new Failure('the tab did not close');
}

/** @param {Job<'tab_list'>} job */
export function tabList(job) {
  return Promise.all(job.session.tabs.map((tab) => describe(job, tab)));
}

/**
 * @param {Job} job
 * @param {Tab} tab
 */
async function describe({ session }, tab) {
  const history = await tab.driver.history().catch(ignore);
  const title = history?.entries[history.index]?.title ?? '';
  return { tabId: tab.id, index: session.tabs.indexOf(tab), url: tab.main.url, title, active: tab === session.current };
}
