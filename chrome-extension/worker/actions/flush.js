// Lets the pages' errors be heard before a step or a flow is judged.

import { callPage } from '../page-calls.js';
import { unlessGone } from '../problems.js';
import { isUnanswered } from '../requests.js';

/**
 * The page's events come before its answer, so after this all of them have been heard.
 * @param {Job<'flush'>} job
 */
export async function flush(job) {
  const tab = job.session.current;
  if (tab?.main.world && !tab.blank && !tab.main.pending && !tab.frozen) await callPage(job, tab.main.world, 'settle').catch(unlessGone);
}

/**
 * After a flow's last step: waits until its documents are parsed and the requests to `args.urls` are answered.
 * @param {Job<'drain'>} job
 * @returns {Promise<{documents: string[], requests: string[]}>} The addresses of all that is still on its way.
 */
export async function drain(job) {
  const { session, args: { urls = [] } } = job;
  const arriving = () => session.tabs.filter(({ blank, main }) => !blank && (main.pending?.started || !main.parsed));
  // A reply that the flow never released is not on its way.
  const unanswered = () => Array.from(session.requests.open.values()).filter((each) => isUnanswered(each) && !session.routes.gates.held.has(each.id));
  await flush(job);
  const awaited = unanswered().filter(({ url }) => urls.includes(url));
  await job.until(() => !arriving().length && !awaited.some(isUnanswered), job.command.max_ms);
  await flush(job);
  return {
    documents: arriving().map(({ main }) => main.pending?.url ?? main.url),
    requests: (urls.length ? awaited.filter(isUnanswered) : unanswered()).map(({ url }) => url),
  };
}
