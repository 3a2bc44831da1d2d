// Expectations and conditions.

import { awaitAftermath, unsettle } from '../aftermath.js';
import { claimsOf, wording } from '../claims.js';
import { EVENT_CHECKS } from '../event-checks.js';
import { NAVIGATION_MS } from '../job.js';
import { callPage } from '../page-calls.js';
import { Failure, Obstacle, shorten } from '../problems.js';
import { mayBecomeDownload, savedResponse } from '../requests.js';
import { MissingFrame, reach, refuseErrorPage } from '../targets.js';
import { reachPastParsing, Refutation, checkersFor } from '../checkers.js';

/** @typedef {import('../checkers.js').Checker} Checker */

const HOLD_PAUSE_MS = 10;

/** These say that a claim cannot be judged, which is no reason to skip a step. */
const NO_VERDICT = new Set(['ambiguous', 'threw', 'unreachable', 'unseen', 'unsuitable']);

/** @param {Job<'expect'>} job */
export async function expect(job) {
  const claims = claimsOf(job.args.claims);
  const checkers = checkersFor(job, claims);
  /** @type {Doubt[]} */
  let doubts = [];
  try {
    await job.retry(job.command.max_ms, async (attempt) => {
      doubts = await checkAll(checkers, attempt);
      // What is hidden now may be about to show, so a doubt that would fail the step is waited out like any obstacle.
      const fatal = doubts.find(({ code }) => job.command.fatal_doubts?.includes(code));
      if (fatal && job.msLeft > (job.args.hold_ms ?? 0)) throw new Obstacle({ kind: 'doubt', message: fatal.text });
    });
  } catch (error) {
    const problem = error instanceof Obstacle ? error.problem : undefined;
    // Time may run out just after a look that held with a doubt. That is still the runner's to judge.
    if (problem?.kind !== 'doubt') throw explained(error, claims, problem?.fatal ? 'did not hold' : `did not hold within ${job.command.max_ms} ms`);
  }
  job.doubts = doubts;
  if (job.args.hold_ms) await holdAll(job, checkers, claims, job.args.hold_ms);
  return { saved: await savedResponses(job, claims), facts: factsOf(claims) };
}

/** @param {Claim[]} claims */
function factsOf(claims) {
  return claims.flatMap(({ facts }) => facts ?? []);
}

/**
 * @param {Checker[]} checkers
 * @param {import('../checkers.js').FinalTry} attempt
 * @returns {Promise<Doubt[]>}
 */
async function checkAll(checkers, attempt) {
  if (checkers.length === 1) return checkers[0].check(attempt);
  for (const checker of checkers) await checker.check(attempt);
  // The first may have stopped holding while the last was waited for.
  const doubts = [];
  for (const checker of checkers) doubts.push(...await checker.check({ ...attempt, waitMs: 0 }));
  return doubts;
}

/**
 * @param {Job} job
 * @param {Checker[]} checkers
 * @param {Claim[]} claims
 * @param {number} ms
 */
async function holdAll(job, checkers, claims, ms) {
  const began = performance.now();
  let broken = false;
  const left = () => (broken ? 0 : began + ms - performance.now());
  try {
    await Promise.all(checkers.map(async (checker) => {
      while (left() > 0) {
        await checker.hold(left()).catch((error) => {
          // A navigation breaks nothing by itself: the next document is watched in turn.
          if (isVerdict(error) || !(error instanceof Obstacle)) throw error;
        });
        if (left() > 0) await job.pause(Math.min(left(), HOLD_PAUSE_MS));
      }
    }));
    unsettle(job);
    job.doubts.push(...await checkOnce(job, checkers));
  } catch (error) {
    broken = true;
    throw explained(error, claims, `held for only ${Math.round(performance.now() - began)} of ${ms} ms`);
  }
}

/**
 * Whether an error says that a claim is false, rather than that the page is not ready to be judged.
 * @param {unknown} error
 */
function isVerdict(error) {
  return error instanceof Refutation && error.problem.kind !== 'loading';
}

/**
 * Takes the first verdict of a page that is ready, and throws it if it is against.
 * @param {Job} job
 * @param {Checker[]} checkers
 * @returns {Promise<Doubt[]>}
 */
