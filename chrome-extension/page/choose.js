// Picks the one element that a locator means.

import { canonicalRole, roleOf } from './aria-role.js';
import { isHiddenFromAria } from './aria-state.js';
import { actsAsControl, isReachable } from './controls.js';
import { queryCss } from './css.js';
import { describeElement, describeLocator, formatLocator, quote } from './describe.js';
import { listOptions, offeredOptions } from './lists.js';
import { elementsThatMayHave, locateAll, textKeysOf } from './locate.js';
import { state } from './state.js';
import { textsOf, textTest } from './text.js';
import { flatClosest, flatContains, queryEveryRoot } from './tree.js';
import { uniqueLocator } from './unique.js';
import { boundsOf, centreOf, inertRootOf, isRendered, isVisible, topModal, whyHidden } from './visibility.js';
import { Obstacle } from './wait.js';

const LISTED_CANDIDATES = 5;

/**
 * @param {Locator} locator
 * @param {boolean | undefined} lenient
 * @returns {Element}
 */
export function locateOne(locator, lenient) {
  const matches = locateAll(locator);
  if (locator.selector !== undefined) state.selectorHasMatched ||= matches.length > 0 || queryCss(locator.selector).length > 0;
  if (!matches.length) throw missing(locator);
  const best = preferred(matches, locator);
  if (best.length === 1 || lenient) return best[0];
  throw new Obstacle({ kind: 'ambiguous', message: `${describeLocator(locator)} is ambiguous: ${best.length} elements match` }, () => [
    ...best.slice(0, LISTED_CANDIDATES).map((element) => `${describeElement(element)} is ${formatLocator(uniqueLocator(element))}`),
    ...(best.length > LISTED_CANDIDATES ? [`and ${best.length - LISTED_CANDIDATES} more`] : []),
  ]);
}

/**
 * @param {Element[]} matches
 * @param {Locator} locator
 * @returns {Element[]}
 */
export function preferred(matches, locator) {
  /** @param {(element: Element) => boolean} test */
  const prefer = (test) => {
    const passing = matches.length > 1 ? matches.filter(test) : [];
    if (passing.length) matches = passing;
  };
  if (matches.length < 2) return matches;
  prefer(isReachable);
  const modal = matches.length > 1 ? topModal() : null;
  prefer((element) => !inertRootOf(element) && (!modal || flatContains(modal, element)));
  if (locator.x !== undefined || locator.y !== undefined) return [nearest(matches, locator)];
  const textKeys = textKeysOf(locator);
  prefer((element) => textKeys.every(({ test, read }) => read(element).some(test.whole)));
  prefer((element) => flatClosest(element, actsAsControl) !== null);
  prefer(isInteractiveItself(matches));
  // A summary counts as a button only for want of a role of its own.
  if (locator.role !== undefined) prefer((element) => element.localName !== 'summary' || element.hasAttribute('role'));
  return matches;
}

/**
 * Where matches nest, as a text filter makes them, the control wins over what it holds.
 * @param {Element[]} matches
 * @returns {(element: Element) => boolean}
 */
function isInteractiveItself(matches) {
  const all = new Set(matches);
  return (element) => {
    const control = flatClosest(element, actsAsControl);
    return control === element || !control || !all.has(control);
  };
}

/**
 * @param {Element[]} matches
 * @param {Locator} locator
 */
function nearest(matches, { x, y }) {
  const distances = matches.map((element) => {
    const centre = centreOf(boundsOf(element));
    return Math.hypot(x === undefined ? 0 : centre.x + scrollX - x, y === undefined ? 0 : centre.y + scrollY - y);
  });
  return matches[distances.indexOf(Math.min(...distances))];
}

/** @param {Locator} locator */
export function missing(locator) {
  return new Obstacle({ kind: 'missing', message: `nothing matches ${describeLocator(locator)}` }, () => whyMissing(locator));
}

/**
 * @param {Locator} locator
 * @returns {string[]} Why a label that shows finds no field.
 */
export function strayLabel({ label, exact }) {
  if (label === undefined) return [];
  const test = textTest(label, exact);
  const stray = queryEveryRoot('label').find((each) => !/** @type {HTMLLabelElement} */ (each).control && isVisible(each) && textsOf(each).some(test.passes));
  if (!stray) return [];
  const target = stray.getAttribute('for');
  const why = target === null ? 'it has no "for" and holds none' : `its "for" is ${quote(target)}, which is the id of none`;
  return [`${describeElement(stray)} labels no field: ${why}`];
}

/**
 * Names the key that ruled everything out.
 * @param {Locator} locator
 * @returns {string[]}
 */
function whyMissing(locator) {
  const { within, nth, role, name } = locator;
  if (locator.option !== undefined) return [`the list has ${listOptions(offeredOptions().map((option) => textsOf(option)[0]))}`];
  if (within && !locateAll(within).length) return [`nothing matches its within, ${describeLocator(within)}`];
  if (nth !== undefined) {
    const visible = locateAll({ ...locator, nth: undefined }).filter(isReachable).length;
    if (visible) return [`there are ${visible} visible matches, and nth counts from 0`];
  }
  if (role === undefined) return strayLabel(locator);
  const sameRole = elementsThatMayHave(role).filter((element) => roleOf(element) === canonicalRole(role));
  const test = textTest(name ?? '', locator.exact);
  const hidden = sameRole.find((element) => isHiddenFromAria(element) && (name === undefined || textsOf(element).some(test.passes)));
  if (!hidden) return [];
  return [`${describeElement(hidden)} has no role while ${isRendered(hidden) ? 'it is aria-hidden' : whyHidden(hidden)}`];
}
