'use strict';
// A document's side of keeping input and pictures off one of its frames.

/** A worker that died must not leave a frame hidden. */
const VEIL_MS = 30000;

/** @type {WeakMap<Element, Animation>} */
const veils = new WeakMap();

/**
 * An animation leaves the element's attributes alone.
 * @param {Element} frame
 */
function veilFrame(frame) {
  const hidden = { visibility: 'hidden', opacity: 0, clipPath: 'inset(100%)' };
  unveilFrame(frame);
  veils.set(frame, frame.animate([hidden, hidden], VEIL_MS));
}

/** @param {Element} frame */
function unveilFrame(frame) {
  veils.get(frame)?.cancel();
}

/**
 * @param {Element} frame
 * @param {Point | 'focus'} place In this document.
 * @returns {Point | 'focus' | null} The same place in the frame's document, if it is there.
 */
function placeInFrame(frame, place) {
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
async function veilEveryFrame({ hidden }) {
  beginLook(true);
  queryEveryRoot('iframe, frame, object, embed, fencedframe').forEach(hidden ? veilFrame : unveilFrame);
  for (let frames = 0; hidden && frames < 2; frames++) await nextFrame();
}

Object.assign(OPERATIONS, { veilEveryFrame });
