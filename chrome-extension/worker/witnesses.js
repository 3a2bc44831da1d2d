// The sources that judge an expectation's claims: a document, the page's own world, and the session's events.

import { holdsWhenAbsent } from './claims.js';
import { GRACE_MS, TIMED_OUT } from './job.js';
import { callPage } from './page-calls.js';
import { documentGone, Failure, Obstacle, quote, shorten } from './problems.js';
import { explainMissing, framesOf, reach } from './targets.js';
import { decoded, urlMatcher } from './url-pattern.js';
import { runUserCode } from './user-code.js';

/** @typedef {import('./job.js').Job} Job */
/** @typedef {import('./job.js').Try} Try */
/** @typedef {import('./requests.js').Exchange} Exchange */

/**
 * Both methods throw a Refutation.
 * @typedef {object} Witness
 * @property {(attempt: Try) => Promise<void>} check Waits for its claims to hold.
 * @property {(ms: number) => Promise<void>} hold Watches them for up to this long.
 */

const LISTED_EVENTS = 5;
const SCRIPT_POLL_MS = 20;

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
 * @returns {Witness[]} Events first: once seen they stay, so the page is judged after them.
 */
export function witnessesFor(job, claims) {
  const ofPage = claims.filter(({ key }) => key !== 'js' && !(key in EVENT_CHECKS));
  const byFrame = Map.groupBy(ofPage, (claim) => JSON.stringify(framesOf(claim.locator)));
  return [
    ...claims.filter(({ key }) => key in EVENT_CHECKS).map((claim) => eventWitness(job, claim)),
    ...Array.from(byFrame.values(), (group) => documentWitness(job, group)),
    ...claims.filter(({ key }) => key === 'js').map((claim) => scriptWitness(job, claim)),
  ];
}

/**
 * @param {Job} job
 * @param {Claim[]} claims All about one frame.
 * @returns {Witness}
 */
