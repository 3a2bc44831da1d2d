// Judges a claim that exactly so many requests were made. Unlike other events, that can stop being true.

import { awaitAftermath } from './aftermath.js';
import { blameErrorPage, Refutation } from './checkers.js';
import { requestFinder, requestTally } from './request-checks.js';
import { isUnanswered } from './requests.js';

/** @typedef {import('./request-checks.js').Tally} Tally */

/** @type {(tally: Tally) => number} */
const sizeOf = ({ matches, likely }) => matches.length + likely.length;

/**
 * @param {Job} job
 * @param {Claim} claim
 * @returns {import('./checkers.js').Checker}
 */
export function countChecker(job, claim) {
  const { want: { count, save_as: saveAs }, negated } = claim;
  // One that failed has no response to save, but counts.
  const tally = requestTally(job.session, { ...claim.want, save_as: undefined }, Infinity);
  const saved = requestFinder(job.session, claim.want);
  const saves = saveAs !== undefined && count > 0 && !negated;
  /** @param {Tally} found */
  const refutation = (found) => {
    const size = sizeOf(found);
    const listed = found.seen(size ? [...found.matches, ...found.likely] : undefined).join('; ');
    const seen = size ? `${size} of them: ${listed}` : `none since the last action${listed && `, but ${listed}`}`;
    return new Refutation(claim, { kind: 'false', fatal: !negated && found.matches.length > count, message: '', seen });
  };
  const isNear = () => (negated ? sizeOf(tally()) !== count : sizeOf(tally()) >= count && (!saves || saved().found));
  return {
    async check(attempt) {
      await job.until(isNear, attempt.waitMs);
      const found = await steadyTally(job, attempt, tally, count).catch((error) => blameErrorPage(error, claim));
      const unknown = sizeOf(found) <= count && (found.pending ?? found.unseen);
      if (unknown) throw new Refutation(claim, { kind: 'unseen', message: unknown });
      if ((sizeOf(found) === count) === negated) throw refutation(found);
      if (saves && !saved().found) throw new Refutation(claim, { kind: 'unseen', message: saved().pending ?? 'no such request has a response to save' });
      return [];
    },
    async hold(ms) {
      if (await job.until(() => (negated ? tally().matches.length === count : tally().matches.length > count), ms)) throw refutation(tally());
    },
  };
}

/**
 * A duplicate may follow the input, or the answer to its twin. So this counts once the page has reacted to both.
 * @param {Job} job
 * @param {Try} attempt
 * @param {(until?: number) => Tally} tally
 * @param {number} count
 * @returns {Promise<Tally>}
 */
async function steadyTally(job, attempt, tally, count) {
  const { slowed, gates } = job.session.routes;
  const msLeft = () => job.began + job.command.max_ms - performance.now();
  /** @param {Tally} found A reply that a route keeps back is late on purpose, for a look at the page meanwhile. */
  const answered = ({ matches }) => matches.filter((each) => !isUnanswered(each) || slowed.has(each.id) || gates.held.has(each.id)).length;
  for (let known = -1, until = 0; ;) {
    const before = answered(tally(until));
    await awaitAftermath(job, attempt, true);
    if (before !== known) [known, until] = [before, performance.now()];
    const found = tally(until);
    if (found.matches.length > count || msLeft() <= 0 || (!found.pending && sizeOf(found) === before)) return found;
    await job.until(() => {
      const now = tally(until);
      return now.matches.length > count || (!now.pending && sizeOf(now) === answered(now));
    }, msLeft());
  }
}
