// The numbers that snapshots give to elements. None is given twice, so an old one can only be stale.

import { keep } from '../bounded.js';

const KEPT_FRAMED_BIDS = 20000;
/** The arguments that hold locators, or claims that do. */
const LOCATOR_ARGS = ['to', 'until', 'mask', 'claims', 'locator'];

export class Bids {
  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.next = 1;
    /** @type {Map<number, Locator[]>} The frames around each element that is in one. */
    this.frames = new Map();
  }

  /**
   * @param {number} bid
   * @param {Locator[]} frames
   */
  place(bid, frames) {
    this.frames.delete(bid);
    if (frames.length) keep(this.frames, bid, frames, KEPT_FRAMED_BIDS);
  }

  /**
   * @param {Locator | undefined} locator
   * @returns {Locator[] | undefined}
   */
  framesOf(locator) {
    if (!locator) return undefined;
    const inner = [locator.within, locator.has, locator.has_not, locator.frame?.[0]].map((each) => this.framesOf(each));
    if (inner[3]) return [...inner[3], ...(locator.frame ?? [])];
    return this.frames.get(locator.bid ?? 0) ?? inner.find(Boolean);
  }

  /** @param {any} holder A locator, a claim or a list of either. */
  addFrames(holder) {
    if (typeof holder !== 'object' || holder === null) return;
    for (const inner of Array.isArray(holder) ? holder : LOCATOR_ARGS.map((key) => holder[key])) this.addFrames(inner);
    const frames = this.framesOf(holder);
    if (frames) holder.frame = frames;
  }
}

/**
 * Adds to each locator with a bid the frames that lead to its element.
 * @param {Job} job
 */
export function placeBids({ session, command }) {
  if (session.addOns.has(Bids)) session.addOn(Bids).addFrames([command.target, command.dismiss, ...LOCATOR_ARGS.map((key) => command.args?.[key])]);
}
