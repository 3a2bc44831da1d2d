'use strict';
// Follows the browser's own drag and drop.

/** @type {Event | undefined} */
let dragStart;

let dropEffect = '';

function watchNativeDrag() {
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
function nativeDropRefused() {
  return dropEffect === 'none';
}

async function nativeDragBegan() {
  // Libraries build what follows the pointer on the next frame.
  await nextFrame();
  return dragStart !== undefined && !dragStart.defaultPrevented;
}
