// What depends on how the page scripts came to a document. These are a content script's answers; shell.js and firefox.js have the others.

export const host = {
  /** @type {(element: Element) => ShadowRoot | null} The toolbox and the recorder's bar are no part of the page. */
  closedRootOf: (element) => (element.localName === 'flowctl-ui' ? null : globalThis.chrome?.dom?.openOrClosedShadowRoot(/** @type {HTMLElement} */ (element)) ?? null),
  /** @type {() => boolean} Whether every closed shadow root can be found by now. */
  isReady: () => true,
  /** Fires `ready` when isReady turns true. */
  events: new EventTarget(),
  /** @type {(field: Element) => void} setSelectionRange throws on e-mail and number fields. */
  moveCaretToEnd: () => getSelection()?.modify('move', 'forward', 'documentboundary'),
  /** Whether flowctl started this browser. In a person's own, no manifest brings the page scripts. */
  isForTests: () => globalThis.chrome?.runtime?.getManifest?.().content_scripts !== undefined,
};

/**
 * Tells the worker at once, so that it hears even if this document goes away next.
 * @param {string} message
 */
export function notifyWorker(message) {
  /** @type {any} */ (globalThis).flowctlNotify?.(message);
}
