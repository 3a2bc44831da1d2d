'use strict';
// The scroll action.

const SCREEN_SHARE = 0.8;

/**
 * The box that scrolls for an element: itself, else the largest one inside it, else the nearest around it.
 * @param {Element | null} element Null for the page, which may scroll an inner box instead of itself.
 * @param {boolean} sideways
 * @returns {Element}
 */
function scrollerFor(element, sideways) {
  const page = document.scrollingElement ?? document.documentElement;
  /** @param {Element} box */
  const scrolls = (box) => (sideways ? box.scrollWidth > box.clientWidth : box.scrollHeight > box.clientHeight)
    && (box === page || /auto|scroll/.test(getComputedStyle(box)[sideways ? 'overflowX' : 'overflowY']));
  if (scrolls(element ?? page)) return element ?? page;
  const inside = queryEveryRoot('*').filter((box) => scrolls(box) && (!element || flatContains(element, box)) && isVisible(box));
  inside.sort((a, b) => b.clientWidth * b.clientHeight - a.clientWidth * a.clientHeight);
  return inside[0] ?? flatClosest(element, scrolls) ?? page;
}

/**
 * @param {Call & {locator?: Locator, dx?: number, dy?: number, screenful?: boolean}} call
 * @returns {Promise<void>}
 */
function scrollTarget(call) {
  return waitFor(call, async () => {
    const { locator, dx, dy } = call;
    const element = locator ? findTarget({ ...call, locator }) : null;
    if (element) requireVisible(element);
    notifyWorker('acting');
    if (element && dx === undefined && dy === undefined && !call.screenful) {
      bringIntoView(element, isInViewport(element) ? 'nearest' : 'center');
    } else {
      const scroller = scrollerFor(element, Boolean(dx) && !dy);
      const top = dy ?? (dx === undefined ? Math.min(scroller.clientHeight, innerHeight) * SCREEN_SHARE : 0);
      scroller.scrollBy({ left: dx ?? 0, top, behavior: 'instant' });
    }
    // The first frame fires scroll events; what their handlers render is there after the second.
    await nextFrame();
    await nextFrame();
  });
}

/**
 * Brings a match into view if one has been rendered.
 * @param {TargetCall} call
 * @returns {boolean}
 */
function revealIfRendered(call) {
  const matches = locateAll(call.locator).filter(isVisible);
  if (!matches.length) throw missing(call.locator);
  const inView = () => matches.some((match) => isInViewport(match));
  if (!inView()) bringIntoView(preferred(matches, call.locator)[0], 'center');
  return inView();
}
