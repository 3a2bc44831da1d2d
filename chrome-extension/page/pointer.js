// Finds the point at which a target really receives the pointer.

import { roleOf } from './aria-role.js';
import { isInteractive } from './aria-state.js';
import { toggleFor } from './choices.js';
import { actsAsControl, isToggleInput, visibleLabelOf } from './controls.js';
import { describeElement, describeLocator } from './describe.js';
import { armGuard, guardReport, PRESS_EVENTS, releaseGuard, TOUCH_EVENTS } from './guard.js';
import { locateAll } from './locate.js';
import { bringIntoView, scrollPointClear } from './reveal.js';
import { state } from './state.js';
import { requireStill } from './stillness.js';
import { findTarget, requireEnabled, requireVisible } from './target.js';
import { allRoots, beginLook, elementAt, flatClosest, flatContains, flatParent, matchesCss } from './tree.js';
import { boundsOf, boxesOf, centreOf, clippersOf, inertRootOf, intersection, isInViewport, isRendered, isVisible, whyHidden } from './visibility.js';
import { nextFrame, Obstacle, waitFor } from './wait.js';

/** @typedef {TargetCall & {position?: Point, need?: string, framed?: boolean, rescroll?: number}} AimCall */

const SCROLL_ALIGNMENTS = /** @type {const} */ (['center', 'end', 'start']);
const PROBE_FRACTIONS = [[0.5, 0.5], [0.2, 0.5], [0.8, 0.5], [0.5, 0.2], [0.5, 0.8]];
const FINE_FRACTIONS = [0.02, 0.1, 0.3, 0.5, 0.7, 0.9, 0.98].flatMap((across, _, all) => all.map((down) => [across, down]));
const POINTER_EVENTS = [...PRESS_EVENTS, 'pointermove'];
const WRAPPER_DEPTH = 4;
const TAP_FRAMES = 3;
/** Shares of a line's length, from its middle outwards. They are uneven, so that not all fall between dashes. */
const STROKE_FRACTIONS = [0.5, 0.47, 0.56, 0.39, 0.66, 0.29, 0.75, 0.21, 0.86, 0.12, 0.95, 0.04];
const PROBED_SHAPES = 4;

/**
 * Waits until the target can be pressed, and arms the guard.
 * `need` is 'hover' (a disabled target will do), 'landing' (the same, with no guard), 'drop' (so will a covered one), 'tap', 'toggle' or nothing.
 * @param {AimCall} call
 */
export function aim(call) {
  let rescroll = call.rescroll;
  let scrolls = 0;
  return waitFor(call, async () => {
    let { control, surface } = pointerTarget(call);
    if (rescroll !== undefined) bringIntoView(surface, SCROLL_ALIGNMENTS[rescroll % SCROLL_ALIGNMENTS.length]);
    rescroll = undefined;
    if (!call.force && await requireStill(surface, call.framed)) {
      beginLook();
      ({ control, surface } = pointerTarget(call));
    }
    let point = hitPoint(control, surface, call);
    // Scrolling helps a target that is out of view or under a sticky bar. Each way of doing it is tried in turn.
    while (!point && scrolls <= SCROLL_ALIGNMENTS.length && mayBeScrolledClear(surface, call)) {
      const alignment = SCROLL_ALIGNMENTS[scrolls++];
      const moved = alignment ? bringIntoView(surface, alignment) : scrollPointClear(surface, () => bestPoint(surface, call.position), () => hitPoint(control, surface, call));
      if (moved && !call.force) {
        await requireStill(surface, true);
        // That scroll was instant and is over, so the next target need not be watched for it.
        state.lastScrolledAt = -Infinity;
      }
      beginLook();
      point = hitPoint(control, surface, call);
    }
    if (!point) throw blocked(surface, call.position);
    state.target = control;
    // A frame's input goes to its own document, unseen by any guard here.
    const intoFrame = Boolean(elementAt(point)?.matches('iframe, frame, embed, object'));
    if (call.need !== 'drop' && call.need !== 'landing' && !intoFrame) armPointerGuard(control, call);
    return { point, viewport: { x: innerWidth, y: innerHeight }, intoFrame };
  });
}

