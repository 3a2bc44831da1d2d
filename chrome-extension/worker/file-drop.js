// upload with drop: drags files in from outside the browser.

import { requireCurrent, sendInput } from './delivery.js';
import { callPage, loadScript } from './page-calls.js';
import { atTarget } from './pointing.js';
import { Failure, ignore, isGone, Obstacle, unlessGone } from './problems.js';
import { watchFileReads } from './scripts/watch-file-reads.js';

/** @typedef {import('../page/file-drop.js').DropReport} DropReport */

/** What appears as the files arrive gets its own dragenter first, and a dragover only then. */
const LEAST_MOVES = 2;

/**
 * @param {Job<'upload'>} job
 * @returns {Promise<{place: Place, intoInput: boolean}>} With `intoInput`, the browser is giving them to a file input.
 */
export function dropFiles(job) {
  if (!job.args.files.length) throw new Failure('there are no files to drop');
  return atTarget(job, { need: 'landing' }, async (place, { point, intoFrame }) => {
    if (intoFrame) throw new Failure('the target is a frame; name it with frame, and give an element inside it');
    await loadScript(job, place.world, 'page/file-drop.js');
    const drag = new FileDrag(job, place, point);
    try {
      await callPage(job, place.world, 'watchDrop', { force: job.args.force });
      await drag.hover();
      // The files have been let go, so nothing may be tried again.
      const intoInput = await drag.drop().catch((error) => Promise.reject(error instanceof Obstacle ? new Failure(error.problem) : error));
      return { place, intoInput };
    } finally {
      await drag.release();
    }
  });
}

class FileDrag {
  /**
   * @param {Job<'upload'>} job
   * @param {Place} place
   * @param {Point} point
   */
  constructor(job, place, point) {
    this.job = job;
    this.place = place;
    this.point = point;
    this.paths = job.args.files.flatMap(({ path }) => path ?? []);
    this.inHand = false;
    /** @type {DropReport | undefined} */
    this.report = undefined;
  }

  /** Holds the files over the target until it would take them, or the wait is up. */
  async hover() {
    const { job, place: { world } } = this;
    await this.send('enter');
    for (let moves = 1; ; moves++) {
      await callPage(job, world, 'nextFrame');
      await this.send('over');
      this.report = await callPage(job, world, 'dropReport');
      // The browser routes input to frames by the last picture it drew, and another document would open the file.
      if (!this.report?.reached) throw new Obstacle({ kind: 'missed', message: 'the drag does not reach the target' });
      if (moves >= LEAST_MOVES && (this.report.welcome || performance.now() - job.began > job.command.wait_ms)) return;
    }
  }

  /** @returns {Promise<boolean>} Whether a file input is taking them. */
  async drop() {
    const { job, place: { world, frame } } = this;
    const { tab, pageWorld } = frame;
    const { subject, welcome } = this.report ?? {};
    const endWatch = pageWorld && await job.answer(tab, tab.driver.keepFunction(pageWorld, `(${watchFileReads})()`));
    await this.send('drop').catch((error) => {
      void endWatch?.().catch(ignore);
      throw error;
    });
    const asked = await job.answer(tab, Promise.resolve(endWatch?.().catch(ignore)));
    /** @type {DropReport | undefined} */
    const report = await callPage(job, world, 'dropReport').catch(unlessGone);
    // A page may leave as soon as it has the files.
    const takenBy = report ? report.takenBy : welcome && 'page';
    if (takenBy === 'input') return true;
    if (takenBy !== 'page') {
      const why = takenBy ? 'nothing cancelled the drop event, so a browser would open the file' : 'it does not allow a drop of these files';
      throw new Failure(`${subject} did not accept the drop: ${why}`);
    }
    if (asked?.value === false) throw new Failure(`${subject} did not accept the drop: the page cancelled it, and never asked for the files`);
    return false;
  }

  /** @param {'enter' | 'over' | 'drop'} type */
  async send(type) {
    const { job, place } = this;
    requireCurrent(place);
    if (this.paths.length) {
      this.inHand = type !== 'drop';
      await sendInput(job, place.frame.tab, () => this.input(type));
      return;
    }
    job.beginInput();
    await callPage(job, place.world, 'dragInPlace', { type, files: type === 'enter' ? job.args.files : undefined }).catch((error) => {
      if (type !== 'drop' || !isGone(error)) throw error;
    });
  }

  /** @type {(type: DragInput['type']) => Input} */
  input(type) {
    return { device: 'drag', type, ...this.point, data: undefined, files: this.paths, modifiers: this.place.frame.tab.keyboard.modifiers };
  }

  /** Lets go of whatever a failure left in hand. */
  async release() {
    const { job, place: { world } } = this;
    const ended = Promise.allSettled([this.inHand && world.driver.perform([this.input('cancel')]), world.call('endDrop')]);
    if (!world.frame.tab.frozen) await job.answer(world.frame.tab, ended).catch(ignore);
  }
}
