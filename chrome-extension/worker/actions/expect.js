// Expectations and conditions.

import { claimsOf, wording } from '../claims.js';
import { NAVIGATION_MS } from '../job.js';
import { callPage } from '../page-calls.js';
import { Failure, Obstacle } from '../problems.js';
import { savedResponse } from '../requests.js';
import { reach } from '../targets.js';
import { matchingRequests, Refutation, witnessesFor } from '../witnesses.js';

/** @typedef {import('../job.js').Job} Job */
/** @typedef {import('../witnesses.js').Witness} Witness */

const HOLD_PAUSE_MS = 10;

/** @param {Job} job */
export async function expect(job) {
  const claims = claimsOf(job.args.checks);
  const witnesses = witnessesFor(job, claims);
  try {
    await job.retry(job.command.max_ms, (attempt) => checkAll(witnesses, attempt));
  } catch (error) {
    throw explained(error, claims, `did not hold within ${job.command.max_ms} ms`);
  }
  if (job.args.hold_ms) await holdAll(job, witnesses, claims, job.args.hold_ms);
  return { saved: await savedResponses(job, claims) };
}

/**
 * @param {Witness[]} witnesses
 * @param {import('../job.js').Try} attempt
 */
async function checkAll(witnesses, attempt) {
  for (const witness of witnesses) await witness.check(attempt);
  if (witnesses.length < 2) return;
  // The first may have stopped holding while the last was waited for.
  for (const witness of witnesses) await witness.check({ ...attempt, waitMs: 0 });
}

/**
 * @param {Job} job
 * @param {Witness[]} witnesses
 * @param {Claim[]} claims
 * @param {number} ms
 */
async function holdAll(job, witnesses, claims, ms) {
  const began = performance.now();
  let broken = false;
  const left = () => (broken ? 0 : began + ms - performance.now());
  try {
    await Promise.all(witnesses.map(async (witness) => {
      while (left() > 0) {
        await witness.hold(left()).catch((error) => {
          // A navigation breaks nothing by itself: the next document is watched in turn.
          if (isVerdict(error) || !(error instanceof Obstacle)) throw error;
        });
        if (left() > 0) await job.pause(Math.min(left(), HOLD_PAUSE_MS));
      }
    }));
    await checkOnce(job, witnesses);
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
 * @param {Witness[]} witnesses
 */
async function checkOnce(job, witnesses) {
  const refutation = await job.retry(NAVIGATION_MS, async (attempt) => {
    if (!job.tab.blank) await callPage(job, (await reach(job, undefined, attempt)).world, 'awaitParsed', attempt);
    return checkAll(witnesses, { ...attempt, waitMs: 0, thorough: true }).catch((error) => {
      if (!isVerdict(error)) throw error;
      return error;
    });
  });
  if (refutation) throw refutation;
}

/** @param {Job} job */
export async function condition(job) {
  const claims = claimsOf(job.args.checks);
  try {
    await checkOnce(job, witnessesFor(job, claims));
    return true;
  } catch (error) {
    // An ambiguous element or a script that throws is a mistake in the flow, not a reason to skip the step.
    if (error instanceof Refutation && !['ambiguous', 'threw'].includes(error.problem.kind ?? '')) return false;
    throw explained(error, claims, 'could not be checked');
  }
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
    const [exchange] = matchingRequests(job.session, want);
    saved[want.save_as] = await job.answer(job.tab, savedResponse(exchange).catch(() => {
      throw new Failure(`the browser no longer has the response of ${exchange.url}; a navigation discards it`);
    }));
  }
  return saved;
}
