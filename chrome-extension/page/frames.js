// A page's side of reaching into one of its frames.

import { describeElement } from './describe.js';
import { armGuard, KEY_EVENTS, PRESS_EVENTS } from './guard.js';
import { describeCover } from './pointer.js';
import { bringIntoView, scrollPointClear } from './reveal.js';
import { state } from './state.js';
import { requireStill } from './stillness.js';
import { barrierTo, findTarget, requireVisible } from './target.js';
import { beginLook, elementAt, flatParent, focusedElement, matchesCss } from './tree.js';
import { centreOf, intersection, isInViewport, isTransparent, isVisible, shownClipOf } from './visibility.js';
import { Obstacle, waitFor } from './wait.js';

/**
 * Waits for a frame element and holds it.
 * @param {TargetCall & {shown?: Share}} call
 * @returns {Promise<{expectsDocument: boolean, scriptless: boolean, visible: boolean, shown: Share, barrier?: Problem} | null>} Null when focus was asked for and is not in a frame.
 */
export function findFrame(call) {
  return waitFor(call, () => {
    const element = findTarget(call);
    if (!matchesCss(element, 'iframe, frame')) {
      if (call.locator.focused) return null;
      throw new Obstacle({ kind: 'unsuitable', message: `${describeElement(element)} is not a frame` });
    }
    state.frame = element;
    if (element.getAttribute('loading') === 'lazy' && !isInViewport(element)) bringIntoView(element, 'nearest');
    const source = element.getAttribute('src') ?? '';
    return {
      expectsDocument: element.hasAttribute('srcdoc') || !/^(about:|javascript:|$)/.test(source.trim()),
      scriptless: !/\ballow-scripts\b/i.test(element.getAttribute('sandbox') ?? 'allow-scripts'),
      visible: isVisible(element) && !isTransparent(element),
      shown: shownShareOf(element, call.shown),
      barrier: barrierTo(element),
    };
  });
}

/**
 * @param {Element} frame
 * @param {Share} [outer]
 * @returns {Share}
 */
function shownShareOf(frame, outer) {
  const whole = frame.getBoundingClientRect();
  const clip = isVisible(frame) ? shownClipOf(frame, outer) : null;
  const part = clip && intersection(clip, whole);
  if (!part) return [0, 0, 0, 0];
  return [(part.x - whole.x) / whole.width, (part.y - whole.y) / whole.height, part.width / whole.width, part.height / whole.height];
}

/** @returns {Element} */
export function currentFrame() {
  if (!state.frame?.isConnected) throw new Obstacle({ kind: 'detached', message: 'the frame was removed from the page' });
  return state.frame;
}

/**
 * Maps a point of the held frame's viewport into this one, through its border, padding, transforms and zoom.
 * @param {{point: Point, viewport: Point}} inner
 * @returns {Point}
 */
function pointFromFrame({ point, viewport }) {
  const frame = /** @type {HTMLElement} */ (currentFrame());
  const bounds = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  const left = frame.clientLeft + parseFloat(style.paddingLeft);
  const top = frame.clientTop + parseFloat(style.paddingTop);
  const width = frame.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
  const height = frame.clientHeight - parseFloat(style.paddingTop) - parseFloat(style.paddingBottom);
  const x = left + (point.x / viewport.x) * width - frame.offsetWidth / 2;
  const y = top + (point.y / viewport.y) * height - frame.offsetHeight / 2;
  const { a, b, c, d } = transformOf(frame);
  // A transform keeps the centre at the centre of the bounds, whose size also tells of any zoom.
  const centre = centreOf(bounds);
  return {
    x: centre.x + ((a * x + c * y) * bounds.width) / (Math.abs(a) * frame.offsetWidth + Math.abs(c) * frame.offsetHeight),
    y: centre.y + ((b * x + d * y) * bounds.height) / (Math.abs(b) * frame.offsetWidth + Math.abs(d) * frame.offsetHeight),
  };
}

/**
 * How an element and its ancestors turn, skew and scale it in the plane.
 * @param {Element} element
 */
function transformOf(element) {
  const total = new DOMMatrix();
  for (let /** @type {Element | null} */ box = element; box; box = flatParent(box)) {
    const { rotate, scale, transform } = getComputedStyle(box);
    const [across = 1, down = across] = scale === 'none' ? [] : scale.split(' ').map(Number);
    total.preMultiplySelf(new DOMMatrix().rotate(parseFloat(rotate) || 0).scale(across, down).multiply(new DOMMatrix(transform)));
  }
  return total;
}

/** @param {{corners: Point[], viewport: Point}} inner */
export async function cornersFromFrame({ corners, viewport }) {
  await requireStill(currentFrame(), true);
  return { corners: corners.map((point) => pointFromFrame({ point, viewport })), viewport: { x: innerWidth, y: innerHeight } };
}

/**
 * Checks that a point of the held frame is reachable from this document, and swallows presses that land here instead.
 * @param {{point: Point, viewport: Point, unguarded?: boolean, reveal?: boolean}} call
 */
export async function aimThroughFrame(call) {
  const frame = currentFrame();
  requireVisible(frame);
  const reachable = () => elementAt(pointFromFrame(call)) === frame;
  if (call.reveal && !reachable()) scrollPointClear(frame, () => pointFromFrame(call), reachable);
  await requireStill(frame, true);
  beginLook();
  const point = pointFromFrame(call);
  const hit = elementAt(point);
  if (!hit) throw new Obstacle({ kind: 'offscreen', message: `the target in ${describeElement(frame)} is outside the viewport` });
  if (hit !== frame && !call.unguarded) throw new Obstacle({ kind: 'offscreen', message: `${describeElement(frame)} is covered by ${describeCover(hit, frame)}` });
  if (!call.unguarded) armGuard(PRESS_EVENTS, () => `the press landed outside ${describeElement(frame)}`);
  return { point, viewport: { x: innerWidth, y: innerHeight } };
}

/** Swallows keys that arrive here while they are meant for the held frame. */
export function guardKeysForFrame() {
  const frame = currentFrame();
  requireVisible(frame);
  if (focusedElement() !== frame) throw new Obstacle({ kind: 'unfocused', message: `${describeElement(frame)} does not take focus` });
  armGuard(KEY_EVENTS, () => `the page moved focus out of ${describeElement(frame)}`);
}
