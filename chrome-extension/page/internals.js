// The roles and states that custom elements give themselves through ElementInternals. They show in no attribute.

import { state } from './state.js';
import { isCustomTag } from './tree.js';

/** @returns {Map<Element, Record<string, string>>} As attributes, by element. */
function allInternals() {
  if (state.look.internals) return state.look.internals;
  const found = (state.look.internals = new Map());
  /** @param {Event} event */
  const take = (event) => {
    const answer = /** @type {InputEvent} */ (event);
    const attributes = JSON.parse(answer.data ?? '[]');
    answer.getTargetRanges().forEach(({ startContainer }, i) => found.set(startContainer, attributes[i]));
  };
  performance.addEventListener('flowctl-internals', take);
  performance.dispatchEvent(new Event('flowctl-ask-internals'));
  performance.removeEventListener('flowctl-internals', take);
  return found;
}

export function elementsWithInternals() {
  return Array.from(allInternals().keys());
}

/** @param {Element} element */
export function internalsOf(element) {
  return isCustomTag(element) ? allInternals().get(element) : undefined;
}

/**
 * `role` or an ARIA attribute, as written or else as the element gave it to itself.
 * @param {Element} element
 * @param {string} name
 * @returns {string | null}
 */
export function ariaAttribute(element, name) {
  return element.getAttribute(name) ?? internalsOf(element)?.[name] ?? null;
}
