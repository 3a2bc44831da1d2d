// select.

import { chord } from '../input.js';
import { sendInput } from '../delivery.js';
import { callPage, loadScript, settle } from '../page-calls.js';
import { atTarget, clickOnce, dismisser } from '../pointing.js';
import { Failure, ignore, Obstacle } from '../problems.js';
import { framesOf, withTarget } from '../targets.js';
import { scrollOnce } from '../wheel.js';

/** How long a list gets to show its options before it is scrolled. */
const OPEN_MS = 250;
/** Going through a long list once is not waiting, so it has a limit of its own. */
const SEARCH_MS = 30000;

/** @param {Job<'select'>} job */
export async function select(job) {
  const values = job.args.index ?? job.args.value ?? [];
  const { place, found, chosen } = await withTarget(job, async (at, call) => {
    if (at.barrier && !call.force) throw new Obstacle(at.barrier);
    const list = await callPage(job, at.world, 'prepareSelect', { ...call, values });
    if (list.native) {
      await job.aboutToAct();
      job.beginInput();
    }
    return { place: at, found: list, chosen: list.native && await callPage(job, at.world, 'commitSelect').catch((error) => leftOnChange(error, list.values)) };
  }, { clear: dismisser(job) });
  if (!found.native) return chooseFromList(job, place, values);
  await settle(job, place.frame);
  return chosen;

  /**
   * A select that navigates on change may take its document with it, and must not be set again on the next.
   * @param {any} error
   * @param {string[]} picked
   */
  function leftOnChange(error, picked) {
    if (error.problem?.kind !== 'gone') throw error;
    return picked;
  }
}

/**
 * @param {Job} job
 * @param {Place} place
 * @param {(string | number)[]} values A number is an index.
 */
async function chooseFromList(job, { world, frame }, values) {
  const isOpen = () => callPage(job, world, 'comboboxIsOpen').catch(ignore);
  const frames = { frame: framesOf(job.command.target) };
  // All are counted first, since a list may drop the options that are chosen.
  let opened = false;
  /** @type {Locator[]} */
  const options = [];
  for (const value of values) {
    if (typeof value === 'number' && !opened) {
      if (!(await isOpen())) await clickOnce(job, {});
      opened = true;
    }
    options.push(typeof value === 'number' ? await countTo(job, frames, value) : { option: value });
  }
  for (const option of options) {
    if (!opened && !(await isOpen())) await clickOnce(job, {});
    opened = false;
    const locator = { ...option, ...frames };
    // Clicking a chosen option of a list that takes several would drop it.
    if ((await findOption(job, locator)) === 'free') await clickOnce(job, { locator });
  }
  if (await callPage(job, world, 'listStaysOpen').catch(ignore)) await sendInput(job, frame.tab, () => frame.tab.keyboard.press(chord('Escape')));
  return options.map(({ option }) => option);
}

/**
 * Waits for the open list to have an option at an index.
 * @param {Job} job
 * @param {Locator} locator It has only the list's frames.
 * @param {number} index
 * @returns {Promise<Locator>}
 */
function countTo(job, locator, index) {
  return withTarget(job, async (at, call) => {
    await loadScript(job, at.world, 'page/option-count.js');
    await callPage(job, at.world, 'beginCount', call);
    while (performance.now() - job.began < SEARCH_MS + job.command.wait_ms) {
      const found = await callPage(job, at.world, 'countedOption', { index });
      if (found) return found;
      await scrollOnce(job, at, 'scrollCount', call);
    }
    throw new Failure(`the list could not be counted to index ${index} within ${SEARCH_MS} ms`);
  }, { locator });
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
