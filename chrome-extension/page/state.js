// All that a document's scripts share, and keep from one call of the worker to the next.

/** What is remembered during one look at the document. */
export function emptyLook() {
  return {
    /** @type {(Document | ShadowRoot)[] | undefined} */
    roots: undefined,
    /** @type {Set<Element>} */
    rootless: new Set(),
    /** @type {Map<Element, TextForms>} */
    shownTexts: new Map(),
    /** @type {Map<Element, string>} */
    hiddenTexts: new Map(),
    /** @type {Element[]} The hidden children of shown elements that reading text came across. */
    hiddenSubtrees: [],
    /** @type {Map<Element, Record<string, string>> | undefined} */
    internals: undefined,
  };
}

export const state = {
  look: emptyLook(),
  testIdAttribute: 'data-testid',
  /** Whether a target's selector has matched anything since the current call began; it rules out the text fallback. */
  selectorHasMatched: false,
  /** @type {Element | null} The element that the step acts on, once a call has found it. */
  target: null,
  /** @type {Element | null} The frame that the step has gone into. */
  frame: null,
  /** @type {import('./guard.js').Guard | undefined} */
  guard: undefined,
  /** @type {Event | undefined} */
  lastKeyDown: undefined,
  lastScrolledAt: -Infinity,
  /** @type {{element: Element, at: number, url: string, press: import('./guard.js').Guard} | undefined} The last click, until anything changes. */
  idleClick: undefined,
};

/** @type {Record<string, (call: any) => unknown>} What the worker may call. Scripts that are loaded on demand add theirs. */
export const OPERATIONS = {};
