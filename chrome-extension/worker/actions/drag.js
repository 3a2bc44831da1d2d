// drag: native drag and drop, and libraries that follow the pointer.

import { deliver, sendInput } from '../delivery.js';
import { callPage, settle } from '../page-calls.js';
import { atTarget } from '../pointing.js';
import { Failure, ignore, Obstacle } from '../problems.js';

/** @typedef {import('../job.js').Job} Job */
/** @typedef {import('../tab.js').Tab} Tab */

/** Far enough to pass the distance at which browsers and libraries start a drag. */
const LIFT_PX = 12;
const STEPS = 8;
const INTERCEPT_MS = 2000;

/** @param {Job} job */
export async function drag(job) {
  const { to, to_position: toPosition, position } = job.args;
  // Find the destination first, so that a wrong one fails before anything is picked up. One that appears only in a drag is found later.
  const ahead = await atTarget(job, { locator: to, need: 'drop', position: toPosition, ms: 0 }, async (_, { point }) => point).catch((error) => {
    if (!(error instanceof Obstacle)) throw error;
  });
  const source = await atTarget(job, { position }, async (place, { arrive }) => {
    const { mouse } = place.frame.tab;
    await deliver(job, place, () => Promise.all([arrive(), mouse.down()])).catch(async (error) => {
      if (mouse.held.size && !job.signal.aborted) await sendInput(job, place.frame.tab, () => Promise.all([mouse.move({ x: -1, y: -1 }), mouse.up()]));
      throw error;
    });
    return place;
  });
  const carrier = new Carrier(job, source.frame.tab);
  try {
    await carrier.lift(source.world, ahead ?? undefined);
    // A library's own copy of what is dragged may lie over the destination; the browser's never does.
    const need = carrier.data ? 'landing' : 'drop';
    await carrier.carry(await atTarget(job, { locator: to, need, position: toPosition, undismissed: true }, async (_, { point }) => point));
    await carrier.drop();
    const refused = need === 'landing' && await callPage(job, source.world, 'nativeDropRefused').catch(ignore);
    if (refused) job.warn('the destination did not accept the drop');
  } finally {
    carrier.release();
  }
  await settle(job, source.frame);
}

/** Moves what was pressed: by the mouse, or by drag events once the page has begun a native drag. */
class Carrier {
  /**
   * @param {Job} job
   * @param {Tab} tab
   */
  constructor(job, tab) {
    this.job = job;
    this.tab = tab;
    /** @type {unknown} What a native drag carries. */
    this.data = undefined;
    this.entered = false;
    /** @type {(channel: unknown, method: string, params: any) => void} */
    this.listener = (_, method, params) => {
      if (method === 'Input.dragIntercepted') this.data = params.data;
    };
    job.session.listeners.add(this.listener);
  }

  /**
   * @param {import('../frame.js').World} world
   * @param {Point} [towards]
   */
  async lift(world, towards) {
    const { job, tab } = this;
    const from = tab.mouse.at;
    const angle = towards ? Math.atan2(towards.y - from.y, towards.x - from.x) : 0;
    await Promise.all([job.send('Input.setInterceptDrags', { enabled: true }), callPage(job, world, 'watchNativeDrag')]);
    await sendInput(job, tab, () => tab.mouse.move({ x: from.x + LIFT_PX * Math.cos(angle), y: from.y + LIFT_PX * Math.sin(angle) }));
    if ((await callPage(job, world, 'nativeDragBegan')) && !(await job.until(() => this.data, INTERCEPT_MS))) {
      throw new Failure('the page began a drag that the browser did not take up');
    }
  }

  /** @param {Point} to */
  async carry(to) {
    const from = this.tab.mouse.at;
    for (let step = 1; step <= STEPS; step++) {
      await this.move({ x: from.x + ((to.x - from.x) * step) / STEPS, y: from.y + ((to.y - from.y) * step) / STEPS });
    }
    // Libraries decide on the move after the one that arrives.
    await this.move(to);
  }

  /** @param {Point} point */
  async move(point) {
    const { job, tab } = this;
    if (!this.data) {
      await sendInput(job, tab, () => tab.mouse.move(point));
      return;
    }
    tab.mouse.at = point;
    if (!this.entered) await this.dispatch('dragEnter');
    this.entered = true;
    await this.dispatch('dragOver');
    await this.nextFrame();
  }

  async drop() {
    const { job, tab } = this;
    await this.nextFrame();
    if (!this.data) {
      await sendInput(job, tab, () => tab.mouse.up());
      return;
    }
    await this.dispatch('drop');
    tab.mouse.held.clear();
    this.data = undefined;
    await this.nextFrame();
  }

  async nextFrame() {
    if (this.tab.main.world) await callPage(this.job, this.tab.main.world, 'nextFrame').catch(ignore);
  }

  /** @param {string} type */
  dispatch(type) {
    const { job, tab, data } = this;
    return sendInput(job, tab, () => tab.top.send('Input.dispatchDragEvent', { type, ...tab.mouse.at, data, modifiers: tab.keyboard.modifiers }));
  }

  /** Lets go of whatever a failure left in hand. */
  release() {
    const { job, tab, data } = this;
    job.session.listeners.delete(this.listener);
    if (data) tab.top.send('Input.dispatchDragEvent', { type: 'dragCancel', ...tab.mouse.at, data }).catch(ignore);
    if (tab.mouse.held.size) tab.mouse.up().catch(ignore);
    tab.top.send('Input.setInterceptDrags', { enabled: false }).catch(ignore);
  }
}
