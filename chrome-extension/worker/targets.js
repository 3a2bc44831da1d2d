// Reaches a locator's frame, and waits for its target there.

import { onlyRunsCode, openBlank } from './blank-page.js';
import { callPage, loadScript, worldOf } from './page-calls.js';
import { documentGone, Failure, ignore, Obstacle, quote } from './problems.js';

/**
 * @typedef {object} Place A document and those around it.
 * @property {Frame[]} frames From the top down.
 * @property {World[]} outer The worlds around it, from the top down. Each holds the next frame's element.
 * @property {Frame} frame
 * @property {World} world
 * @property {boolean} hidden A frame on the way is hidden.
 * @property {boolean} [scriptless] A frame on the way has a sandbox that allows no scripts.
 * @property {number[]} [shown] The part of its viewport that the documents around it show.
 * @property {Problem} [barrier] Why a user could not get into a frame on the way.
 */

const SEARCHED_FRAMES = 12;
/** A frame in another process may be slow to answer on a busy machine. */
const SEARCH_MS = 4000;
const FALLBACK_MS = 1000;

/** A frame that a locator names is not there. */
export class MissingFrame extends Obstacle {
  /**
   * @param {Problem} problem
   * @param {Place} place Where it was looked for.
   */
  constructor(problem, place) {
    super(problem);
    this.place = place;
  }
}

/**
 * Nothing can be learnt from the browser's error page.
 * @param {Job} job
 * @param {Place} place
 */
export async function refuseErrorPage(job, { frame, world }) {
  if (!frame.unreachable) return;
  const status = await callPage(job, world, 'status');
  throw new Obstacle({ kind: 'unreachable', message: `the page ${frame.url} ${status >= 400 ? `answered ${status} and is empty` : 'failed to load'}` });
}

/**
 * The frames that a locator names. Those of the locators nested in it count too.
 * @param {Locator | undefined} locator
 * @returns {Locator[]}
 */
export function framesOf(locator) {
  if (!locator) return [];
  const own = locator.frame?.flatMap((frame) => [...framesOf(frame), frame]);
  return own ?? [locator.within, locator.and].map(framesOf).find((frames) => frames.length) ?? [];
}

/**
 * @param {Job} job
 * @param {Locator | undefined} locator
 * @param {Try} attempt
 * @returns {Promise<Place>}
 */
export async function reach(job, locator, attempt) {
  const staysBlank = job.tab.blank && onlyRunsCode(job);
  if (staysBlank) await openBlank(job);
  const { main } = staysBlank ? job.tab : job.page;
  /** @type {Place} */
  const place = { frames: [main], outer: [], frame: main, world: await worldOf(job, main, attempt.waitMs), hidden: false };
  for (const frame of framesOf(locator)) await enter(job, place, frame, attempt);
  while (locator?.focused && place.frame.tab.frames.size > 1 && (await enter(job, place, { focused: true }, attempt)));
  return place;
}

/**
 * @param {Job} job
 * @param {Place} place
 * @param {Locator} locator
 * @param {Try} attempt
 * @returns {Promise<boolean>} Whether it went in.
 */
async function enter(job, place, locator, attempt) {
  const { world, frame: { tab } } = place;
  const found = await callPage(job, world, 'findFrame', { ...attempt, locator, shown: place.shown }).catch((error) => {
    if (error.problem?.kind !== 'missing') throw error;
    throw new MissingFrame({ ...error.problem, kind: 'no frame', message: error.message.replace('nothing', 'no frame') }, place);
  });
  if (!found) return false;
  const { frameId = '' } = await job.answer(tab, tab.driver.element(world, 'frame'));
  const frame = tab.frames.get(frameId);
  if (!frame) throw documentGone();
  const loading = () => found.expectsDocument && frame.url === 'about:blank';
  if (!(await job.until(() => !loading(), attempt.waitMs))) throw new Obstacle({ kind: 'loading', message: 'the frame has not loaded its page' });
  place.world = await worldOf(job, frame, attempt.waitMs);
  place.scriptless ||= found.scriptless;
  if (place.scriptless) await loadScript(job, place.world, 'page/scriptless.js');
  place.outer.push(world);
  place.frames.push((place.frame = frame));
  place.hidden ||= !found.visible;
  place.shown = found.shown;
  place.barrier ??= found.barrier;
  return true;
}

