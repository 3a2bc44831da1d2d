// select.

import { chord } from '../input.js';
import { sendInput } from '../delivery.js';
import { callPage, settle } from '../page-calls.js';
import { atTarget, clickOnce, dismisser } from '../pointing.js';
import { ignore, Obstacle } from '../problems.js';
import { framesOf, withTarget } from '../targets.js';
import { scrollOnce } from '../wheel.js';

/** How long a list gets to show its options before it is scrolled. */
const OPEN_MS = 250;
/** Going through a long list once is not waiting, so it has a limit of its own. */
const SEARCH_MS = 30000;

/** @param {Job<'select'>} job */
export async function select(job) {
  const values = job.args.value;
  const { place, found, chosen } = await withTarget(job, async (at, call) => {
    if (at.barrier && !call.force) throw new Obstacle(at.barrier);
    const list = await callPage(job, at.world, 'prepareSelect', { ...call, values });
    if (list.native) job.beginInput();
    return { place: at, found: list, chosen: list.native ? await callPage(job, at.world, 'commitSelect').catch(leftOnChange) : values };
  }, { clear: dismisser(job) });
  if (found.native) await settle(job, place.frame);
  else await chooseFromList(job, place, values);
  return chosen;

  /**
   * A select that navigates on change may take its document with it, and must not be set again on the next.
   * @param {any} error
   */
  function leftOnChange(error) {
    if (error.problem?.kind !== 'gone') throw error;
    return values;
  }
}

/**
 * @param {Job} job
 * @param {Place} place
 * @param {string[]} values
 */
async function chooseFromList(job, { world, frame }, values) {
  const isOpen = () => callPage(job, world, 'comboboxIsOpen').catch(ignore);
  for (const option of values) {
    if (!(await isOpen())) await clickOnce(job, {});
    const locator = { option, frame: framesOf(job.command.target) };
    // Clicking a chosen option of a list that takes several would drop it.
    if ((await findOption(job, locator)) === 'free') await clickOnce(job, { locator });
  }
  if (await callPage(job, world, 'listStaysOpen').catch(ignore)) await sendInput(job, frame.tab, () => frame.tab.keyboard.press(chord('Escape')));
}

/**
 * Waits for an option, and scrolls through its list meanwhile.
 * @param {Job} job
 * @param {Locator} locator
 * @returns {Promise<'chosen' | 'free'>}
 */
async function findOption(job, locator) {
  const state = await withTarget(job, async (at, call) => {
    for (let waitMs = call.number ? 0 : Math.min(call.waitMs, OPEN_MS); ; waitMs = 0) {
      try {
        return await callPage(job, at.world, 'optionState', { ...call, waitMs });
      } catch (error) {
        if (!(error instanceof Obstacle) || error.problem.kind !== 'missing') throw error;
        await scrollOnce(job, at, 'searchList', call);
        if (performance.now() - job.began > SEARCH_MS || !(await callPage(job, at.world, 'listHasMore'))) throw error;
      }
    }
  }, { locator });
  if (state !== 'unknown') return state;
  return atTarget(job, { locator, need: 'landing' }, async ({ world, frame }, { arrive }) => {
    await sendInput(job, frame.tab, arrive);
    return callPage(job, world, 'hoveredOptionState', { locator });
  });
}
