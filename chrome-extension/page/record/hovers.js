// What style sheets show only under the pointer. A control needs a hover step before it, and text is no part of a name.

import { accessibleName, generatedName } from '../aria-name.js';
import { state } from '../state.js';
import { normalise, textsOf } from '../text.js';
import { fitsCss, inRenderedOrder } from '../tree.js';
import { picks, scopeLocators } from '../unique.js';
import { recordedLocator } from './locators.js';
import { atRest } from './resting.js';
import { recordStep, repeatsSecret } from './steps.js';

/** @type {WeakMap<object, Map<Node, string[]>>} The selectors of each tree, for as long as a look lasts. */
const revealers = new WeakMap();

const GENERATED_BOX = /::?(before|after)$/;

/**
 * @param {CSSRuleList} rules
 * @returns {string[]} The selectors of the rules that show something under the pointer.
 */
function revealingSelectors(rules) {
  return Array.from(rules).flatMap((rule) => {
    if (!(rule instanceof CSSStyleRule)) return rule instanceof CSSGroupingRule ? revealingSelectors(rule.cssRules) : [];
    const { display, visibility, content } = rule.style;
    const reveals = rule.selectorText.includes(':hover') && ((display && display !== 'none') || visibility === 'visible' || Boolean(content));
    return reveals ? rule.selectorText.split(/,(?![^(]*\))/).filter((selector) => selector.includes(':hover')) : [];
  });
}

/** @param {CSSStyleSheet} sheet */
function readableSelectors(sheet) {
  try {
    return revealingSelectors(sheet.cssRules);
  } catch {
    return []; // It is from another origin.
  }
}

/** @param {Element} element */
function revealersAround(element) {
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  const known = revealers.get(state.look) ?? new Map();
  revealers.set(state.look, known);
  if (!known.has(root)) known.set(root, [...root.styleSheets, ...root.adoptedStyleSheets].flatMap(readableSelectors));
  return /** @type {string[]} */ (known.get(root));
}

/**
 * The texts in an element that are there because the pointer is over it.
 * @param {Element} element
 * @returns {string[]}
 */
export function textsShownByHover(element) {
  return revealersAround(element).flatMap((selector) => {
    const [plain, pseudo] = selector.split(GENERATED_BOX);
    try {
      // A hover step sees to what a box around the element shows.
      if (element.parentElement?.closest(plain)) return [];
      const parts = Array.from(element.querySelectorAll(plain));
      if (!pseudo) return showsAnother(selector) ? parts.map((part) => normalise(accessibleName(part) || textsOf(part)[0])) : [];
      return [...(fitsCss(element, plain) ? [element] : []), ...parts].map((part) => normalise(generatedName(part, `::${pseudo}`, false)));
    } catch {
      return []; // The comma was inside a string.
    }
  }).filter(Boolean);
}

/** @param {string} selector Whether it is about something inside or beside the hovered element. */
function showsAnother(selector) {
  return /^[^(]*:hover\S*\s+\S/.test(selector);
}

/** @param {Element} element */
export function recordHoversFor(element) {
  const hovered = revealersAround(element).filter(showsAnother).flatMap((selector) => {
    try {
      const shown = element.closest(selector);
      return shown?.parentElement?.closest(selector.slice(0, selector.indexOf(':hover') + ':hover'.length)) ?? [];
    } catch {
      return []; // The comma was inside a string.
    }
  });
  for (const box of inRenderedOrder(Array.from(new Set(hovered)))) {
    // Its whole text would include what the hover shows.
    const target = atRest(box, scopeLocators(box)).find((locator) => picks(locator, box) && !repeatsSecret(JSON.stringify(locator))) ?? recordedLocator(box);
    recordStep({ do: 'hover', target });
  }
}
