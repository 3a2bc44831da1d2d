// A document's side of keeping input and pictures off one of its frames.

import { OPERATIONS } from '../../page/state.js';
import { beginLook, elementAt, focusedElement, queryEveryRoot } from '../../page/tree.js';
import { afterRender } from '../../page/wait.js';

/** A worker that died must not leave a frame hidden. */
const HIDDEN_MS = 30000;

/** @type {WeakMap<Element, Animation>} */
const hidings = new WeakMap();

/**
 * An animation leaves the element's attributes alone.
 * @param {{element: Element}} call
 */
function hideFrame({ element }) {
  const hidden = { visibility: 'hidden', opacity: 0, clipPath: 'inset(100%)' };
  showFrame({ element });
  hidings.set(element, element.animate([hidden, hidden], HIDDEN_MS));
}

/** @param {{element: Element}} call */
function showFrame({ element }) {
  hidings.get(element)?.cancel();
}

/**
 * @param {{element: Element, place: Point | 'focus'}} call The place is in this document.
 * @returns {Point | 'focus' | null} The same place in the frame's document, if it is there.
 */
function placeInFrame({ element: frame, place }) {
  beginLook(true);
  if (place === 'focus') return focusedElement() === frame ? place : null;
  if (elementAt(place) !== frame) return null;
  const { left, top, width, height } = frame.getBoundingClientRect();
  const { offsetWidth, offsetHeight, clientLeft, clientTop } = /** @type {HTMLElement} */ (frame);
  const style = getComputedStyle(frame);
  return {
    x: ((place.x - left) * offsetWidth) / width - clientLeft - parseFloat(style.paddingLeft),
    y: ((place.y - top) * offsetHeight) / height - clientTop - parseFloat(style.paddingTop),
  };
}

/** @param {{hidden: boolean}} call */
async function hideEveryFrame({ hidden }) {
  beginLook(true);
  for (const element of queryEveryRoot('iframe, frame, object, embed, fencedframe')) (hidden ? hideFrame : showFrame)({ element });
  if (hidden) await afterRender();
}

Object.assign(OPERATIONS, { hideEveryFrame, hideFrame, placeInFrame, showFrame });