/**
 * The control to operate, and the element to press for it.
 * @param {AimCall} call
 * @returns {{control: Element, surface: Element}}
 */
function pointerTarget(call) {
  const found = findTarget(call);
  const control = call.need === 'toggle' ? toggleFor(found) : found;
  const label = isToggleInput(control) ? visibleLabelOf(control) : undefined;
  const bounds = control.getBoundingClientRect();
  const tucked = label && (!isVisible(control) || bounds.width < 3 || bounds.height < 3 || bounds.right + scrollX < 0
    || !receives(control, control, elementAt(centreOf(bounds))));
  const surface = tucked ? label : contentIfBoxless(control);
  if (!call.force) {
    requireVisible(surface);
    if (!['hover', 'landing', 'drop'].includes(call.need ?? '')) requireEnabled(control);
  }
  return { control, surface };
}

/**
 * A link around floated or positioned content has no size of its own, and is pressed through that content.
 * @param {Element} control
 */
function contentIfBoxless(control) {
  if (isVisible(control) || !isRendered(control) || !isInteractive(control)) return control;
  return Array.from(control.querySelectorAll('*')).find(isVisible) ?? control;
}

/**
 * Nothing is gained by scrolling under a veil that covers the whole viewport.
 * @param {Element} surface
 * @param {AimCall} call
 */
function mayBeScrolledClear(surface, call) {
  const point = probePoints(surface, call.position)[0];
  const cover = point && elementAt(point)?.getBoundingClientRect();
  if (!cover || !isInViewport(surface)) return true;
  return cover.width < innerWidth * 0.95 || cover.height < innerHeight * 0.95 || flatContains(/** @type {Element} */ (elementAt(point)), surface);
}

/**
 * Where the pointer would go if all of the target showed.
 * @param {Element} surface
 * @param {Point | undefined} position
 * @returns {Point}
 */
function bestPoint(surface, position) {
  const bounds = boundsOf(surface);
  return position ? { x: bounds.left + position.x, y: bounds.top + position.y } : strokePoints(surface)[0] ?? centreOf(boxesOf(surface)[0] ?? bounds);
}

/**
 * Points along the outlines of a drawing. A bent line leaves most of its box empty.
 * @param {Element} element
 * @returns {Point[]}
 */
function strokePoints(element) {
  if (!(element instanceof SVGElement)) return [];
  const shapes = [element, ...element.querySelectorAll('*')].filter((shape) => shape instanceof SVGGeometryElement).filter(isRendered);
  return shapes.slice(0, PROBED_SHAPES).flatMap((shape) => {
    const [length, matrix] = [shape.getTotalLength(), shape.getScreenCTM()];
    if (!length || !matrix) return [];
    return STROKE_FRACTIONS.map((share) => shape.getPointAtLength(length * share).matrixTransform(matrix)).map(({ x, y }) => ({ x, y }));
  });
}

/**
 * @param {Element} surface
 * @param {Point | undefined} position
 * @returns {Point[]} Points inside the viewport, best first.
 */
export function probePoints(surface, position) {
  const viewport = new DOMRect(0, 0, innerWidth, innerHeight);
  const shows = (/** @type {Point} */ { x, y }) => intersection(new DOMRect(x, y, 1, 1), viewport);
  if (position) return [bestPoint(surface, position)].filter(shows);
  const boxes = boxesOf(surface).map((box) => intersection(box, viewport)).filter((box) => box !== null).slice(0, 8);
  // A shape may be hollow, and a label may be mostly link.
  const patchy = surface instanceof SVGElement || (surface instanceof HTMLLabelElement && surface.querySelector('a, button'));
  const grid = (/** @type {number[][]} */ fractions) => fractions.flatMap(([across, down]) => boxes.map((box) => ({ x: box.left + box.width * across, y: box.top + box.height * down })));
  return [...grid(PROBE_FRACTIONS), ...strokePoints(surface).filter(shows), ...grid(patchy ? FINE_FRACTIONS : [])];
}

