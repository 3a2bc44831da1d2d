// What a Go test asks about elements and requests. No match is an answer too.

import { awaitAftermath } from '../aftermath.js';
import { NAVIGATION_MS } from '../job.js';
import { callPage, loadScript } from '../page-calls.js';
import { Failure } from '../problems.js';
import { requestTally } from '../request-checks.js';
import { RequestHistory } from '../request-history.js';
import { sentRequest } from '../requests.js';
import { MissingFrame, reach, refuseErrorPage } from '../targets.js';

const BODY_MS = 1000;

/** @type {<T>(look: Promise<T>) => Promise<T>} A twin frame or an error page is not waited out. */
const refuseAtOnce = (look) => look.catch((error) => Promise.reject(/^(ambiguous|unreachable)$/.test(error.problem?.kind) ? new Failure(error.problem) : error));

/** @param {Job<'query'>} job A document that is on its way is waited for, as it would seem to have no match. */
export function query(job) {
  const { target: locator } = job.command;
  return job.retry(NAVIGATION_MS, async (attempt) => {
    await refuseAtOnce(awaitAftermath(job, attempt));
    const place = await refuseAtOnce(reach(job, locator, { ...attempt, waitMs: 0 })).catch((error) => {
      if (!(error instanceof MissingFrame)) throw error;
    });
    if (!place) return null;
    await refuseAtOnce(refuseErrorPage(job, place));
    await loadScript(job, place.world, 'page/query.js');
    return callPage(job, place.world, 'query', { ...attempt, thorough: true, locator, what: job.args.what, frameHidden: place.hidden });
  });
}

/** @param {Job<'requests'>} job */
export async function requests(job) {
  const { session } = job;
  const history = session.addOn(RequestHistory);
  if (!job.tab.blank && !job.tab.main.unreachable) await job.retry(NAVIGATION_MS, (attempt) => awaitAftermath(job, attempt));
  await job.until(() => history.requests.items.every(({ bodyState }) => bodyState !== 'loading'), BODY_MS);
  const { matches, likely, unseen } = requestTally(session, job.args.filter, Infinity, history.requests)();
  if (unseen) throw new Failure(unseen);
  const found = new Set([...matches, ...likely]);
  return job.answer(job.tab, Promise.all(history.requests.items.filter((exchange) => found.has(exchange)).map(async (exchange) => {
    const { status, headers, error } = exchange;
    return { request: sentRequest(exchange), status, headers, error, body: await history.bodyOf(exchange) };
  })));
}
