// The frames of an allowed page that are not allowed themselves: kept from input, and out of pictures.

import { Job, NAVIGATION_MS } from '../../worker/job.js';
import { loadScript, worldOf } from '../../worker/page-calls.js';
import { Failure, ignore } from '../../worker/problems.js';
import { callOnFrameElement } from '../../worker/targets.js';
import { allowlist } from './policy.js';

export const FOREIGN_FRAME = 'the frame shows a page that is not on the allowlist';

const WORLD_MS = 1000;

export class ForeignFrames {
  /** @param {import('./gate.js').Gate} gate */
  constructor(gate) {
    this.gate = gate;
  }

  /**
   * A frame with no address of its own is as allowed as the document that made it.
   * @param {Frame} frame
   * @returns {boolean}
   */
  isForeign(frame) {
    const { origins } = this.gate.events;
    const origin = origins.get(frame.id) ?? '';
    // A new document's world may be heard of before its address.
    if (origin.startsWith('http') && frame.url.startsWith('http') && URL.parse(frame.url)?.origin !== origin) return true;
    if (frame === frame.tab.main) return false;
    const { parent } = frame;
    if (!parent || this.isForeign(parent)) return true;
    if (!/^(about|blob|data):/.test(frame.url)) return !allowlist.allows(frame.url);
    return !/^(about:srcdoc|data:)/.test(frame.url) && (!origin || origin !== origins.get(parent.id));
  }

  all() {
    return Array.from(this.gate.tab?.frames.values() ?? []).filter((frame) => this.isForeign(frame));
  }

  /** Those whose element is in an allowed document. */
  outermost() {
    return this.all().filter(({ parent }) => parent && !this.isForeign(parent));
  }

  /**
   * Runs an operation of hide-frames.js on a frame's element.
   * @param {Frame} frame
   * @param {string} operation
   * @param {object} [call]
   * @returns {Promise<any>} Null if the frame has gone.
   */
  async callOnElement(frame, operation, call) {
    const { tab, parent } = frame;
    try {
      if (!parent) return null;
      const job = this.job(tab);
      const world = parent.world ?? await worldOf(job, parent, WORLD_MS);
      await loadScript(job, world, 'own/page/hide-frames.js');
      return await callOnFrameElement(world, frame, operation, call);
    } catch (error) {
      if (tab.frames.get(frame.id) === frame) throw error;
      return null;
    }
  }

  /** @param {Tab} tab */
  job({ session }) {
    return new Job(session, { action: 'guard', wait_ms: 0, max_ms: 0 }, this.gate.controller.signal);
  }

  /**
   * Follows a point, or focus, from the top down.
   * @param {Frame} frame
   * @param {Point | 'focus'} place
   * @returns {Promise<Point | 'focus' | null>} Where it is in the frame, if it is.
   */
  async within(frame, place) {
    if (frame === frame.tab.main) return place;
    const { parent } = frame;
    const outer = parent && await this.within(parent, place);
    return outer ? this.callOnElement(frame, 'placeInFrame', { place: outer }) : null;
  }

  /** @type {(gesture: Input[], perform: Driver['perform']) => Promise<unknown>} Beside a foreign frame each input may move the focus, so each is looked at in turn. */
  async keepOut(gesture, perform) {
    if (!this.gate.tab?.main.pending?.started && !this.all().length) return perform(gesture);
    const sent = [];
    for (const input of gesture) if (await this.admitsInput(input)) sent.push(perform([input]).then(ignore, (error) => error));
    const error = (await Promise.all(sent)).find(Boolean);
    return error && Promise.reject(error);
  }

  /**
   * @param {Input} input
   * @returns {Promise<boolean>} False for the rest of a gesture that has strayed into a foreign frame. It throws for the start of one.
   */
  async admitsInput(input) {
    const { tab } = this.gate;
    const type = 'type' in input ? input.type : '';
    if (!tab || type === 'up' || type === 'cancel') return true;
    const continues = /^(keyup|enter|over)$/.test(type) || (input.device === 'mouse' && type === 'move' && input.buttons > 0);
    if (tab.main.pending?.started) {
      // The next page may be anyone's.
      if (continues) return false;
      const job = this.job(tab);
      if (!(await job.until(() => !tab.main.pending?.started || tab.ended, NAVIGATION_MS))) throw new Failure('the page is still navigating');
    }
    const place = 'x' in input ? { x: input.x, y: input.y } : 'focus';
    const found = await Promise.all(this.outermost().map((frame) => this.within(frame, place))).catch((error) => {
      if (continues) return [place];
      throw error;
    });
    if (!found.some(Boolean)) return true;
    if (continues) return false;
    throw new Failure(`the input would land in a frame, and ${FOREIGN_FRAME}`);
  }

  /**
   * @template T
   * @param {() => Promise<T>} capture
   * @returns {Promise<T>}
   */
  async hiddenDuring(capture) {
    const hidden = this.outermost();
    try {
      await Promise.all(hidden.map((frame) => this.callOnElement(frame, 'hideFrame')));
      const picture = await capture();
      if (this.outermost().some((frame) => !hidden.includes(frame))) throw new Error('a frame that is not on the allowlist appeared');
      if (hidden.length) this.gate.controller.warn('frames that are not on the allowlist are blank in the picture');
      return picture;
    } finally {
      await Promise.all(hidden.map((frame) => this.callOnElement(frame, 'showFrame').catch(ignore)));
    }
  }
}
