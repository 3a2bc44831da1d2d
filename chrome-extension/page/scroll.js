// The scroll action.

import { missing, preferred } from './choose.js';
import { notifyWorker } from './host.js';
import { locateAll } from './locate.js';
import { probePoints } from './pointer.js';
import { bringIntoView, pageScroller, scrollsByItself } from './reveal.js';
import { findTarget, requireVisible } from './target.js';
import { elementAt, flatClosest, flatContains, queryEveryRoot, shadowRootOf } from './tree.js';
import { boundsOf, centreOf, clipOf, isInViewport, isVisible } from './visibility.js';
import { afterRender, nextFrame, waitFor } from './wait.js';

/** @typedef {{point: Point, viewport: Point, dx: number, dy: number}} Turn Where the worker is to turn the wheel, and how far. */

const SCREEN_SHARE = 0.8;
/** How much of a target a box inside it must fill to be what was meant. */
const LIST_SHARE = 0.6;
/** How long a list that has taken the wheel may need to draw. Turning it on meanwhile would skip rows. */
const REDRAW_MS = 500;

/** @type {WeakSet<Element>} Boxes that clip their content and were seen to do nothing with the wheel. */
const stillBoxes = new WeakSet();

/** @type {WeakSet<Element>} Those that were seen to move. */
const wheeledBoxes = new WeakSet();

/** @type {Element | null} The box that was scrolled last. A virtual list drops the row by which it was found. */
let currentScroller = null;

/** @type {(() => Promise<void>) | undefined} */
let afterWheel;

/**
 * The box that scrolls for an element: itself, else the largest one inside it, else the nearest around it.
 * @param {Element | null} element Null for the page, which may scroll an inner box instead of itself.
 * @param {(box: Element) => boolean} scrolls
 * @returns {Element | null}
 */
function scrollerFor(element, scrolls) {
  if (scrolls(element ?? pageScroller())) return element ?? pageScroller();
  const inside = queryEveryRoot('*').filter((box) => (!element || flatContains(element, box)) && scrolls(box) && isVisible(box));
  inside.sort((a, b) => b.clientWidth * b.clientHeight - a.clientWidth * a.clientHeight);
  return inside[0] ?? flatClosest(element, scrolls);
}

/**
 * The box that may move its content by script, as virtual lists do, if it is nearer than the one that scrolls by itself.
 * @param {Element | null} element
 * @param {Element | null} scroller
 * @param {boolean} sideways
 */
function wheelBoxFor(element, scroller, sideways) {
  if (scroller && (!element || flatContains(element, scroller))) return null;
  const length = (/** @type {Element} */ box) => (sideways ? box.clientWidth : box.clientHeight);
  // Neither a cell that cuts its text short nor a column longer than the screen is a list.
  const [least, most] = [element ? length(element) * LIST_SHARE : 0, sideways ? innerWidth : innerHeight];
  const box = scrollerFor(element, (each) => !stillBoxes.has(each) && length(each) > least && length(each) <= most
    && (each.querySelector('* + *, canvas') !== null || shadowRootOf(each) !== null) && /hidden|clip/.test(getComputedStyle(each)[sideways ? 'overflowX' : 'overflowY']));
  return box && box !== scroller && (!scroller || flatContains(scroller, box)) ? box : null;
}

/**
 * @param {Element | null} element
 * @param {number | undefined} dx
 * @param {number | undefined} dy With neither, it goes down by most of a screen.
 * @param {number} [direction] -1 sends that screen up.
 * @param {boolean} [alone] Nothing around the element may move.
 * @returns {Promise<Turn | null>} Null when it has been scrolled.
 */
