// What an element is called while the pointer is elsewhere. A tooltip may name it, or take its title, only under the
// pointer, and a replay has to find it before its own pointer gets there.

import { isReachable } from '../choose.js';
import { formatLocator } from '../describe.js';
import { locateAll } from '../locate.js';
import { normalise } from '../text.js';
import { flatContains, flatParent } from '../tree.js';
import { SCOPE_DEPTH } from '../unique.js';
import { isVisible } from '../visibility.js';
import { textsShownByHover } from './hovers.js';
import { aloneOrScoped, featureLocators, isBareRole } from './locators.js';
import { innermostTarget } from './steps.js';

/** @type {Map<Element, {features: Locator[], hadLabel: boolean}>} The features of what the pointer is over, as they were when it arrived. */
const arrivals = new Map();
/** @type {WeakSet<Element>} Those that the pointer is still over, but whose later changes are the work of a press or a key. */
const operated = new WeakSet();
/** @type {WeakMap<Element, {gained: Set<string>, lost: Locator[]}>} A tooltip's name may outlast the hover that gave it. */
const hoverChanges = new WeakMap();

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
