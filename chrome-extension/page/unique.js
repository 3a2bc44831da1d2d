// Writes the locator that a careful person would: by role, label or test id before CSS, and verified.

import { accessibleName, labelTexts } from './aria-name.js';
import { roleOf } from './aria-role.js';
import { isHiddenFromAria } from './aria-state.js';
import { preferred } from './choose.js';
import { isReachable } from './controls.js';
import { queryCss } from './css.js';
import { ATTRIBUTE_KEYS, locateAll } from './locate.js';
import { state } from './state.js';
import { normalise, textsOf } from './text.js';
import { flatChildren, flatParent, matchesCss, parentOrHost } from './tree.js';

export const LONGEST_LOCATOR_TEXT = 60;
export const SCOPE_DEPTH = 8;
export const ROW_ROLES = new Set(['row', 'listitem', 'article']);

/**
 * @param {Element} element
 * @returns {Locator}
 */
export function uniqueLocator(element) {
  const own = plainLocators(element);
  const alone = own.find((locator) => picks(locator, element));
  if (alone) return alone;
  const kinds = own.length ? own.slice(0, 2) : [{ selector: CSS.escape(element.localName) }];
  const scoped = scopedLocator(element, kinds, scopeLocators, picks);
  if (scoped) return scoped;
  const nth = locateAll(kinds[0]).filter(isReachable).indexOf(element);
  return nth >= 0 ? { ...kinds[0], nth } : { selector: cssPath(element) };
}

/**
 * One of the kinds, narrowed to the nearest box around the element in which it fits.
 * @param {Element} element
 * @param {Locator[]} kinds
 * @param {(scope: Element) => Locator[]} locatorsOf
 * @param {(locator: Locator, element: Element) => boolean} fits
 * @returns {Locator | undefined}
 */
export function scopedLocator(element, kinds, locatorsOf, fits) {
  let scope = kinds.length ? flatParent(element) : null;
  for (let depth = 0; scope && scope !== document.body && depth < SCOPE_DEPTH; depth++, scope = flatParent(scope)) {
    for (const within of locatorsOf(scope)) {
      const scoped = kinds.map((kind) => ({ ...kind, within })).find((locator) => fits(locator, element));
      if (scoped) return scoped;
    }
  }
  return undefined;
}

/**
 * @param {Locator} locator
 * @param {Element} element
 */
export function picks(locator, element) {
  const best = preferred(locateAll(locator), locator);
  return best.length === 1 && best[0] === element;
}

/**
 * Locators made from the element's own features, best first. They may match others too.
 * @param {Element} element
 * @returns {Locator[]}
 */
export function plainLocators(element) {
  /** @type {Locator[]} */
  const locators = [];
  /**
   * @param {string | null | undefined} text
   * @param {(text: string) => Locator} build
   */
  const offer = (text, build) => {
    const clean = longestWords(text ?? '');
    if (clean && clean.length <= LONGEST_LOCATOR_TEXT) locators.push(build(clean));
  };
  const role = isHiddenFromAria(element) ? '' : roleOf(element);
  const namedRole = role && !/^(generic|none|presentation|paragraph)$/.test(role);
  if (matchesCss(element, 'input, select, textarea')) offer(labelTexts(element)[0], (label) => ({ label }));
  if (namedRole) offer(accessibleName(element), (name) => ({ role, name }));
  offer(element.getAttribute(state.testIdAttribute), (testid) => ({ testid }));
  for (const key of ATTRIBUTE_KEYS) offer(element.getAttribute(key), (text) => ({ [key]: text }));
  if (!matchesCss(element, 'input, select, textarea') && !element.firstElementChild) offer(textsOf(element)[0], (text) => ({ text }));
  const id = element.getAttribute('id');
  if (id && isLastingId(id)) locators.push({ selector: `#${CSS.escape(id)}` });
  const name = element.getAttribute('name');
  if (name && !looksGenerated(name)) locators.push({ selector: `${CSS.escape(element.localName)}[name="${CSS.escape(name)}"]` });
  if (namedRole && !locators.length) locators.push({ role });
  return locators;
}

/**
 * @param {Element} scope
 * @returns {Locator[]}
 */
export function scopeLocators(scope) {
  const role = roleOf(scope);
  if (!ROW_ROLES.has(role)) return plainLocators(scope);
  // A row is known by its first words; its whole name changes with any cell.
  const text = flatChildren(scope)
    .map((child) => longestWords(child instanceof Element ? textsOf(child)[0] : child.nodeValue ?? ''))
    .find((words) => words && words.length <= LONGEST_LOCATOR_TEXT);
  return [...(text ? [{ role, text }] : []), ...plainLocators(scope)];
}

/** @param {string} text Its longest part with no glyph of an icon font, which nobody could read in a flow. */
export function longestWords(text) {
  return text.split(/\p{Co}/u).map(normalise).reduce((longest, part) => (part.length > longest.length ? part : longest));
}

/** @param {string} name */
export function looksGenerated(name) {
  return /\d{3}|[:«]|^_r_|^(ember|mui|radix|react|el-id|headlessui|rc[_-]|mat-|cdk-)|(?=[a-f]*\d)[\da-f]{6}/i.test(name);
}

/** @param {string} id One that holds a count, as in `menu_item_27`, changes with whatever was counted before it. */
export function isLastingId(id) {
  return !looksGenerated(id) && !/[-_]\d+($|[-_])|\d\d$/.test(id);
}

/**
 * @param {Element} element
 * @param {(id: string) => boolean} [isUsable]
 * @returns {string}
 */
export function cssPath(element, isUsable = (id) => !looksGenerated(id)) {
  const id = element.getAttribute('id');
  if (id && isUsable(id) && queryCss(`#${CSS.escape(id)}`).length === 1) return `#${CSS.escape(id)}`;
  const parent = parentOrHost(element);
  const tag = CSS.escape(element.localName);
  if (!parent) return tag;
  const twins = Array.from(element.parentNode?.children ?? []).filter((sibling) => sibling.localName === element.localName);
  return `${cssPath(parent, isUsable)} > ${tag}${twins.length > 1 ? `:nth-of-type(${twins.indexOf(element) + 1})` : ''}`;
}
