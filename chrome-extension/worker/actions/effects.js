// What goes around an agent's action, to tell what it did. A page that is not ready is passed over, never waited for.

import { awaitAftermath } from '../aftermath.js';
import { Bids } from '../live/bids.js';
import { Effects } from '../live/effects.js';
import { callPage, loadScript } from '../page-calls.js';
import { ignore } from '../problems.js';
import { isUnanswered } from '../requests.js';

const AT_ONCE = { waitMs: 0, last: true, thorough: false, number: 0 };
const PAGE_MS = 1000;
/** For the requests and downloads that the action began. Later news comes with the next call. */
const ANSWER_MS = 300;
const MOST_BIDS = 20;

/** @param {Job} job */
function readableWorld({ session: { current: tab } }) {
  return tab && !tab.ended && !tab.blank && !tab.frozen && !tab.main.pending ? tab.main.world : undefined;
}

/** @param {Job<'effects_mark'>} job */
export async function effectsMark(job) {
  job.session.addOn(Effects);
  const world = readableWorld(job);
  if (world) await job.race(loadScript(job, world, 'page/live/snapshot.js').then(() => callPage(job, world, 'markChanges')).catch(ignore), PAGE_MS);
}

/** @param {Job<'effects'>} job */
export async function effects(job) {
  const { session } = job;
  /** @type {Changes | undefined} */
  let changes;
  if (readableWorld(job)) await job.race(changesOnceSettled(job).then((found) => void (changes = found), ignore), PAGE_MS + ANSWER_MS);
  const { appeared = [], went = [] } = changes ?? {};
  return { ...session.addOn(Effects).take(), appeared, went };
}

/** @param {Job} job */
async function changesOnceSettled(job) {
  const { session } = job;
  await awaitAftermath(job, AT_ONCE);
  const awaited = session.window.requests.items.filter((each) => /^(XHR|Fetch|Download)$/.test(each.type ?? '') && isUnanswered(each));
  const downloading = () => session.window.downloads.some(({ begun }) => !begun);
  if (awaited.length || downloading()) {
    await job.until(() => !downloading() && awaited.every((each) => each.done || (each.status ?? 0) >= 400), ANSWER_MS);
    await awaitAftermath(job, AT_ONCE, true);
  }
  const [world, bids] = [readableWorld(job), session.addOn(Bids)];
  if (!world) return undefined;
  const firstBid = bids.next;
  // Should no answer come, the document may still have used these.
  bids.next += MOST_BIDS;
  /** @type {Changes | undefined} */
  const changes = await callPage(job, world, 'changesSinceMark', { firstBid }).catch(ignore);
  if (bids.next === firstBid + MOST_BIDS) bids.next = changes?.nextBid ?? firstBid;
  return changes;
}