/**
 * Repeats an attempt on the command's target for as long as the command allows.
 * @template T
 * @param {Job<object>} job
 * @param {(place: Place, call: Try & {locator: Locator, force?: boolean}) => Promise<T>} act
 * @param {{locator?: Locator, ms?: number, clear?: () => Promise<boolean>}} [options]
 * @returns {Promise<T>}
 */
export async function withTarget(job, act, { locator = job.command.target ?? {}, ms = job.command.wait_ms, clear } = {}) {
  /** @type {Place | undefined} */
  let place;
  try {
    return await job.retry(ms, async (attempt) => {
      job.place = place = await reach(job, locator, attempt);
      return act(place, { ...attempt, locator, force: Reflect.get(job.args, 'force') });
    }, clear);
  } catch (error) {
    if (!(error instanceof Obstacle) || error.problem.kind !== 'missing' || !place) throw error;
    const fallsBack = job.command.text_fallback && locator === job.command.target && !job.selectorHasMatched;
    if (fallsBack && await fallBackToText(job, place)) return withTarget(job, act, { ms: Math.min(ms, FALLBACK_MS), clear });
    throw new Obstacle(await explainMissing(job, place, locator, error.problem));
  }
}

/**
 * Makes the target's text its locator, if exactly one element shows it.
 * @param {Job} job
 * @param {Place} place
 */
async function fallBackToText(job, { world }) {
  const { selector, text } = job.command.target ?? {};
  const locator = { text, exact: true };
  if ((await callPage(job, world, 'countVisible', { locator })) !== 1) return false;
  job.doubts.push({ code: 'text_fallback', text: `nothing matches the selector ${quote(selector)}, so the one element with the text ${quote(text)} was used; mend the selector, or remove it` });
  job.command = { ...job.command, target: locator, text_fallback: false };
  return true;
}

/**
 * Adds to a problem why the page may lack the target: it failed to load, or another frame has it.
 * @param {Job} job
 * @param {Place} place
 * @param {Locator} locator
 * @param {Problem} problem
 * @returns {Promise<Problem>}
 */
export async function explainMissing(job, place, locator, problem) {
  if (place.frame.unreachable) return { ...problem, details: [`the page ${place.frame.url} failed to load`] };
  const others = Array.from(place.frame.tab.frames.values()).filter((frame) => frame !== place.frame).slice(0, SEARCHED_FRAMES);
  const hints = await Promise.all(others.map((frame) => job.race(frameHint(job, frame, locator).catch(ignore), SEARCH_MS)));
  return { ...problem, details: [...hints.filter((hint) => typeof hint === 'string'), ...(problem.details ?? [])] };
}

/**
 * @param {Job} job
 * @param {Frame} frame
 * @param {Locator} locator
 * @returns {Promise<string | undefined>}
 */
async function frameHint(job, frame, locator) {
  if (!frame.world || !(await callPage(job, frame.world, 'countVisible', { locator }))) return undefined;
  if (frame === frame.tab.main) return 'it is in the page itself, outside any frame';
  const path = await framePath(frame);
  return `it is inside a frame (${frame.url}); add frame: ${path.length > 1 ? `[${path.join(', ')}]` : path[0]}`;
}

/**
 * The locators of the frame elements that lead to a frame, as YAML, from the top down.
 * @param {Frame} frame
 * @returns {Promise<string[]>}
 */
async function framePath(frame) {
  if (frame === frame.tab.main) return [];
  const { parent } = frame;
  if (!parent?.world) throw new Failure('the frame was removed from the page');
  const own = await callOnFrameElement(parent.world, frame, 'frameLocator');
  return [...(await framePath(parent)), own];
}

/** @type {(parent: World, frame: Frame, operation: string, call?: object) => Promise<any>} */
export async function callOnFrameElement(parent, frame, operation, call) {
  return parent.call(operation, call, await parent.driver.frameElement(parent, frame.id));
}
