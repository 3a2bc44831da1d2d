'use strict';
// The only page script that knows whether it runs as a content script.

/**
 * @param {Element} element
 * @returns {ShadowRoot | null}
 */
function closedShadowRootOf(element) {
  // The toolbox and the recorder's bar are no part of the page.
  if (element.localName === 'flowctl-ui') return null;
  return globalThis.chrome?.dom?.openOrClosedShadowRoot(/** @type {HTMLElement} */ (element)) ?? null;
}

/** Fires `ready` when hostIsReady turns true. */
const hostEvents = new EventTarget();

/** Whether every closed shadow root can be found by now. */
function hostIsReady() {
  return true;
}

/**
 * Tells the worker at once, so that it hears even if this document goes away next.
 * @param {string} message
 */
function notifyWorker(message) {
  /** @type {any} */ (globalThis).flowctlNotify?.(message);
}

/** Whether flowctl started this browser. In a person's own, no manifest brings the page scripts. */
function hostIsForTests() {
  return globalThis.chrome?.runtime?.getManifest?.().content_scripts !== undefined;
}
