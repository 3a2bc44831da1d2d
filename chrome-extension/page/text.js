// The text that an element shows, and how text is compared.

import { state } from './state.js';
import { flatChildren, flatClosest } from './tree.js';
import { foldsAway, isRendered } from './visibility.js';

/** @typedef {{written: string, shown: string}} TextForms They differ under text-transform. */

export const TEXTLESS_TAGS = new Set('script style noscript template head textarea iframe object video audio canvas datalist title desc'.split(' '));
export const BUTTON_INPUT_TYPES = new Set(['button', 'submit', 'reset']);

/** @type {TextForms} */
const NO_TEXT = { written: '', shown: '' };

/** @param {string} text */
export function normalise(text) {
  if (/[^ -~\n\t]/.test(text)) text = text.replace(/\u200d|[\u00ad\u200b\u200c\u200e\u200f\u2060\ufeff]/g, '').normalize('NFC');
  return text.replace(/[\s\u0085]+/g, ' ').trim();
}

/**
 * @param {string} pattern
 * @returns {RegExp}
 */
export function compilePattern(pattern) {
  const flags = pattern.startsWith('(?i)') ? 'i' : '';
  const source = flags ? pattern.slice(4) : pattern;
  try {
    return new RegExp(source, `${flags}u`);
  } catch {
    // Unicode mode refuses needless escapes such as \-, which RE2 takes.
    return new RegExp(source, flags);
  }
}

/**
 * @typedef {object} TextTest Each takes normalised text.
 * @property {(text: string) => boolean} within The text holds what is wanted.
 * @property {(text: string) => boolean} whole The text is what is wanted.
 * @property {(text: string) => boolean} passes
 */

/**
 * @param {string} wanted
 * @param {boolean | undefined} exact
 * @returns {TextTest}
 */
export function textTest(wanted, exact) {
  /** @param {string} text */
  const fold = (text) => (exact ? text : text.toLowerCase());
  const needle = fold(normalise(wanted));
  /** @param {string} text */
  const within = (text) => fold(text).includes(needle);
  /** @param {string} text */
  const whole = (text) => fold(text) === needle;
  return { within, whole, passes: exact || !needle ? whole : within };
}

/**
 * An element's normalised text: as written, then as shown if that differs. A hidden element gives all its text.
 * @param {Element} element
 * @returns {string[]}
 */
export function textsOf(element) {
  return isRendered(element) ? shownTextsOf(element) : [normalise(hiddenText(element))];
}

/**
 * @param {Element} element
 * @returns {string[]}
 */
export function shownTextsOf(element) {
  const { written, shown } = shownText(element);
  return written === shown ? [normalise(written)] : [normalise(written), normalise(shown)];
}

/**
 * @param {Element} element
 * @returns {TextForms}
 */
function shownText(element) {
  let text = state.look.shownTexts.get(element);
  if (!text) state.look.shownTexts.set(element, (text = readShownText(element)));
  return text;
}

/**
 * @param {Element} element
 * @returns {TextForms}
 */
function readShownText(element) {
  if (TEXTLESS_TAGS.has(element.localName)) return NO_TEXT;
  const style = getComputedStyle(element);
  const { display, textTransform } = style;
  if (display === 'none' || style.contentVisibility === 'hidden') {
    state.look.hiddenSubtrees.push(element);
    return NO_TEXT;
  }
  const visible = style.visibility === 'visible';
  if (!visible) state.look.hiddenSubtrees.push(element);
  const own = controlText(element);
  let written = visible && own ? own : '';
  let shown = transformed(written, textTransform);
  for (const child of own === null ? flatChildren(element) : []) {
    if (foldsAway(element, child)) {
      if (child instanceof Element) state.look.hiddenSubtrees.push(child);
    } else if (child instanceof Element) {
      const text = shownText(child);
      written += text.written;
      shown += text.shown;
    } else if (visible && child instanceof Text) {
      written += child.data;
      shown += transformed(child.data, textTransform);
    }
  }
  const apart = own !== null || breaksLine(display);
  return apart ? { written: ` ${written} `, shown: ` ${shown} ` } : { written, shown };
}

/** @param {string} display */
export function breaksLine(display) {
  return !display.startsWith('inline') && display !== 'contents' && display !== 'ruby';
}

/**
 * What an element shows in place of its children, or null if it shows them.
 * @param {Element} element
 * @returns {string | null}
 */
export function controlText(element) {
  if (element instanceof HTMLInputElement) return BUTTON_INPUT_TYPES.has(element.type) ? element.value : '';
  // A closed list shows its choice only.
  if (element instanceof HTMLSelectElement && !element.multiple && element.size <= 1) return element.selectedOptions[0]?.label ?? '';
  return element.localName === 'br' ? '' : null;
}

/**
 * @param {string} text
 * @param {string} textTransform
 */
export function transformed(text, textTransform) {
  switch (textTransform) {
    case 'uppercase': return text.toUpperCase();
    case 'lowercase': return text.toLowerCase();
    case 'capitalize': return text.replace(/(?<![\p{L}\p{N}\p{M}'’])\p{L}/gu, (letter) => letter.toUpperCase());
    default: return text;
  }
}

/**
 * @param {Element} element
 * @returns {string}
 */
function hiddenText(element) {
  let text = state.look.hiddenTexts.get(element);
  if (text !== undefined) return text;
  text = controlText(element) ?? flatChildren(element).map((child) => {
    if (child instanceof Text) return child.data;
    if (!(child instanceof Element) || TEXTLESS_TAGS.has(child.localName)) return '';
    return child.localName === 'br' || breaksLine(getComputedStyle(child).display) ? ` ${hiddenText(child)} ` : hiddenText(child);
  }).join('');
  state.look.hiddenTexts.set(element, text);
  return text;
}

/**
 * The smallest elements whose text passes, hidden ones too.
 * @param {TextTest} test
 * @returns {Element[]}
 */
export function smallestWithText(test) {
  /** @type {Set<Element>} */
  const found = new Set();
  /**
   * @param {Node} node
   * @param {(element: Element) => string[]} read
   * @returns {boolean}
   */
  const search = (node, read) => {
    if (!(node instanceof Element) || TEXTLESS_TAGS.has(node.localName)) return false;
    const texts = read(node);
    if (!texts.some(test.within)) return false;
    const children = controlText(node) === null ? flatChildren(node) : [];
    if (children.filter((child) => search(child, read)).length) return true;
    if (!texts.some(test.passes)) return false;
    // A slot is plumbing: the element that holds it shows the text.
    found.add(flatClosest(node, (element) => !(element instanceof HTMLSlotElement)) ?? node);
    return true;
  };
  if (!document.documentElement) return [];
  search(document.documentElement, shownTextsOf);
  for (const subtree of state.look.hiddenSubtrees) search(subtree, (element) => [normalise(hiddenText(element))]);
  return Array.from(found);
}

/** @param {string} text Icon fonts draw with private-use characters, which mean nothing to a reader. */
export function withoutGlyphs(text) {
  return normalise(text.replace(/\p{Co}/gu, ' '));
}
