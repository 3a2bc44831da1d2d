// Finds every element that a locator matches.

import { accessibleDescription } from './aria-description.js';
import { accessibleName, labelTexts, mayHaveName } from './aria-name.js';
import { canonicalRole, isKnownRole, roleCandidates, roleOf } from './aria-role.js';
import { ariaState, isDisabled, isHiddenFromAria } from './aria-state.js';
import { isReachable } from './controls.js';
import { matchesAsScope, queryCss, queryXPath } from './css.js';
import { quote } from './describe.js';
import { elementsWithInternals } from './internals.js';
import { openOptions } from './lists.js';
import { pinned } from './pins.js';
import { matchableTexts } from './shown-text.js';
import { state } from './state.js';
import { compilePattern, normalise, smallestWithText, textsOf, textTest } from './text.js';
import { flatClosest, flatParent, focusedElement, inRenderedOrder, queryEveryRoot } from './tree.js';
import { isAppearing, isTransparent, isVisible } from './visibility.js';
import { Obstacle } from './wait.js';

/** @type {Map<number, WeakRef<Element>>} The elements that snapshots have numbered. */
export const elementsByBid = new Map();

const LABELLED = 'input, select, textarea, button, meter, output, progress, [aria-label], [aria-labelledby]';
export const ATTRIBUTE_KEYS = /** @type {const} */ (['placeholder', 'alt', 'title']);
/** Beside one of these, a text only filters. */
const FINDING_KEYS = /** @type {const} */ (['selector', 'xpath', 'role', 'label', 'testid', ...ATTRIBUTE_KEYS]);

/**
 * All matches in rendered order, hidden ones too; `nth` narrows them to one.
 * @param {Locator} locator
 * @param {Element[]} [scopes] What to look inside.
 * @param {Element[]} [among] The only ones that matter to the caller, so that others need not be tested.
 * @returns {Element[]}
 */
export function locateAll(locator, scopes, among) {
  if (locator.pin) return pinned(locator, locator.pin);
  const given = scopes;
  scopes ??= locator.within && locateAll(locator.within);
  let found = candidatesFor(locator, scopes);
  if (scopes) {
    const { selector, xpath } = locator;
    const inside = new Set(scopes);
    const ownText = locator.in_block && FINDING_KEYS.every((key) => locator[key] === undefined);
    found = found.filter((element) => flatClosest(ownText ? element : flatParent(element), (ancestor) => inside.has(ancestor)));
    if (selector?.includes(':scope') && xpath === undefined) found = Array.from(new Set([...scopes.filter((scope) => matchesAsScope(scope, selector)), ...found]));
  }
  if (among && locator.nth === undefined) found = alsoIn(among, found);
  const { and } = locator;
  const narrow = () => {
    if (and && found.length) found = alsoIn(locateAll(and, and.within ? undefined : given, found), found);
  };
  if (and?.nth !== undefined) narrow();
  for (const test of testsFor(locator)) found = found.filter(test);
  if (and?.nth === undefined) narrow();
  if (locator.has && found.length) found = found.filter(holdsMatchOf(locator.has));
  if (locator.has_not && found.length) {
    const holds = holdsMatchOf(locator.has_not);
    found = found.filter((element) => !holds(element));
  }
  found = inRenderedOrder(found);
  if (locator.nth === undefined) return found;
  const nth = (locator.visible === false ? found : found.filter(isReachable)).at(locator.nth);
  return nth ? [nth] : [];
}

/** @type {(others: Element[], found: Element[]) => Element[]} */
function alsoIn(others, found) {
  const kept = new Set(others);
  return found.filter((element) => kept.has(element));
}

/** @type {(locator: Locator | undefined) => boolean} */
const picksOne = (locator) => locator !== undefined && (locator.nth !== undefined || picksOne(locator.and));

/**
 * A superset of the matches, from the cheapest key. It is exact for selector, xpath and a lone text.
 * @param {Locator} locator
 * @param {Element[] | undefined} scopes
 * @returns {Element[]}
 */
function candidatesFor(locator, scopes) {
  const { selector, xpath } = locator;
  if (locator.bid !== undefined) return [elementWithBid(locator.bid)];
  if (xpath !== undefined) {
    const contexts = scopes && isRelative(locator) ? scopes : [document];
    const found = new Set(contexts.flatMap((context) => queryXPath(xpath, context)));
    return selector === undefined ? Array.from(found) : queryCss(selector).filter((element) => found.has(element));
  }
  if (selector !== undefined) {
    const everywhere = queryCss(selector);
    return scopes && isRelative(locator) ? Array.from(new Set(scopes.flatMap((scope) => Array.from(scope.querySelectorAll(selector))))) : everywhere;
  }
  if (locator.focused) return [focusedElement() ?? document.documentElement];
  if (locator.option !== undefined) return openOptions(locator.option);
  if (locator.testid !== undefined) return queryEveryRoot(`[${CSS.escape(state.testIdAttribute)}="${CSS.escape(locator.testid)}"]`);
  if (locator.role !== undefined) return elementsThatMayHave(locator.role);
  const attribute = ATTRIBUTE_KEYS.find((key) => locator[key] !== undefined);
  if (attribute) return queryEveryRoot(`[${attribute}]`);
  if (locator.label !== undefined) return Array.from(new Set([...queryEveryRoot(LABELLED), ...labelledCustomElements(), ...elementsWithInternals()]));
  if (locator.text !== undefined) return smallestWithText(textTest(locator.text, locator.exact));
  if (locator.text_matches !== undefined) {
    const pattern = compilePattern(locator.text_matches);
    return smallestWithText({ within: Boolean, passes: (text) => pattern.test(text), whole: () => false });
  }
  return queryEveryRoot('*');
}

