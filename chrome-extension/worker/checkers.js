// The sources that judge an expectation's claims: a document, the page's own world, and the session's events.

import { Scan } from './accessible.js';
import { awaitAftermath, settledAt } from './aftermath.js';
import { doubtFrame } from './arrival.js';
import { holdsWhenAbsent } from './claims.js';
import { EVENT_CHECKS } from './event-checks.js';
import { GRACE_MS, TIMED_OUT } from './job.js';
import { callPage, loadScript } from './page-calls.js';
import { documentGone, Failure, isGone, Obstacle, quote } from './problems.js';
import { countChecker } from './request-count.js';
import { explainMissing, framesOf, MissingFrame, reach, refuseErrorPage } from './targets.js';
import { runUserCode } from './user-code.js';

/** @typedef {Try & {final?: boolean}} FinalTry With `final` a refutation is not tried again, so it too needs a parsed document. */

/**
 * Both methods throw a Refutation.
 * @typedef {object} Checker
 * @property {(attempt: FinalTry) => Promise<Doubt[]>} check Waits for its claims to hold.
 * @property {(ms: number) => Promise<unknown>} hold Watches them for up to this long.
 */

const SCRIPT_POLL_MS = 20;
/** A scan keeps the page busy, so it gets this long to itself before the next. */
const SCAN_PAUSE_MS = 100;
/** A large page's accessibility tree takes seconds to read on a busy machine. */
const TREE_MS = 20000;

/** A claim that does not hold. */
export class Refutation extends Obstacle {
  /**
   * @param {Claim} claim
   * @param {Problem} problem
   */
  constructor(claim, problem) {
    super(problem);
    this.claim = claim;
  }
}

/**
 * @param {Job} job
 * @param {Claim[]} claims
 * @returns {Checker[]} Events first: once seen they stay, so the page is judged after them.
 */
export function checkersFor(job, claims) {
  const ofPage = claims.filter(({ key }) => key !== 'js' && key !== 'accessible' && !(key in EVENT_CHECKS));
  const byFrame = Map.groupBy(ofPage, (claim) => JSON.stringify(framesOf(claim.locator)));
  return [
    ...claims.filter(({ key }) => key in EVENT_CHECKS).map((claim) => (claim.want.count === undefined ? eventChecker : countChecker)(job, claim)),
    ...Array.from(byFrame.values(), (group) => documentChecker(job, group)),
    ...claims.filter(({ key }) => key === 'js').map((claim) => scriptChecker(job, claim)),
    ...claims.filter(({ key }) => key === 'accessible').map((claim) => axeChecker(job, claim)),
  ];
}

/**
 * @param {Job} job
 * @param {Claim[]} claims All about one frame.
 * @returns {Checker}
 */
function documentChecker(job, claims) {
  /**
   * @param {string} operation
   * @param {FinalTry} attempt
   */
  const ask = async (operation, attempt) => {
    if (job.tab.blank && claims.every(({ key }) => key.startsWith('url_'))) return judgeBlankUrl(claims);
    const { place, missing } = await reachForClaims(job, claims, operation === 'hold' ? { ...attempt, waitMs: 0 } : attempt);
    await refuseErrorPageFor(job, place, claims[0]);
    if (missing) {
      requireStaying(place, claims);
      return [{ code: 'missing_scope', text: `${missing.message}, so nothing was checked in it; check that the frame is gone, or mend its locator` }];
    }
    const readsTree = claims.some(({ key }) => key === 'aria');
    if (readsTree) await loadScript(job, place.world, 'page/accessibility/aria-check.js');
    const call = { ...attempt, claims, frameHidden: place.hidden, frameShown: place.shown };
    const found = await callPage(job, place.world, operation, call, readsTree ? TREE_MS : 0).catch(async (error) => {
      const claim = claims[error.problem?.claim];
      if (!claim) throw error;
      if (!(error instanceof Obstacle)) throw new Failure({ ...error.problem, check: claim.check, key: claim.key });
      const sought = attempt.last && !claim.negative && (claim.locator ?? { text: { text: claim.want }, selector: { selector: claim.want } }[claim.key]);
      const absent = error.problem.kind === 'missing' || !claim.locator;
      throw new Refutation(claim, sought && absent ? await explainMissing(job, place, sought, error.problem) : error.problem);
    });
    requireStaying(place, claims);
    if (found) claims.forEach((claim, i) => (claim.facts = found.facts[i]));
    return [...(found?.doubts ?? []), ...(claims.some((claim) => claim.negative) ? doubtFrame(place) : [])];
  };
  return {
    check: (attempt) => ask('check', attempt),
    hold: (ms) => ask('hold', { waitMs: ms, last: true, thorough: false, number: 0 }),
  };
}

