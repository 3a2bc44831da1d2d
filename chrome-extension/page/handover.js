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
    // Without scripts no listener runs, and nothing moves an element either.
    if (matchMedia('(scripting: none)').matches) return elements.map(pathTo);
    addEventListener(call.token, () => {
      if (!elements.every((element) => element.isConnected)) return;
      // Chromium leaves the related target of an event on the window as it is, even from a closed shadow root.
      for (const relatedTarget of elements) dispatchEvent(new FocusEvent(`${call.token} given`, { relatedTarget, detail: Number(relatedTarget.getRootNode() !== document) }));
    }, { once: true });
    return undefined;
  });
}

/** @type {(node: Node) => string} An expression that gives the node in any world. */
function pathTo(node) {
  if (node instanceof ShadowRoot) return `${pathTo(node.host)}?.shadowRoot`;
  const parent = node.parentNode;
  return parent ? `${pathTo(parent)}?.childNodes[${Array.prototype.indexOf.call(parent.childNodes, node)}]` : 'document';
}

Object.assign(OPERATIONS, { offerElements, describeOffered: (/** @type {{index: number}} */ { index }) => describeElement(offered[index], false) });