/**
 * Whether a locator starts from the element that it is looked for in.
 * @param {Locator} locator
 */
function isRelative({ selector, xpath }) {
  return xpath === undefined ? Boolean(selector?.includes(':scope')) : /^\(*\./.test(xpath);
}

/** @param {number} bid */
function elementWithBid(bid) {
  const element = elementsByBid.get(bid)?.deref();
  if (!element?.isConnected) throw new Obstacle({ message: `bid ${bid} is stale: take a new snapshot`, fatal: true });
  return element;
}

/** @param {string} role */
export function elementsThatMayHave(role) {
  if (!isKnownRole(role)) throw new Obstacle({ message: `${quote(role)} is not an ARIA role`, fatal: true });
  const written = queryEveryRoot(roleCandidates(role));
  return written.concat(elementsWithInternals().filter((element) => !element.hasAttribute('role')));
}

function labelledCustomElements() {
  return queryEveryRoot('label')
    .map((label) => /** @type {HTMLLabelElement} */ (label).control)
    .filter((control) => control !== null)
    .filter((control) => control.localName.includes('-'));
}

/**
 * @param {Locator} locator
 * @returns {((element: Element) => boolean)[]}
 */
function testsFor(locator) {
  const { testid, role, state: states } = locator;
  /** @type {((element: Element) => boolean)[]} */
  const tests = [];
  if (testid !== undefined) tests.push((element) => element.getAttribute(state.testIdAttribute) === testid);
  if (locator.name !== undefined) {
    const needle = normalise(locator.name).toLowerCase();
    tests.push((element) => mayHaveName(element, needle));
  }
  if (role !== undefined) {
    const wanted = canonicalRole(role);
    tests.push((element) => roleOf(element) === wanted && !isHiddenFromAria(element));
  }
  for (const [key, want] of Object.entries(states ?? {})) {
    if (key === 'disabled') tests.push((element) => isDisabled(element) === want);
    else tests.push((element) => String(ariaState(element, /** @type {any} */ (key)) ?? (key === 'expanded' ? undefined : false)) === String(want));
  }
  if (locator.label !== undefined) {
    const needle = normalise(locator.label).toLowerCase();
    tests.push((element) => mayHaveName(element, needle));
  }
  for (const { test, read } of textKeysOf(locator)) tests.push((element) => read(element).some(test.passes));
  if (locator.name_matches !== undefined) {
    const pattern = compilePattern(locator.name_matches);
    tests.push((element) => namesOf(element).some((name) => pattern.test(name)));
  }
  if (locator.text_matches !== undefined) {
    const pattern = compilePattern(locator.text_matches);
    tests.push((element) => matchableTexts(element).some((text) => pattern.test(text)));
  }
  // What is fading in counts, or a count of none would hold just before it shows.
  if (locator.visible !== undefined) tests.push((element) => (isVisible(element) && (!isTransparent(element) || isAppearing(element))) === locator.visible);
  return tests;
}

/**
 * The keys of a locator that compare text, each with how to read that text.
 * @param {Locator} locator
 * @returns {{test: TextTest, read: (element: Element) => string[]}[]}
 */
export function textKeysOf(locator) {
  /** @type {[string | undefined, (element: Element) => string[]][]} */
  const keys = [
    [locator.name, namesOf],
    [locator.label, (element) => [...labelTexts(element), ...labelTexts(element, true)].map(normalise)],
    [locator.text, textsOf],
    [locator.description, (element) => [accessibleDescription(element)]],
  ];
  for (const key of ATTRIBUTE_KEYS) {
    keys.push([locator[key], (element) => (element.hasAttribute(key) ? [normalise(element.getAttribute(key) ?? '')] : [])]);
  }
  return keys.flatMap(([wanted, read]) => (wanted === undefined ? [] : [{ test: textTest(wanted, locator.exact), read }]));
}

/** @param {Element} element */
export function namesOf(element) {
  return [normalise(accessibleName(element)), normalise(accessibleName(element, true))];
}

/**
 * @param {Locator} inner
 * @returns {(element: Element) => boolean}
 */
function holdsMatchOf(inner) {
  if (!inner.within && (isRelative(inner) || picksOne(inner))) return (element) => locateAll(inner, [element]).length > 0;
  /** @type {Set<Element>} */
  const holders = new Set();
  for (const match of locateAll(inner)) {
    for (let ancestor = flatParent(match); ancestor && !holders.has(ancestor); ancestor = flatParent(ancestor)) holders.add(ancestor);
  }
  return (element) => holders.has(element);
}