/**
 * @param {Element} control
 * @param {Element} surface
 * @param {AimCall} call
 * @returns {Point | undefined}
 */
function hitPoint(control, surface, call) {
  const points = probePoints(surface, call.position);
  if (call.force) return isInViewport(surface) ? points[0] : undefined;
  const clear = points.find((point) => receives(control, surface, elementAt(point)));
  return clear ?? (call.need === 'drop' && isInViewport(surface) ? points[0] : undefined);
}

/**
 * Whether a press on `hit` operates the control.
 * @param {Element} control
 * @param {Element} surface
 * @param {Element | null} hit
 */
function receives(control, surface, hit) {
  if (!hit) return false;
  if (flatContains(control, hit)) return true;
  // Firefox finds the image, not its area.
  if (control instanceof HTMLAreaElement && hit instanceof HTMLImageElement && hit.useMap === `#${control.closest('map')?.name}`) return true;
  // A link inside a label does not operate the label's control.
  const owner = flatClosest(hit, (element) => matchesCss(element, 'a[href], button, input, select, textarea, label'));
  if (owner === control || (owner instanceof HTMLLabelElement && owner.control === control)) return true;
  if (isToggleInput(control) && control.parentElement?.contains(hit) && visibleLabelOf(control) === control.parentElement && !owner) return true;
  if (surface !== control) return false;
  // The text of a button may be under the button's own ripple, or take no pointer events.
  const button = flatClosest(control, actsAsControl);
  if (button && button !== control && flatClosest(hit, actsAsControl) === button && isInViewport(control)) return true;
  return roleOf(control) === 'combobox' && sharesWrapper(control, hit);
}

/**
 * Select widgets lay their placeholder over the field, and listen on a wrapper around both.
 * @param {Element} field
 * @param {Element} hit
 */
export function sharesWrapper(field, hit) {
  const tallest = field.getBoundingClientRect().height * 3;
  let wrapper = flatParent(field);
  for (let depth = 0; wrapper && depth < WRAPPER_DEPTH && wrapper.getBoundingClientRect().height <= tallest; depth++) {
    if (flatContains(wrapper, hit)) return hit.getBoundingClientRect().height <= tallest;
    wrapper = flatParent(wrapper);
  }
  return false;
}

/**
 * @param {Element} surface
 * @param {Point | undefined} position
 */
function blocked(surface, position) {
  const point = probePoints(surface, position)[0];
  const hit = point && isInViewport(surface) ? elementAt(point) : null;
  const subject = describeElement(surface);
  if (!isVisible(surface)) return new Obstacle({ kind: 'hidden', message: `${subject} has nothing to press, as it is hidden: ${whyHidden(surface)}` });
  const { width, height } = boundsOf(surface);
  if (position && (position.x < 0 || position.y < 0 || position.x > width || position.y > height)) {
    return new Obstacle({ kind: 'covered', message: `the position ${position.x}, ${position.y} is outside ${subject}, which is ${Math.round(width)} by ${Math.round(height)}` });
  }
  const clipper = !hit && clippersOf(surface).find((box) => !intersection(box.getBoundingClientRect(), boundsOf(surface)));
  if (clipper) return new Obstacle({ kind: 'covered', message: `${subject} is clipped by ${describeElement(clipper, false)}` });
  if (!hit) return new Obstacle({ kind: 'covered', message: `${subject} is outside the viewport, and scrolling does not bring it in` });
  if (getComputedStyle(surface).pointerEvents === 'none') return new Obstacle({ kind: 'covered', message: `${subject} has pointer-events: none` });
  const inert = inertRootOf(surface);
  if (inert) return new Obstacle({ kind: 'covered', message: `${subject} is inside the inert ${describeElement(inert, false)}` });
  return new Obstacle({ kind: 'covered', message: `${subject} is covered by ${describeCover(hit, surface)}` });
}