async function checkOnce(job, checkers) {
  const verdict = await job.retry(NAVIGATION_MS, async (attempt) => {
    if (!job.tab.blank) await callPage(job, (await reach(job, undefined, attempt)).world, 'awaitParsed', attempt);
    return checkAll(checkers, { ...attempt, waitMs: 0, thorough: true, final: true }).catch((error) => {
      if (!isVerdict(error)) throw error;
      return error;
    });
  });
  if (!Array.isArray(verdict)) throw verdict;
  return verdict;
}

/**
 * With `args.as_expect` it stands for one look at an expectation, and keeps to its rules.
 * @param {Job<'condition'>} job
 */
export async function condition(job) {
  const claims = claimsOf(job.args.claims, !job.args.as_expect);
  try {
    const doubts = await checkOnce(job, checkersFor(job, claims));
    if (job.args.as_expect) job.doubts = doubts;
    const facts = factsOf(claims);
    return facts.length ? { facts } : true;
  } catch (error) {
    if (error instanceof Refutation && !NO_VERDICT.has(error.problem.kind ?? '')) return false;
    throw explained(error, claims, 'could not be checked');
  }
}

/**
 * The page's part of a picture check: waits until the target's document is parsed. A missing frame or an error page is for the picture to report.
 * @param {Job<'await_document'>} job
 */
export async function awaitDocument(job) {
  await job.retry(job.args.condition ? NAVIGATION_MS : job.command.max_ms, async (attempt) => {
    const place = await reachPastParsing(job, job.command.target, attempt).catch((error) => {
      if (!(error instanceof MissingFrame)) throw error;
      return error.place;
    });
    if (!place.frame.unreachable) await callPage(job, place.world, 'awaitParsed', attempt);
  });
}

/**
 * The page's part of a download check: the runner has the files. With `args.negated` it waits until all that were asked for have begun.
 * @param {Job<'await_downloads'>} job
 * @returns {Promise<number>} How many have begun in the event window.
 */
export async function awaitDownloads(job) {
  const { downloads } = job.session.window;
  await job.retry(job.command.max_ms, async (attempt) => {
    if (job.args.negated && !job.tab.blank) await awaitAftermath(job, attempt);
    else if (job.session.current?.main.unreachable) await refuseErrorPage(job, await reach(job, undefined, attempt));
    const awaited = () => job.args.negated && (downloads.find(({ begun }) => !begun) ?? Array.from(job.session.requests.open.values()).find(mayBecomeDownload)
      ?? job.session.tabs.find(({ moves, main }) => !moves && main.pending?.started)?.main.pending);
    await job.until(() => !awaited(), attempt.waitMs);
    const download = awaited();
    if (download) throw new Obstacle({ message: `the page asked for ${shorten(download.url, 200)}, which may yet be a download` });
  });
  return downloads.filter(({ begun }) => begun).length;
}

/**
 * @param {unknown} error
 * @param {Claim[]} claims
 * @param {string} outcome
 */
function explained(error, claims, outcome) {
  if (!(error instanceof Obstacle)) return error;
  const claim = error instanceof Refutation ? error.claim : claims[0];
  const { message, seen, details, kind } = error.problem;
  return new Failure({
    kind,
    message: `${claim.negated ? 'not ' : ''}${claim.key} ${outcome}`,
    expected: wording(claim),
    seen: message || seen,
    details,
    check: claim.check,
    key: claim.negated ? 'not' : claim.key,
  });
}

/**
 * @param {Job} job
 * @param {Claim[]} claims
 */
async function savedResponses(job, claims) {
  /** @type {Record<string, unknown>} */
  const saved = {};
  for (const { key, want, negated } of claims) {
    if (key !== 'request' || negated || want.save_as === undefined) continue;
    const { exchange } = EVENT_CHECKS.request(job.session, want)();
    if (!exchange) continue;
    saved[want.save_as] = await job.answer(job.tab, savedResponse(exchange).catch(() => {
      throw new Failure(`the browser no longer has the response of ${exchange.url}; a navigation discards it`);
    }));
  }
  return saved;
}
