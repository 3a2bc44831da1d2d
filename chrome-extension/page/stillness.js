// Waits for a target to stop moving, but only when there is a sign that something may move.

import { describeElement } from './describe.js';
import { state } from './state.js';
import { allRoots, flatContains } from './tree.js';
import { boundsOf } from './visibility.js';
import { nextFrame, Obstacle } from './wait.js';

const RECENT_MS = 100;
const STALLED_FRAMES = 10;
const MOVING_PROPERTY = /^(transform|translate|scale|rotate|top|left|right|bottom|inset|margin|padding|flex|grid|zoom|fontSize)|^(m(in|ax))?(width|height)$/i;

let lastStyleChangeAt = -Infinity;
let lastFrameId = 0;
let pageRequestedFrames = false;

function noteStyleChange() {
  lastStyleChangeAt = performance.now();
}

/** Scripts animate through inline styles and scrolling. */
export function watchForMovement() {
  new MutationObserver(noteStyleChange).observe(document, { subtree: true, attributeFilter: ['style', 'transform'] });
  addEventListener('scroll', () => {
    state.lastScrolledAt = performance.now();
  }, { capture: true, passive: true });
}

/**
 * The page draws animation frame ids from the same counter, so a gap in ours shows that it asked for one.
 * @param {() => void} callback
 */
export function requestOwnFrame(callback) {
  const id = requestAnimationFrame(callback);
  pageRequestedFrames ||= id !== lastFrameId + 1;
  return (lastFrameId = id);
}

/** @returns {{target: Element | null, watchable: boolean}[]} An endless one may have pauses, so its target is watched. */
function movingAnimations() {
  return allRoots().flatMap((root) => root.getAnimations()).flatMap(({ effect, playState, pending, timeline }) => {
    if (playState !== 'running' || !(effect instanceof KeyframeEffect) || !(timeline instanceof DocumentTimeline)) return [];
    if (!effect.getKeyframes().some((frame) => Object.keys(frame).some((property) => MOVING_PROPERTY.test(property)))) return [];
    // Nothing moves before an animation's first frame, which a busy machine delays. A frame out of view may never get one.
    const watchable = effect.getComputedTiming().endTime === Infinity && !(pending && window === window.top);
    return [{ target: effect.pseudoElement ? null : effect.target, watchable }];
  });
}

/**
 * @param {Element} element
 * @param {boolean} [always] Watch it for two frames even with no sign of movement.
 * @returns {Promise<boolean>} Whether time passed, so that what was known of the page is stale.
 */
export async function requireStill(element, always) {
  const moving = () => new Obstacle({ kind: 'moving', message: `${describeElement(element)} keeps moving` });
  const animations = movingAnimations();
  if (animations.some(({ target, watchable }) => !watchable && target && flatContains(target, element))) throw moving();
  cancelAnimationFrame(requestOwnFrame(() => {}));
  if (!always && !animations.length && !pageRequestedFrames && performance.now() - Math.max(lastStyleChangeAt, state.lastScrolledAt) > RECENT_MS) return false;
  const before = boundsOf(element);
  // On a busy machine an animation can stand still over late frames, which shows nothing about it.
  const animated = window === window.top && animations.some(({ target }) => target && flatContains(target, element));
  for (let frame = 0, stalled = 0; frame < 2;) {
    const time = document.timeline.currentTime;
    const drawn = await nextFrame();
    if (!animated || (drawn && document.timeline.currentTime !== time)) frame++;
    else if (++stalled > STALLED_FRAMES) throw moving();
    const now = boundsOf(element);
    if (now.x !== before.x || now.y !== before.y || now.width !== before.width || now.height !== before.height) throw moving();
  }
  pageRequestedFrames = false;
  return true;
}
