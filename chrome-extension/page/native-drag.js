// Follows the browser's own drag and drop.

import { nextFrame } from './wait.js';

/** @type {Event | undefined} */
let dragStart;

let dropEffect = '';

export function watchNativeDrag() {
  dragStart = undefined;
  dropEffect = '';
  addEventListener('dragend', ({ dataTransfer }) => {
    dropEffect = dataTransfer?.dropEffect ?? '';
  }, { capture: true, once: true });
  addEventListener('dragstart', (event) => {
    dragStart = event;
  }, { capture: true, once: true });
}

/** The browser sends no drop to what did not accept the drag, and ends it with no effect. */
export function nativeDropRefused() {
  return dropEffect === 'none';
}

export async function nativeDragBegan() {
  // Libraries build what follows the pointer on the next frame.
  await nextFrame();
  return dragStart !== undefined && !dragStart.defaultPrevented;
}
