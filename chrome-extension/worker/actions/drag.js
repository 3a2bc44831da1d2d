// drag: native drag and drop, and libraries that follow the pointer.

import { deliver, sendInput } from '../delivery.js';
import { callPage, settle } from '../page-calls.js';
import { atTarget } from '../pointing.js';
import { Failure, ignore, Obstacle } from '../problems.js';

/** Far enough to pass the distance at which browsers and libraries start a drag. */
const LIFT_PX = 12;
const STEPS = 8;
const INTERCEPT_MS = 2000;
/** Some libraries look on a timer for what lies under the pointer. */
const REST_MS = 100;

/** @param {Job<'drag'>} job */
export async function drag(job) {
  const { to, to_position: toPosition } = job.args;
  // Find the destination first, so that a wrong one fails before anything is picked up. One that appears only in a drag is found later.
  const ahead = await atTarget(job, { locator: to, need: 'drop', position: toPosition, ms: 0 }, async (_, { point }) => point).catch((error) => {
    if (!(error instanceof Obstacle)) throw error;
  });
  const source = await atTarget(job, {}, async (place, { arrive }) => {
    const { mouse } = place.frame.tab;
    await deliver(job, place, () => [arrive(), mouse.down()]).catch(async (error) => {
      if (mouse.pressed.size && !job.signal.aborted) await sendInput(job, place.frame.tab, () => [mouse.move({ x: -1, y: -1 }), mouse.up()]);
      throw error;
    });
    return place;
  });
  const dragging = new Drag(job, source.frame.tab);
  try {
    await dragging.lift(source.world, ahead ?? undefined);
    // A library's own copy of what is dragged may lie over the destination; the browser's never does.
    const need = source.frame.tab.dragged ? 'landing' : 'drop';
    await dragging.carry(await atTarget(job, { locator: to, need, position: toPosition, undismissed: true }, async (_, { point }) => point));
    await dragging.drop();
    const refused = need === 'landing' && await callPage(job, source.world, 'nativeDropRefused').catch(ignore);
    if (refused) job.warn('the destination did not accept the drop');
  } finally {
    dragging.release();
  }
  await settle(job, source.frame);
}

/** Moves what was pressed: by the mouse, or by drag events once the page has begun a native drag. */
class Drag {
  /**
   * @param {Job} job
   * @param {Tab} tab
   */
  constructor(job, tab) {
    this.job = job;
    this.tab = tab;
    this.entered = false;
    tab.dragged = undefined;
  }

  /**
   * @param {World} world
   * @param {Point} [towards]
   */
  async lift(world, towards) {
    const { job, tab } = this;
    const from = tab.mouse.at;
    const angle = towards ? Math.atan2(towards.y - from.y, towards.x - from.x) : 0;
    await Promise.all([job.drive((driver) => driver.interceptDrags(true)), callPage(job, world, 'watchNativeDrag')]);
    await sendInput(job, tab, () => tab.mouse.move({ x: from.x + LIFT_PX * Math.cos(angle), y: from.y + LIFT_PX * Math.sin(angle) }));
    if ((await callPage(job, world, 'nativeDragBegan')) && !(await job.until(() => tab.dragged, INTERCEPT_MS))) {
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
    if (!this.tab.dragged) await this.job.pause(REST_MS);
  }

  /** @param {Point} point */
  async move(point) {
    const { job, tab } = this;
    if (!tab.dragged) {
      await sendInput(job, tab, () => tab.mouse.move(point));
      return;
    }
    tab.mouse.at = point;
    if (!this.entered) await this.dispatch('enter');
    this.entered = true;
    await this.dispatch('over');
    await this.nextFrame();
  }

  async drop() {
    const { job, tab } = this;
    await this.nextFrame();
    if (!tab.dragged) {
      await sendInput(job, tab, () => tab.mouse.up());
      return;
    }
    await this.dispatch('drop');
    tab.mouse.pressed.clear();
    tab.dragged = undefined;
    await this.nextFrame();
  }

  async nextFrame() {
    if (this.tab.main.world) await callPage(this.job, this.tab.main.world, 'nextFrame').catch(ignore);
  }

  /** @param {DragInput['type']} type */
  dispatch(type) {
    const { job, tab } = this;
    return sendInput(job, tab, () => tab.mouse.drag(type, tab.dragged));
  }

  /** Lets go of whatever a failure left in hand. */
  release() {
    const { driver, mouse, dragged } = this.tab;
    const rest = [...(dragged ? [mouse.drag('cancel', dragged)] : []), ...(mouse.pressed.size ? [mouse.up()] : [])];
    void Promise.allSettled([driver.perform(rest), driver.interceptDrags(false)]);
  }
}