function documentWitness(job, claims) {
  /**
   * @param {string} operation
   * @param {Try} attempt
   */
  const ask = async (operation, attempt) => {
    if (job.tab.blank && claims.every(({ key }) => key.startsWith('url_'))) return judgeBlankUrl(claims);
    const place = await reachForClaims(job, claims, operation === 'hold' ? { ...attempt, waitMs: 0 } : attempt);
    if (!place) return undefined;
    const call = { ...attempt, claims, frameHidden: place.hidden, frameShown: place.shown };
    const warnings = await callPage(job, place.world, operation, call).catch(async (error) => {
      const claim = claims[error.problem?.claim];
      if (!claim) throw error;
      if (!(error instanceof Obstacle)) throw new Failure({ ...error.problem, check: claim.check, key: claim.key });
      const sought = attempt.last && !claim.negative && (claim.locator ?? { text: { text: claim.want }, selector: { selector: claim.want } }[claim.key]);
      const absent = error.problem.kind === 'missing' || !claim.locator;
      throw new Refutation(claim, sought && absent ? await explainMissing(job, place, sought, error.problem) : error.problem);
    });
    await requireTrustworthy(job, place, claims);
    for (const warning of warnings ?? []) job.warn(warning);
    return undefined;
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
  return undefined;
}

/**
 * @param {Job} job
 * @param {Claim[]} claims
 * @param {Try} attempt
 * @returns {Promise<import('./targets.js').Place | undefined>} Undefined when the claims hold because their frame is absent.
 */
async function reachForClaims(job, claims, attempt) {
  const mayBeAbsent = claims.every(holdsWhenAbsent);
  try {
    return await reach(job, claims[0].locator, mayBeAbsent ? { ...attempt, waitMs: 0, last: false } : attempt);
  } catch (error) {
    if (!(error instanceof Obstacle) || error.problem.kind !== 'no frame') throw error;
    if (!mayBeAbsent) throw new Refutation(claims[0], error.problem);
    await callPage(job, (await reach(job, undefined, attempt)).world, 'awaitParsed', attempt);
    return undefined;
  }
}

/**
 * A document that is being left, or the browser's error page, proves nothing.
 * @param {Job} job
 * @param {import('./targets.js').Place} place
 * @param {Claim[]} claims
 */
async function requireTrustworthy(job, { frames, frame, world }, claims) {
  if (claims.some((claim) => claim.negative) && frames.some((each) => each.pending)) throw documentGone();
  if (!frame.unreachable) return;
  const status = await callPage(job, world, 'status');
  throw new Refutation(claims[0], { kind: 'unreachable', message: `the page ${frame.url} ${status >= 400 ? `answered ${status} and is empty` : 'failed to load'}` });
}

/**
 * @param {Job} job
 * @param {Claim} claim
 * @returns {Witness}
 */
function scriptWitness(job, claim) {
  /** @param {Try} attempt */
  const check = async (attempt) => {
    const place = await reach(job, undefined, attempt);
    if (!place.frame.parsed) await callPage(job, place.world, 'awaitParsed', attempt);
    const limit = Math.max(job.command.max_ms - (performance.now() - job.began), GRACE_MS);
    const outcome = await job.race(runUserCode(place.frame, claim.want, job.command.vars), limit);
    if (outcome === TIMED_OUT) throw new Failure({ message: 'the js expression did not finish', check: claim.check, key: claim.key });
    if (outcome.returnless) throw new Failure({ message: 'the js is statements with no return, so it has no value', check: claim.check, key: claim.key });
    // An error is not "false": under not it would pass a typing mistake.
    if (outcome.thrown !== undefined) throw new Refutation(claim, { kind: 'threw', message: '', seen: outcome.thrown, details: outcome.details });
    if (outcome.truthy === claim.negated) throw new Refutation(claim, { kind: 'false', message: '', seen: quote(outcome.value) });
    await requireTrustworthy(job, place, [claim]);
    if (Array.isArray(outcome.value) && !outcome.value.length) job.warn('the js gave an empty list, which counts as true; check its length instead');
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
 * @param {string[]} lines
 * @param {string} want
 */
function linesFinding(lines, want) {
  /** @param {string} text */
  const plain = (text) => text.replace(/\s+/g, ' ').normalize('NFC');
  const matching = lines.filter((line) => plain(line).includes(plain(want)));
  return { holds: matching.length > 0, seen: (matching.length ? matching : lines).map(quote) };
}

/**
 * @param {import('./session.js').Session} session
 * @param {{url?: string, method?: string, status?: number, body_contains?: string, save_as?: string}} want
 * @returns {Exchange[]}
 */
export function matchingRequests(session, { url, method, status, body_contains: part, save_as: saveAs }) {
  const matches = url === undefined ? () => true : urlMatcher(url);
  return session.requests.recent.filter((exchange) => matches(exchange.url)
    && (method?.toUpperCase() ?? exchange.method) === exchange.method
    && (status ?? exchange.status) === exchange.status
    && (part === undefined || exchange.body.includes(part) || decoded(exchange.body.replaceAll('+', ' ')).includes(part))
    && (saveAs === undefined || (exchange.done && exchange.status !== undefined)));
}

/** @param {Exchange} exchange */
function describeExchange({ method, url, status, error, body }) {
  return `${method} ${shorten(url, 200)} → ${status ?? error ?? 'no answer yet'}${body ? `, sent ${quote(body)}` : ''}`;
}

/** @type {Record<string, (session: import('./session.js').Session, want: any) => {holds: boolean, seen: string[]}>} */
const EVENT_CHECKS = {
  dialog: (session, want) => linesFinding(session.activity.dialogs, want),
  console: (session, want) => linesFinding(session.activity.consoleLines, want),
  request(session, want) {
    const matching = matchingRequests(session, want);
    const closest = [matching, matchingRequests(session, { url: want.url }), session.requests.recent].find((list) => list.length) ?? [];
    return { holds: matching.length > 0, seen: closest.slice(-LISTED_EVENTS).map(describeExchange) };
  },
};

/**
 * @param {Job} job
 * @param {Claim} claim
 * @returns {Witness}
 */
function eventWitness(job, claim) {
  const finding = () => EVENT_CHECKS[claim.key](job.session, claim.want);
  const holds = () => finding().holds !== claim.negated;
  const requireHolds = () => {
    if (holds()) return;
    const seen = finding().seen.slice(-LISTED_EVENTS).join('; ') || 'none since the last action began';
    throw new Refutation(claim, { kind: 'false', message: '', seen });
  };
  return {
    async check(attempt) {
      // That nothing happened is known only once the page has arrived and its events have been heard.
      if (claim.negated) await callPage(job, (await reach(job, undefined, attempt)).world, 'awaitParsed', attempt);
      await job.until(holds, attempt.waitMs);
      requireHolds();
    },
    async hold(ms) {
      await job.until(() => !holds(), ms);
      requireHolds();
    },
  };
}
