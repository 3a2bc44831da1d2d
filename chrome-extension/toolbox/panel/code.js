// Writes JavaScript in which a page's text is never anything but a string.

import { treeSelectors } from './elements.js';

/** @param {string} text */
export function jsString(text) {
  const escaped = text.replace(/[\\']/g, '\\$&').replace(/[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069<]/gu, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return `'${escaped}'`;
}

/** @param {Element} element */
export function queryCode(element) {
  return `document${treeSelectors(element).map((selector) => `.querySelector(${jsString(selector)})`).join('?.shadowRoot?')}`;
}

/**
 * @param {Locator} locator One that uniqueLocator has made.
 * @returns {string}
 */
export function playwrightLocator({ within, role, name, label, placeholder, alt, title, testid, text, selector, nth }) {
  let code = within ? playwrightLocator(within) : 'page';
  const [method, words] = Object.entries({ Label: label, Placeholder: placeholder, AltText: alt, Title: title, Text: text }).find(([, value]) => value) ?? [];
  const base = (role && `.getByRole(${jsString(role)}${name ? `, { name: ${jsString(name)}, exact: true }` : ''})`)
    || (testid && `.getByTestId(${jsString(testid)})`) || (selector && `.locator(${jsString(selector)})`);
  if (base) code += base + (text ? `.filter({ hasText: ${jsString(text)} })` : '');
  else code += `.getBy${method}(${jsString(words ?? '')}, { exact: true })`;
  return nth === undefined ? code : `${code}.filter({ visible: true }).nth(${nth})`;
}