/** @param {Claim[]} claims */
function judgeBlankUrl(claims) {
  const url = 'about:blank';
  for (const claim of claims) {
    const { key, want, negated } = claim;
    const holds = key === 'url_matches' ? new RegExp(want.replace(/^\(\?i\)/, ''), 'i').test(url) : url === want || (key === 'url_contains' && url.includes(want));
    if (holds === negated) throw new Refutation(claim, { message: 'no page yet', seen: quote(url) });
  }
  return [];
}

/**
 * @param {Job} job
 * @param {Claim[]} claims
 * @param {FinalTry} attempt
 * @returns {Promise<{place: Place, missing?: Problem}>} With `missing`, the claims hold because the place lacks their frame.
 */
async function reachForClaims(job, claims, attempt) {
  const mayBeAbsent = claims.every(holdsWhenAbsent);
  try {
    if (!mayBeAbsent && !attempt.final) return { place: await reach(job, claims[0].locator, attempt) };
    return { place: await reachPastParsing(job, claims[0].locator, attempt) };
  } catch (error) {
    if (!(error instanceof MissingFrame)) throw error;
    if (mayBeAbsent) return { place: error.place, missing: error.problem };
    await refuseErrorPageFor(job, error.place, claims[0]);
    throw new Refutation(claims[0], error.problem);
  }
}

/**
 * Takes a frame to be missing only once the document around it is parsed, since the rest of that may bring it.
 * @param {Job} job
 * @param {Locator | undefined} locator
 * @param {FinalTry} attempt
 * @returns {Promise<Place>}
 */
export async function reachPastParsing(job, locator, attempt) {
  for (let parsed; ;) {
    try {
      return await reach(job, locator, { ...attempt, waitMs: 0, last: false });
    } catch (error) {
      if (!(error instanceof MissingFrame) || error.place.world === parsed) throw error;
      parsed = error.place.world;
      await callPage(job, parsed, 'awaitParsed', attempt);
    }
  }
}

/**
 * @param {Job} job
 * @param {Place} place
 * @param {Claim} claim The one to blame.
 */
function refuseErrorPageFor(job, place, claim) {
  return refuseErrorPage(job, place).catch((error) => blameErrorPage(error, claim));
}

/**
 * As a refutation the error page ends a condition at once; any other obstacle is waited out.
 * @param {any} error
 * @param {Claim} claim
 * @returns {never}
 */
export function blameErrorPage(error, claim) {
  throw error.problem?.kind === 'unreachable' ? new Refutation(claim, error.problem) : error;
}

/**
 * A document that is being left does not show that anything is absent.
 * @param {Place} place
 * @param {Claim[]} claims
 */
function requireStaying({ frames }, claims) {
  if (claims.some((claim) => claim.negative) && frames.some((each) => each.pending)) throw documentGone();
}

/**
 * @param {Job} job
 * @param {Claim} claim
 * @returns {Checker}
 */
function scriptChecker(job, claim) {
  /** @param {FinalTry} attempt */
  const check = async (attempt) => {
    const place = await reach(job, undefined, attempt);
    await refuseErrorPageFor(job, place, claim);
    if (!place.frame.parsed) await callPage(job, place.world, 'awaitParsed', attempt);
    const limit = Math.max(job.command.max_ms - (performance.now() - job.began), GRACE_MS);
    const outcome = await job.race(runUserCode(place.frame, claim.want, job.command.vars), limit);
    if (outcome === TIMED_OUT) throw new Failure({ message: 'the js expression did not finish', check: claim.check, key: claim.key });
    if (outcome.returnless) throw new Failure({ message: 'the js is statements with no return, so it has no value', check: claim.check, key: claim.key });
    // An error is not "false": under not it would pass a typing mistake.
    if (outcome.thrown !== undefined) throw new Refutation(claim, { kind: 'threw', message: '', seen: outcome.thrown, details: outcome.details });
    if (outcome.truthy === claim.negated) throw new Refutation(claim, { kind: 'false', message: '', seen: quote(outcome.value) });
    requireStaying(place, [claim]);
    const empty = Array.isArray(outcome.value) && !outcome.value.length;
    return empty ? [{ code: 'empty_value', text: 'the js gave an empty list, which counts as true; check its length instead' }] : [];
  };
  return {
    check,
    async hold(ms) {
      await check({ waitMs: 0, last: true, thorough: false, number: 0 });
      await job.pause(Math.min(ms, SCRIPT_POLL_MS));
    },
  };
}

