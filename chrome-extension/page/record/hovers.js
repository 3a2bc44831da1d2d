// What an element gains or loses under the pointer, as a replay has to find it before its own pointer gets there.
// Style sheets may show a control, which needs a hover step before it, or text, which is no part of a name.
// A tooltip may name an element, or take its title.

import { accessibleName, generatedName } from '../aria-name.js';
import { isReachable } from '../controls.js';
import { formatLocator } from '../describe.js';
import { locateAll } from '../locate.js';
import { state } from '../state.js';
import { normalise, textsOf } from '../text.js';
import { flatContains, flatParent, inRenderedOrder, matchesCss } from '../tree.js';
import { picks, SCOPE_DEPTH, scopeLocators } from '../unique.js';
import { isVisible } from '../visibility.js';
import { aloneOrScoped, featureLocators, isBareRole, recordedLocator } from './locators.js';
import { innermostTarget, recordStep, repeatsSecret } from './steps.js';

/** @type {WeakMap<object, Map<Node, string[]>>} The selectors of each tree, for as long as a look lasts. */
const revealers = new WeakMap();
/** @type {Map<Element, {features: Locator[], hadLabel: boolean}>} The features of what the pointer is over, as they were when it arrived. */
const arrivals = new Map();
/** @type {WeakSet<Element>} Those that the pointer is still over, but whose later changes are the work of a press or a key. */
const operated = new WeakSet();
/** @type {WeakMap<Element, {gained: Set<string>, lost: Locator[]}>} A tooltip's name may outlast the hover that gave it. */
const hoverChanges = new WeakMap();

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
function textsShownByHover(element) {
  return revealersAround(element).flatMap((selector) => {
    const [plain, pseudo] = selector.split(GENERATED_BOX);
    try {
      // A hover step sees to what a box around the element shows.
      if (element.parentElement?.closest(plain)) return [];
      const parts = Array.from(element.querySelectorAll(plain));
      if (!pseudo) return showsAnother(selector) ? parts.map((part) => normalise(accessibleName(part) || textsOf(part)[0])) : [];
      return [...(matchesCss(element, plain) ? [element] : []), ...parts].map((part) => normalise(generatedName(part, `::${pseudo}`, false)));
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

/**
 * Runs before the page hears of the pointer.
 * @param {PointerEvent} event
 */
export function noteArrival(event) {
  const path = [];
  for (let box = innermostTarget(event); box && box !== document.body && path.length <= SCOPE_DEPTH; box = flatParent(box)) path.push(box);
  for (const element of arrivals.keys()) {
    if (path.includes(element)) continue;
    noteHoverChanges(element);
    arrivals.delete(element);
    operated.delete(element);
  }
  for (const element of path) if (!arrivals.has(element)) arrivals.set(element, { features: featureLocators(element), hadLabel: element.hasAttribute('aria-label') });
}

/** @param {Element} element */
function noteHoverChanges(element) {
  const { features: before, hadLabel } = arrivals.get(element) ?? {};
  if (!before || operated.has(element) || !isVisible(element)) return;
  const now = featureLocators(element);
  /** @type {(some: Locator[], others: Locator[]) => Locator[]} */
  const missingFrom = (some, others) => some.filter((locator) => !isBareRole(locator) && !others.some((other) => formatLocator(other) === formatLocator(locator)));
  const changes = hoverChanges.get(element) ?? { gained: new Set(), lost: [] };
  for (const locator of missingFrom(now, before)) changes.gained.add(formatLocator(locator));
  // Only these are a tooltip's work. Other words may have changed for good while the pointer happened to be there.
  const title = element.getAttribute('title') ? undefined : before.find((locator) => locator.title)?.title;
  const renamed = !hadLabel && element.hasAttribute('aria-label');
  const lost = missingFrom(before, now).filter((locator) => (renamed && locator.name) || (title && (locator.title ?? locator.name) === title));
  if (lost.length) changes.lost = lost;
  hoverChanges.set(element, changes);
}

/** Call it as a press or a key arrives, before the page reacts. */
export function endHovers() {
  for (const element of arrivals.keys()) {
    // A replay's pointer is there too by now.
    if (operated.has(element)) hoverChanges.get(element)?.lost.splice(0);
    noteHoverChanges(element);
    operated.add(element);
  }
}

/**
 * Leaves out of an element's locators what only the pointer gives it.
 * @param {Element} element
 * @param {Locator[]} locators
 * @returns {Locator[]}
 */
export function atRest(element, locators) {
  const gained = hoverChanges.get(element)?.gained;
  const shown = locators.length ? textsShownByHover(element) : [];
  const kept = locators.filter((locator) => !gained?.has(formatLocator(locator))).flatMap((locator) => {
    const key = locator.name === undefined ? 'text' : 'name';
    const words = locator[key];
    if (!words || !shown.length || (key === 'name' && element.hasAttribute('aria-label'))) return [locator];
    const rest = normalise(shown.reduce((text, part) => text.replace(part, ' '), words));
    return rest ? [{ ...locator, [key]: rest }] : [];
  });
  // What lost its only name still has its role.
  const role = locators.find((locator) => locator.role)?.role;
  return role && !kept.some((locator) => locator.role) ? [...kept, { role }] : kept;
}

/**
 * A locator by the name or title that a tooltip has taken away. It is the element's alone if nothing else answers to it.
 * @param {Element} element
 */
export function lostToHover(element) {
  return aloneOrScoped(element, hoverChanges.get(element)?.lost ?? [], (locator) => !locateAll(locator).some(isReachable)
    && (!locator.within || locateAll(locator.within).some((scope) => flatContains(scope, element))));
}
