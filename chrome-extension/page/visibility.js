// Whether an element can be seen, and where.

import { describeElement } from './describe.js';
import { elementAt, flatChildren, flatClosest, flatContains, flatParent, matchesCss, queryEveryRoot } from './tree.js';

/**
 * @param {Text} text
 * @returns {DOMRect[]}
 */
export function rectsOfText(text) {
  const range = document.createRange();
  range.selectNodeContents(text);
  return Array.from(range.getClientRects());
}

/**
 * The non-empty boxes of an element: one for each line, or with `display: contents` those of its content.
 * @param {Element} element
 * @returns {DOMRect[]}
 */
export function boxesOf(element) {
  if (element instanceof HTMLAreaElement) return boxesOfArea(element);
  let rects = Array.from(element.getClientRects());
  if (element instanceof SVGGraphicsElement && rects.length === 1 && !(rects[0].width && rects[0].height)) rects = strokeBoxesOf(element, rects[0]);
  if (!rects.length && getComputedStyle(element).display === 'contents') {
    rects = flatChildren(element).flatMap((child) => {
      if (child instanceof Text) return rectsOfText(child);
      return child instanceof Element && isRendered(child) ? boxesOf(child) : [];
    });
  }
  return rects.filter((rect) => rect.width > 0 && rect.height > 0);
}

/**
 * A level or upright line has only the size of its stroke, which the browser's boxes leave out.
 * @param {SVGGraphicsElement} element
 * @param {DOMRect} box
 * @returns {DOMRect[]}
 */
function strokeBoxesOf(element, box) {
  if (element instanceof SVGGElement || element instanceof SVGAElement) return Array.from(element.children).filter(isRendered).flatMap(boxesOf);
  const { stroke, strokeWidth, vectorEffect } = getComputedStyle(element);
  if (stroke === 'none' || !(box.width || box.height)) return [];
  const { a = 1, b = 0 } = (vectorEffect === 'none' && element.getScreenCTM()) || {};
  const width = parseFloat(strokeWidth) * Math.hypot(a, b);
  return [box.width ? new DOMRect(box.x, box.y - width / 2, box.width, width) : new DOMRect(box.x - width / 2, box.y, width, box.height)];
}

/**
 * The box around an area of an image map, on each image that uses the map.
 * @param {HTMLAreaElement} area
 * @returns {DOMRect[]}
 */
function boxesOfArea(area) {
  const coords = area.coords.split(/[\s,]+/).map(Number);
  const [x, y, radius] = coords;
  const corners = /^circ/i.test(area.shape) ? [x - radius, y - radius, x + radius, y + radius] : coords;
  const [xs, ys] = [0, 1].map((axis) => corners.filter((_, i) => i % 2 === axis));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return queryEveryRoot(`img[usemap="#${CSS.escape(area.closest('map')?.name ?? '')}"]`).filter(isVisible).map(boundsOf)
    .map((image) => (coords.length < 3 ? image : new DOMRect(image.x + left, image.y + top, Math.max(...xs) - left, Math.max(...ys) - top)));
}

/**
 * @param {Element} element
 * @returns {DOMRect}
 */
export function boundsOf(element) {
  const own = element.getBoundingClientRect();
  const boxes = (element instanceof SVGElement ? own.width && own.height : own.width || own.height) ? [] : boxesOf(element);
  if (!boxes.length) return own;
  const left = Math.min(...boxes.map((box) => box.left));
  const top = Math.min(...boxes.map((box) => box.top));
  return new DOMRect(left, top, Math.max(...boxes.map((box) => box.right)) - left, Math.max(...boxes.map((box) => box.bottom)) - top);
}

/**
 * @param {Element} element
 * @returns {boolean}
 */
export function isRendered(element) {
  if (element.checkVisibility({ visibilityProperty: true })) return true;
  if (element instanceof HTMLAreaElement) return boxesOfArea(element).length > 0;
  const style = getComputedStyle(element);
  if (style.display !== 'contents' || style.visibility !== 'visible') return false;
  const parent = flatParent(element);
  return parent !== null && !foldsAway(parent, element) && isRendered(parent);
}

/**
 * Whether a closed details element hides this child of it.
 * @param {Element} parent
 * @param {Node} child
 */
export function foldsAway(parent, child) {
  return parent instanceof HTMLDetailsElement && !parent.open && child !== parent.querySelector(':scope > summary');
}

/** @param {Element} element */
export function isVisible(element) {
  return isRendered(element) && boxesOf(element).length > 0;
}

/**
 * The element and the ancestors that it is drawn with. What is in the top layer is drawn apart from its own.
 * @param {Element} element
 * @returns {Element[]}
 */
function paintingBoxesOf(element) {
  const boxes = [];
  for (let /** @type {Element | null} */ box = element; box; box = matchesCss(box, ':modal, :popover-open') ? null : flatParent(box)) boxes.push(box);
  return boxes;
}

/** @param {Element} box */
export function hasNoOpacity(box) {
  const { opacity, filter, display } = getComputedStyle(box);
  return (opacity === '0' || filter.includes('opacity(0)')) && display !== 'contents';
}

/** @param {Element} element */
export function isTransparent(element) {
  return flatClosest(element, hasNoOpacity) !== null && paintingBoxesOf(element).some(hasNoOpacity);
}

/**
 * Whether all that keeps an element from being seen is an animation that is under way.
 * @param {Element} element
 */