export async function scrollBox(element, dx, dy, direction = 1, alone = false) {
  const sideways = Boolean(dx) && !dy;
  const found = scrollerFor(element, (each) => scrollsByItself(each, sideways) && (!alone || each === element));
  const scroller = found ?? (alone && element ? element : pageScroller());
  const box = wheelBoxFor(element, found, sideways);
  const down = (/** @type {Element} */ each) => dy ?? (dx === undefined ? Math.min(each.clientHeight, each === box ? clipOf(each).height : innerHeight) * SCREEN_SHARE * direction : 0);
  const destination = { left: scroller.scrollLeft + (dx ?? 0), top: scroller.scrollTop + down(scroller) };
  const scrollByItself = () => scroller.scrollTo({ ...destination, behavior: 'instant' });
  const point = box && wheelPoint(element && flatContains(box, element) ? element : box);
  currentScroller = point ? box : scroller;
  if (point) {
    afterWheel = watchWheel(box, point, scroller, scrollByItself);
    return { point, viewport: { x: innerWidth, y: innerHeight }, dx: dx ?? 0, dy: down(box) };
  }
  scrollByItself();
  await afterRender();
  return null;
}

/** @param {Element} box */
function wheelPoint(box) {
  if (!isInViewport(box)) bringIntoView(box, 'nearest');
  return probePoints(box, undefined).find((point) => flatContains(box, elementAt(point)));
}

/**
 * @param {Element} box
 * @param {Point} point
 * @param {Element} scroller What the browser scrolls with a wheel that nothing takes.
 * @param {() => void} instead What to do if the box takes no notice.
 * @returns {() => Promise<void>} To be called once the wheel has been turned.
 */
function watchWheel(box, point, scroller, instead) {
  const row = elementAt(point) ?? box;
  const state = () => {
    const [inner, outer] = [row, box].map((each) => each.getBoundingClientRect());
    return [row.isConnected, row.textContent, Math.round(inner.x - outer.x), Math.round(inner.y - outer.y)].join();
  };
  const offset = () => `${scroller.scrollLeft} ${scroller.scrollTop}`;
  const [before, offsetBefore] = [state(), offset()];
  const listening = new AbortController();
  /** @type {Event | undefined} */
  let wheel;
  addEventListener('wheel', (event) => (wheel = event), { capture: true, passive: true, signal: listening.signal });
  return async () => {
    const deadline = performance.now() + REDRAW_MS;
    while ((!wheel || (wheel.defaultPrevented && state() === before)) && performance.now() < deadline) await nextFrame();
    await afterRender();
    listening.abort();
    if (wheel?.defaultPrevented || (state() !== before && (offset() === offsetBefore || !row.isConnected))) wheeledBoxes.add(box);
    // A list that has come to its end takes no notice either.
    if (!wheel || wheeledBoxes.has(box)) return;
    stillBoxes.add(box);
    currentScroller = null;
    instead();
    await afterRender();
  };
}

export function finishWheel() {
  return afterWheel?.();
}

/**
 * @param {Call & {locator?: Locator, dx?: number, dy?: number, screenful?: boolean, again?: boolean}} call
 * @returns {Promise<Turn | null>}
 */
export function scrollTarget(call) {
  return waitFor(call, async () => {
    const { locator, dx, dy } = call;
    const goesOn = call.again && locator && currentScroller?.isConnected && (wheeledBoxes.has(currentScroller) || !locateAll(locator).length);
    const element = goesOn ? currentScroller : locator ? findTarget({ ...call, locator }) : null;
    if (element) requireVisible(element);
    notifyWorker('acting');
    if (!element || dx !== undefined || dy !== undefined || call.screenful) return scrollBox(element, dx, dy);
    bringIntoView(element, isInViewport(element) ? 'nearest' : 'center');
    await afterRender();
    return null;
  });
}

/**
 * Brings a match into view if one has been rendered.
 * @param {TargetCall} call
 * @returns {{dx: number, dy: number} | null} How far off it still is, in a box that only the wheel moves.
 */
export function revealIfRendered(call) {
  const matches = locateAll(call.locator).filter(isVisible);
  if (!matches.length) throw missing(call.locator);
  const inView = () => matches.some((match) => isInViewport(match));
  const [best] = preferred(matches, call.locator);
  if (!inView()) bringIntoView(best, 'center');
  if (inView()) return null;
  const [bounds, clip] = [boundsOf(best), clipOf(best)];
  const [from, to] = [centreOf(clip), centreOf(bounds)];
  return bounds.bottom <= clip.top || bounds.top >= clip.bottom ? { dx: 0, dy: to.y - from.y } : { dx: to.x - from.x, dy: 0 };
}
