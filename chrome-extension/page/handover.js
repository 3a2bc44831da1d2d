// Hands elements to the page's own world, for eval and for read's prop. It is loaded on demand.

import { describeElement } from './describe.js';
import { OPERATIONS } from './state.js';
import { findTargets } from './target.js';
import { waitFor } from './wait.js';

/** @type {Element[]} */
let offered = [];

/**
 * Finds the target, and answers one request for it. scripts/take-elements.js makes that request.
 * @param {TargetCall & {token: string, all?: boolean}} call
 */
function offerElements(call) {
  return waitFor(call, () => {
    const elements = (offered = findTargets(call));
    addEventListener(call.token, () => {
      if (!elements.every((element) => element.isConnected)) return;
      // Chromium leaves the related target of an event on the window as it is, even from a closed shadow root.
      for (const relatedTarget of elements) dispatchEvent(new FocusEvent(`${call.token} given`, { relatedTarget, detail: Number(relatedTarget.getRootNode() !== document) }));
    }, { once: true });
  });
}

Object.assign(OPERATIONS, { offerElements, describeOffered: (/** @type {{index: number}} */ { index }) => describeElement(offered[index], false) });