/**
 * @param {Job} job
 * @param {Claim} claim
 * @returns {Checker}
 */
function axeChecker(job, claim) {
  /** @param {FinalTry} attempt */
  const check = async (attempt) => {
    await reachForClaims(job, [claim], attempt);
    const scan = new Scan(job, claim, attempt);
    const violations = await scan.run().catch((error) => {
      if (!(error instanceof Failure) || isGone(error)) throw error;
      if (!(error instanceof Obstacle)) throw new Failure({ ...error.problem, check: claim.check, key: claim.key });
      // A frame inside the subject that comes or goes decides nothing.
      throw new Refutation(claim, error instanceof MissingFrame ? { ...error.problem, kind: 'loading' } : error.problem);
    });
    for (const { place } of scan.documents.values()) requireStaying(place, [claim]);
    if ((violations.length > 0) === claim.negated) return scan.doubts;
    if (!attempt.last && !attempt.final) await job.pause(SCAN_PAUSE_MS);
    const seen = claim.negated ? 'no violation' : `violations of ${violations.map(({ id }) => id).join(', ')}`;
    throw new Refutation(claim, { kind: 'false', message: '', seen, details: attempt.last ? await scan.describe(violations) : undefined });
  };
  return {
    check,
    async hold(ms) {
      await check({ waitMs: 0, last: true, thorough: false, number: 0 });
      await job.pause(Math.min(ms, SCAN_PAUSE_MS));
    },
  };
}

/**
 * @param {Job} job
 * @param {Claim} claim
 * @returns {Checker}
 */
function eventChecker(job, claim) {
  const find = EVENT_CHECKS[claim.key](job.session, claim.want);
  /** @param {import('./event-checks.js').Finding} finding */
  const refutation = ({ seen, found }) => new Refutation(claim, { kind: 'false', fatal: found, message: '', seen: seen().join('; ') || 'none since the last action' });
  const decided = () => {
    const { found, pending } = find(settledAt(job));
    return found || (claim.negated && !pending);
  };
  return {
    async check(attempt) {
      const { current } = job.session;
      // A verdict that is not tried again must know what has begun, as a negation must.
      const decisive = claim.negated || (attempt.final && !current?.blank && !current?.main.unreachable && !find().found);
      if (decisive) await awaitAftermath(job, attempt).catch((error) => blameErrorPage(error, claim));
      await job.until(decided, attempt.waitMs);
      // A policy's refusal comes on the heels of the request, so once the page has answered it has been heard.
      if (find().likely && job.msLeft <= 0) await callPage(job, (await reach(job, undefined, attempt)).world, 'settle');
      const finding = find(settledAt(job));
      const { found, pending, likely, unseen, exchange } = finding;
      if (!found && pending && job.msLeft > 0) throw new Refutation(claim, { kind: 'loading', message: pending });
      // What brought the error page about may be expected by its status.
      const explainsPage = exchange?.type === 'Document' && claim.want.status >= 400;
      if (job.session.current?.main.unreachable && !explainsPage) await refuseErrorPageFor(job, await reach(job, undefined, attempt), claim);
      if (claim.negated ? found : !found && !likely && !unseen) throw refutation(finding);
      const unknown = claim.negated ? pending ?? unseen : !found && !likely && unseen;
      if (unknown) throw new Refutation(claim, { kind: 'unseen', message: unknown });
      return [];
    },
    async hold(ms) {
      if (await job.until(() => claim.negated && find().found, ms)) throw refutation(find());
    },
  };
}
