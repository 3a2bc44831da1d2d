// Doubts about the document that a step has ended on.

import { callPage } from './page-calls.js';
import { ignore } from './problems.js';

/**
 * Each doubt is raised once, by the first command that ends after its cause.
 * @param {import('./job.js').Job} job
 */
export async function doubtArrival(job) {
  const main = job.session.current?.main;
  if (!main || main.pending) return;
  const { answer, world } = main;
  if (answer && answer.loaderId === main.loaders.at(-1)) {
    const { status, mocked } = answer;
    main.answer = undefined;
    if (status >= 500 && !mocked) job.doubts.push({ code: 'server_error', status, text: `${main.url} answered ${status}` });
  }
  if (!main.mayHaveStopped || !world) return;
  main.mayHaveStopped = false;
  if (await callPage(job, world, 'stoppedBeforeLoad').catch(ignore)) {
    job.doubts.push({ code: 'never_loaded', text: `${main.url} stopped itself before it had loaded, so part of it may be missing; if that is meant, list never_loaded under ignore` });
  }
}
