// snapshot: the page's documents, put together.

import { redaction } from '../../page/live/redact.js';
import { count } from '../live/args.js';
import { Bids } from '../live/bids.js';
import { callPage, loadScript } from '../page-calls.js';
import { Failure, Obstacle, shorten } from '../problems.js';
import { isUnanswered, isWorkerScript } from '../requests.js';
import { framesOf, reach, withTarget } from '../targets.js';

/** @typedef {{entries: SnapshotEntry[], total: number, text: string} & Record<string, any>} Part */

const MOST_ELEMENTS = 1000;
const MOST_FRAMES = 30;
const AWAITED_TYPES = new Set(['Document', 'Script', 'XHR', 'Fetch']);
const POLL_MS = 10000;
const FRAME_WAIT = { waitMs: 250, last: true, thorough: false, number: 0 };

/** @param {Job<'snapshot'>} job */
export async function snapshot(job) {
  const max = count(job.args, 'max', 300, MOST_ELEMENTS);
  const textMax = count(job.args, 'text_max', 6000);
  const reader = new Reader(job, max, textMax);
  const { target } = job.command;
  const locator = Object.keys(target ?? {}).some((key) => key !== 'frame') ? target : undefined;
  /** @type {Part} */
  const { url, title, viewport, scroll, entries, total, text, tree, loading = unanswered(job) } = await withTarget(job, async ({ world }, call) => {
    // A page that never finishes is shown as far as it has come.
    await callPage(job, world, 'awaitParsed', call).catch((error) => {
      if (!call.last || error.problem?.kind !== 'loading') throw error;
      job.warn('the page is still loading');
    });
    if (job.args.format !== 'aria') return reader.read(world, framesOf(target), { ...call, locator });
    await loadScript(job, world, 'page/accessibility/aria-check.js');
    return callPage(job, world, 'ariaSnapshot', { ...call, locator });
  });
  if (tree) return { url, title, loading, tree };

  let spare = max - entries.filter(({ inView }) => inView).length;
  const lines = entries.filter(({ inView }) => inView || spare-- > 0).slice(0, max).map(({ bid, line }) => `[${bid}] ${line}`);
  if (total > lines.length) lines.push(`… ${total - lines.length} more elements were cut: ${max < MOST_ELEMENTS ? 'raise max, or ' : ''}scroll to them`);
  const shown = text.length > textMax ? `${text.slice(0, textMax).toWellFormed()}\n… the text was cut: raise text_max` : text;
  return { url, title, viewport, scroll, loading, elements: lines.join('\n'), text: textMax ? shown : undefined };
}

/** @param {Job} job One that has waited for long is more likely a poll. */
function unanswered({ session, tab }) {
  const open = Array.from(session.requests.open.values()).filter((each) => each.tab === tab && AWAITED_TYPES.has(each.type ?? '')
    && isUnanswered(each) && !isWorkerScript(each) && performance.now() - each.began < POLL_MS);
  return open.length ? `no answer yet to ${shorten(redaction.secrets(open[0].url), 200)}${open.length > 1 ? ` and ${open.length - 1} more` : ''}` : undefined;
}

class Reader {
  /**
   * @param {Job} job
   * @param {number} max
   * @param {number} textMax
   */
  constructor(job, max, textMax) {
    this.job = job;
    this.limits = { max, textMax };
    this.framesLeft = MOST_FRAMES;
  }

  /**
   * @param {World} world
   * @param {Locator[]} frames Those around it.
   * @param {object} [call] With the locator of the part to read.
   * @returns {Promise<Part>} The document, with each frame's elements after the frame's own line.
   */
  async read(world, frames, call) {
    const { job } = this;
    const bids = job.session.addOn(Bids);
    await loadScript(job, world, 'page/live/snapshot.js');
    const firstBid = bids.next;
    // Should no answer come, the document may still have used these.
    bids.next += this.limits.max;
    /** @type {Part} */
    const part = await callPage(job, world, 'snapshotDocument', { ...call, ...this.limits, firstBid });
    if (bids.next === firstBid + this.limits.max) bids.next = part.nextBid;
    const entries = [];
    for (const entry of part.entries) {
      bids.place(entry.bid, frames);
      entries.push(entry);
      if (!entry.frame) continue;
      const inner = await this.readFrame([...frames, { bid: entry.bid }]);
      if (!inner) {
        entry.line += ' (its content was not read)';
        continue;
      }
      entries.push(...inner.entries.map((each) => ({ ...each, inView: each.inView && entry.inView })));
      part.total += inner.total;
      if (inner.text) part.text += `\n[in frame ${entry.bid}]\n${inner.text}`;
    }
    return { ...part, entries };
  }

  /**
   * @param {Locator[]} frames
   * @returns {Promise<Part | undefined>} Undefined for a frame that is loading, gone or out of bounds.
   */
  async readFrame(frames) {
    if (this.framesLeft-- <= 0) return undefined;
    try {
      return await this.read((await reach(this.job, { frame: frames }, FRAME_WAIT)).world, frames);
    } catch (error) {
      this.job.requireLive();
      if (error instanceof Obstacle || (error instanceof Failure && error.problem.fatal)) return undefined;
      throw error;
    }
  }
}