export function isAppearing(element) {
  if (!isRendered(element)) return false;
  const boxes = paintingBoxesOf(element);
  /** @type {(box: Element, property: RegExp, endless: boolean) => boolean} */
  const animates = (box, property, endless) => box.getAnimations().some(({ effect, playState, timeline }) => playState === 'running'
    && timeline instanceof DocumentTimeline && effect instanceof KeyframeEffect && (endless || effect.getComputedTiming().endTime !== Infinity)
    && effect.getKeyframes().some((frame) => Object.keys(frame).some((name) => property.test(name))));
  const clear = boxes.filter(hasNoOpacity);
  if (!clear.every((box) => animates(box, /^(opacity|filter)$/, true))) return false;
  return boxesOf(element).length ? clear.length > 0 : boxes.some((box) => animates(box, /^(transform|scale|(max)?(height|width)|gridTemplateRows)$/i, false));
}

/**
 * The outermost element that makes this one inert, by its attribute or by CSS.
 * @param {Element} element
 * @returns {Element | undefined}
 */
export function inertRootOf(element) {
  let root;
  for (let /** @type {Element | null} */ box = element; box; box = matchesCss(box, 'dialog:modal') ? null : flatParent(box)) {
    if (box.hasAttribute('inert') || getComputedStyle(box).getPropertyValue('interactivity') === 'inert') root = box;
  }
  return root;
}

/** @returns {Element | null} */
export function topModal() {
  const modals = queryEveryRoot('dialog:modal, [aria-modal="true"]').filter(isVisible);
  if (modals.length < 2) return modals[0] ?? null;
  const uncovered = modals.filter((modal) => flatContains(modal, elementAt(centreOf(boundsOf(modal)))));
  return uncovered.at(-1) ?? modals[modals.length - 1];
}

/**
 * @param {Element} element An element that is not visible.
 * @returns {string}
 */
export function whyHidden(element) {
  if (element instanceof HTMLOptionElement && element.closest('select')?.checkVisibility()) return 'it is in a closed list; use a select step';
  const cause = flatClosest(element, (ancestor) => getComputedStyle(ancestor).display === 'none');
  if (cause) return `${cause === element ? 'it' : describeElement(cause, false)} has display: none`;
  if (getComputedStyle(element).visibility !== 'visible') return 'it has visibility: hidden';
  if (flatClosest(flatParent(element), (ancestor) => matchesCss(ancestor, 'details:not([open])'))) return 'it is in a closed <details>';
  return isRendered(element) ? 'it has no size' : 'it is not rendered';
}

/**
 * Whether some part of an element is inside the viewport and not clipped by a scrolling ancestor.
 * @param {Element} element
 * @param {Share} [shown] How much of this frame the documents around it show.
 */
export function isInViewport(element, shown) {
  const clip = isVisible(element) ? shownClipOf(element, shown) : null;
  return clip !== null && boxesOf(element).some((box) => intersection(box, clip) !== null);
}

/** @typedef {[number, number, number, number]} Share The left, top, width and height of a part, as fractions of a viewport. */

/**
 * @param {Element} element
 * @param {Share} [shown]
 */
export function shownClipOf(element, shown) {
  if (!shown) return clipOf(element);
  return intersection(clipOf(element), new DOMRect(...shown.map((share, i) => share * (i % 2 ? innerHeight : innerWidth))));
}

/**
 * The part of the viewport that an element's ancestors let it show in.
 * @param {Element} element
 * @returns {DOMRect}
 */
export function clipOf(element) {
  return clippersOf(element).reduce((clip, box) => intersection(clip, box.getBoundingClientRect()) ?? new DOMRect(), new DOMRect(0, 0, innerWidth, innerHeight));
}

/**
 * The ancestors that cut off what overflows them, and that the element does not escape.
 * @param {Element} element
 * @returns {Element[]}
 */
export function clippersOf(element) {
  const clippers = [];
  let position = getComputedStyle(element).position;
  for (let inner = element, box = flatParent(element); box && box !== document.documentElement; inner = box, box = flatParent(box)) {
    if (matchesCss(inner, ':modal, :popover-open')) break;
    const style = getComputedStyle(box);
    const anchorsFixed = style.transform !== 'none';
    const escaped = (position === 'fixed' && !anchorsFixed) || (position === 'absolute' && style.position === 'static' && !anchorsFixed);
    if (escaped || style.display === 'contents') continue;
    position = style.position;
    // The body's overflow belongs to the viewport unless the root has one of its own.
    const ownsOverflow = box !== document.body || getComputedStyle(document.documentElement).overflow !== 'visible';
    if (style.overflow !== 'visible' && style.display !== 'inline' && ownsOverflow) clippers.push(box);
  }
  return clippers;
}

/**
 * @param {DOMRect} rect
 * @returns {Point}
 */
export function centreOf(rect) {
  return { x: rect.left + rect.width / 2, y: rect.top + rect.height / 2 };
}

/**
 * @param {DOMRect} a
 * @param {DOMRect} b
 * @returns {DOMRect | null}
 */
export function intersection(a, b) {
  const left = Math.max(a.left, b.left);
  const top = Math.max(a.top, b.top);
  const width = Math.min(a.right, b.right) - left;
  const height = Math.min(a.bottom, b.bottom) - top;
  return width > 0 && height > 0 ? new DOMRect(left, top, width, height) : null;
}
