// Scrolls an element into view, or one point of it to where nothing lies over it.

import { flatClosest } from './tree.js';
import { boundsOf, clippersOf, intersection, isInViewport } from './visibility.js';

/** Where in a scrolling box the point is tried, as shares of its size. A sticky bar may take most of it. */
const SCROLL_SPOTS = [0.5, 0.75, 0.25, 0.9, 0.1, 0.98, 0.02, 0.58, 0.42, 0.66, 0.34, 0.83, 0.17];

export function pageScroller() {
  return document.scrollingElement ?? document.documentElement;
}

/**
 * Whether a box has a scroll bar's worth of content along one axis.
 * @param {Element} box
 * @param {boolean} sideways
 */
export function scrollsByItself(box, sideways) {
  return (sideways ? box.scrollWidth > box.clientWidth : box.scrollHeight > box.clientHeight)
    && (box === pageScroller() || /auto|scroll/.test(getComputedStyle(box)[sideways ? 'overflowX' : 'overflowY']));
}

/**
 * @param {Element} element
 * @param {ScrollLogicalPosition} alignment
 * @returns {boolean} Whether it moved.
 */
export function bringIntoView(element, alignment) {
  const before = boundsOf(element);
  const boxed = element.getClientRects().length ? element : flatClosest(element, (ancestor) => ancestor.getClientRects().length > 0);
  boxed?.scrollIntoView({ block: alignment, inline: isInViewport(element) ? 'nearest' : 'center', behavior: 'instant' });
  const after = boundsOf(element);
  return before.x !== after.x || before.y !== after.y;
}

/**
 * @param {Element} element
 * @param {() => Point} pointNow
 * @param {() => unknown} isClear
 * @returns {boolean} If no place is clear, the page is left as it was.
 */
export function scrollPointClear(element, pointNow, isClear) {
  const boxes = [...clippersOf(element), pageScroller()].filter((box) => scrollsByItself(box, true) || scrollsByItself(box, false));
  const offsets = boxes.map(({ scrollLeft: left, scrollTop: top }) => ({ left, top }));
  const viewport = new DOMRect(0, 0, innerWidth, innerHeight);
  /** @type {(box: Element, across: number, down: number) => void} */
  const place = (box, across, down) => {
    const whole = box === pageScroller() ? viewport : box.getBoundingClientRect();
    const shown = intersection(whole, viewport) ?? whole;
    const { x, y } = pointNow();
    box.scrollBy({ left: x - shown.left - shown.width * across, top: y - shown.top - shown.height * down, behavior: 'instant' });
  };
  const spots = (/** @type {Element} */ box, /** @type {boolean} */ sideways) => (scrollsByItself(box, sideways) ? SCROLL_SPOTS : [0.5]);
  for (const box of boxes) place(box, 0.5, 0.5);
  for (const box of boxes) {
    for (const down of spots(box, false)) {
      for (const across of spots(box, true)) {
        place(box, across, down);
        if (isClear()) return true;
      }
    }
    place(box, 0.5, 0.5);
  }
  boxes.forEach((box, i) => box.scrollTo({ ...offsets[i], behavior: 'instant' }));
  return false;
}