/**
 * Names what was hit, and the whole overlay that it is part of.
 * @param {Element} hit
 * @param {Element} surface
 */
export function describeCover(hit, surface) {
  const overlay = flatClosest(hit, (element) => {
    const parent = flatParent(element);
    return !parent || flatContains(parent, surface);
  });
  return describeElement(hit) + (overlay && overlay !== hit ? ` in ${describeElement(overlay, false)}` : '');
}

/**
 * @param {Element} control
 * @param {AimCall} call
 */
function armPointerGuard(control, call) {
  clickArrived = false;
  const { within } = call.locator;
  if (within) watchForRedraw();
  armGuard(call.need === 'tap' ? [...POINTER_EVENTS, ...TOUCH_EVENTS] : POINTER_EVENTS, (event) => {
    if (call.force) return '';
    const { clientX, clientY } = /** @type {PointerEvent} */ (event);
    const hit = elementAt({ x: clientX, y: clientY });
    try {
      // Hovering may have made the page render a new element in its place.
      if (!control.isConnected) state.target = control = pointerTarget({ ...call, last: true }).control;
      // A list may have given the row to another record. The target's own words may change on hover, so only the row is asked.
      if (within && redrawn && !locateAll(within).some((scope) => flatContains(scope, control))) {
        return `${describeElement(control)} was no longer within ${describeLocator(within)} when the pointer arrived`;
      }
      if (call.need !== 'hover') requireEnabled(control);
    } catch (error) {
      return /** @type {Error} */ (error).message;
    }
    if (receives(control, control, hit)) return '';
    return `${describeElement(control)} was covered by ${hit ? describeCover(hit, control) : 'nothing'} when the pointer arrived`;
  }, (event) => {
    const { type, clientX: x, clientY: y } = /** @type {PointerEvent} */ (event);
    if (type === 'pointerdown') pressedAt = { x, y };
    if (type === 'click') clickArrived ||= event.composedPath().includes(control) || receives(control, control, elementAt({ x, y }));
    return '';
  });
}

let redrawn = false;

/** @type {MutationObserver | undefined} */
let redrawObserver;

/** Notes the first change of content, so that a page that has none is not searched twice. */
function watchForRedraw() {
  redrawn = false;
  redrawObserver ??= new MutationObserver((_, observer) => {
    redrawn = true;
    observer.disconnect();
  });
  for (const root of allRoots()) redrawObserver.observe(root, { subtree: true, childList: true, characterData: true });
}

let clickArrived = false;

/** @type {Point} */
let pressedAt = { x: 0, y: 0 };

/** A press can shift the page, as a message under the field that loses focus does, and then no click follows it. */
export async function finishClick() {
  const report = await releaseGuard();
  if (clickArrived || report.verdict !== 'hit' || !state.target) return report;
  beginLook();
  const control = flatClosest(state.target, actsAsControl);
  // Tabs, options and whatever opens a popup often act on the press alone.
  if (!control || !/^(button|link|checkbox|radio|switch)$/.test(roleOf(control)) || matchesCss(control, '[aria-haspopup], [aria-expanded]')) return report;
  const moved = isVisible(control) && !intersection(boundsOf(control), new DOMRect(pressedAt.x, pressedAt.y, 1, 1));
  return { ...report, unclicked: { subject: describeElement(control), moved } };
}

/** A tap's click follows its touch by a little, and does not come if the page cancels the touch. */
export async function finishTap() {
  for (let frames = 0; frames < TAP_FRAMES && !guardReport().seen.includes('click'); frames++) await nextFrame();
  return releaseGuard();
}
