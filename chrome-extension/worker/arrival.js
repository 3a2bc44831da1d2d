// Doubts about how a document arrived.

import { callPage } from './page-calls.js';
import { ignore } from './problems.js';

const IF_MEANT = 'if that is meant, list never_loaded under ignore';

/**
 * Each doubt is raised once, by the first command that ends after its cause.
 * @param {Job} job
 */
export async function doubtArrival(job) {
  const main = job.session.current?.main;
  if (!main || main.pending) return;
  const { answer, world } = main;
  if (answer && answer.documentId === main.documentId) {
    const { status, mocked } = answer;
    main.answer = undefined;
    if (status >= 500 && !mocked) job.doubts.push({ code: 'server_error', status, text: `${main.url} answered ${status}` });
  }
  if (main.unreachable && job.inputSent && job.command.action !== 'eval' && !job.doubts.length) {
    job.doubts.push({ code: 'never_loaded', text: `the page ${main.url} failed to load; ${IF_MEANT}` });
  }
  if (!main.mayHaveStopped || !world) return;
  main.mayHaveStopped = false;
  // One that is on its way to another page has stopped too.
  if (await callPage(job, world, 'stoppedBeforeLoad').catch(ignore) && !main.pending && world.alive) {
    job.doubts.push({ code: 'never_loaded', text: `${main.url} stopped itself before it had loaded, so part of it may be missing; ${IF_MEANT}` });
  }
}

/**
 * A frame that shows a server's error lacks whatever a negative check looks for.
 * @param {Place} place
 * @returns {Doubt[]}
 */
export function doubtFrame({ frame: { answer, documentId, url }, outer }) {
  const broken = outer.length > 0 && answer && answer.documentId === documentId && answer.status >= 500 && !answer.mocked;
  return broken ? [{ code: 'server_error', status: answer.status, text: `the frame's page ${url} answered ${answer.status}` }] : [];
}
