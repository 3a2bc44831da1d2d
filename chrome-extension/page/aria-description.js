// The accessible description.

import { accessibleName } from './aria-name.js';
import { ariaReferences } from './aria-state.js';
import { normalise, textsOf } from './text.js';

/** @param {Element} element */
export function accessibleDescription(element) {
  const parts = ariaReferences(element, 'aria-describedby').map((part) => accessibleName(part, false, true) || textsOf(part)[0] || part.textContent);
  if (parts.length) return normalise(parts.join(' '));
  const title = normalise(element.getAttribute('title') ?? '');
  return normalise(element.getAttribute('aria-description') ?? '') || (title === normalise(accessibleName(element)) ? '' : title);
}
