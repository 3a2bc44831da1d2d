// What ping asks of a document, and what the other live scripts share.

import { isPasswordField } from '../controls.js';
import { OPERATIONS } from '../state.js';

export function pageFacts() {
  return { url: location.href, title: document.title, viewport: { width: innerWidth, height: innerHeight } };
}

/**
 * A field that a "show password" button has turned into text still holds one.
 * @param {Element} element
 */
export function holdsPassword(element) {
  return isPasswordField(element) || (element instanceof HTMLInputElement && /password/i.test(`${element.autocomplete} ${element.name} ${element.id}`));
}

Object.assign(OPERATIONS, { pageFacts });
