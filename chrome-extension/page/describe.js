// Elements, locators and text as they appear in messages.

import { iconClassOf, partsOf } from './icons.js';
import { state } from './state.js';
import { shorten } from './strings.js';
import { textsOf } from './text.js';

export const DESCRIBED_ATTRIBUTES = ['id', 'class', 'type', 'role', 'name', 'aria-label'];

/**
 * @param {string} text
 * @param {number} [limit]
 */
export function quote(text, limit = 200) {
  return JSON.stringify(shorten(text, limit));
}

/**
 * @param {Element} element
 * @param {boolean} [withText]
 */
export function describeElement(element, withText = true) {
  const attributes = [...DESCRIBED_ATTRIBUTES, state.testIdAttribute]
    .filter((name) => element.getAttribute(name))
    .map((name) => ` ${name}=${quote(element.getAttribute(name) ?? '', 40)}`);
  const text = withText ? textsOf(element)[0] : '';
  const icon = !attributes.length && !text && withText && partsOf(element).map(iconClassOf).find(Boolean);
  if (icon) return `<${element.localName}> with the icon ${quote(icon, 40)}`;
  return `<${element.localName}${attributes.join('')}>${text ? ` ${quote(text, 40)}` : ''}`;
}

/**
 * @param {Locator} locator
 * @returns {string}
 */
export function describeLocator(locator) {
  if (locator.focused) return 'what has focus';
  if (locator.pin) return `this pass's element, which had the text ${quote(locator.pin.text, 40)}`;
  if (locator.option !== undefined) return `the option ${quote(locator.option)}`;
  return formatLocator({ ...locator, frame: undefined });
}

/**
 * A value as YAML that can be pasted into a flow.
 * @param {unknown} value
 * @returns {string}
 */
export function formatLocator(value) {
  if (Array.isArray(value)) return `[${value.map(formatLocator).join(', ')}]`;
  if (typeof value === 'string') return /^[a-z]+$/.test(value) && !/^(true|false|null)$/.test(value) ? value : JSON.stringify(value);
  if (typeof value !== 'object' || value === null) return String(value);
  if ('pin' in value) return `<${describeLocator(/** @type {Locator} */ (value))}>`;
  const entries = Object.entries(value).filter(([key, inner]) => inner !== undefined && key !== 'in_block');
  // The role reads best first; the runner sends keys in alphabetical order.
  entries.sort(([a], [b]) => Number(b === 'role') - Number(a === 'role'));
  return `{ ${entries.map(([key, inner]) => `${key}: ${formatLocator(inner)}`).join(', ')} }`;
}
