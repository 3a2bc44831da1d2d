// What is drawn over or taken out of a page for a picture, and the highlight action.

import { locateAll } from './locate.js';
import { bringIntoView, pageScroller } from './reveal.js';
import { requireStill } from './stillness.js';
import { findTarget, requireVisible } from './target.js';
import { adoptSheet, allRoots, beginLook } from './tree.js';
import { boundsOf, isInViewport, isVisible } from './visibility.js';
import { afterRender, sleep, waitFor } from './wait.js';

const HIGHLIGHT_MS = 2000;
const FONT_WAIT_MS = 3000;

/** @type {(() => void)[]} */
const undos = [];

/**
 * Styles an element through an animation, which leaves its attributes alone.
 * @param {TargetCall} call
 */
export function highlightTarget(call) {
  return waitFor(call, () => {
    const element = findTarget(call);
    requireVisible(element);
    if (!isInViewport(element)) bringIntoView(element, 'center');
    const outline = { outline: '3px solid #ff00aa', outlineOffset: '2px' };
    element.animate([outline, outline], HIGHLIGHT_MS);
  });
}

/**
 * The target's box in the viewport, once it is in view and still.
 * @param {TargetCall} call
 */
export function framePicture(call) {
  return waitFor(call, async () => {
    const element = findTarget(call);
    requireVisible(element);
    bringIntoView(element, 'nearest');
    await requireStill(element);
    const { left, top, right, bottom } = boundsOf(element);
    return { corners: [{ x: left, y: top }, { x: right, y: bottom }], viewport: { x: innerWidth, y: innerHeight } };
  });
}

/** Makes the page look the same from one picture to the next. */
export async function steadyPicture() {
  await Promise.race([document.fonts.ready, sleep(FONT_WAIT_MS)]);
  beginLook();
  undos.push(adoptSheet(allRoots(), '*, *::before, *::after { caret-color: transparent !important }'));
  stopAnimations((paused) => {
    paused.currentTime = 0;
    undos.push(() => paused.play());
  });
}

/**
 * Readies the page for a picture of all of it. Chrome takes that without scrollbars, which makes the page wider than
 * it was measured, and draws sticky and fixed parts wherever scrolling has put them.
 */
export async function wholePicture() {
  const [left, top] = [scrollX, scrollY];
  const viewport = pageScroller();
  const hasScrollbar = viewport.clientWidth < innerWidth || viewport.clientHeight < innerHeight;
  if (!hasScrollbar && !left && !top) return;
  undos.push(adoptSheet([document], ':root { scrollbar-width: none !important }'));
  scrollTo({ left: 0, top: 0, behavior: 'instant' });
  undos.push(() => scrollTo({ left, top, behavior: 'instant' }));
  // The page hears of the scroll in one frame, and may move its header in the next.
  await afterRender();
}

/** @param {(animation: Animation) => void} onPause An endless animation is paused, and any other is finished. */
export function stopAnimations(onPause) {
  for (const animation of allRoots().values().flatMap((root) => root.getAnimations())) {
    if (animation.playState !== 'running' || animation.playbackRate === 0) continue;
    if (animation.effect?.getComputedTiming().endTime === Infinity) {
      animation.pause();
      onPause(animation);
    } else {
      animation.finish();
    }
  }
}

/** @param {{locator: Locator}} call */
export function maskPicture({ locator }) {
  for (const bounds of locateAll(locator).filter(isVisible).map(boundsOf)) {
    const mask = document.createElement('flowctl-mask');
    const left = Math.floor(bounds.left + scrollX);
    const top = Math.floor(bounds.top + scrollY);
    mask.style.cssText = `all: initial; display: block; position: absolute; background: #f0f; pointer-events: none; left: ${left}px; top: ${top}px;
      width: ${Math.ceil(bounds.right + scrollX) - left}px; height: ${Math.ceil(bounds.bottom + scrollY) - top}px`;
    // As a popover it is in the top layer, above modal dialogs too.
    mask.popover = 'manual';
    document.documentElement.append(mask);
    mask.showPopover();
    undos.push(() => mask.remove());
  }
}

export function restorePicture() {
  for (const undo of undos.splice(0)) undo();
}
