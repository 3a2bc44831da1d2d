// The elements that a locator which matches nothing may have meant.

import { accessibleName, labelTexts } from '../aria-name.js';
import { canonicalRole, isKnownRole, roleOf } from '../aria-role.js';
import { isHiddenFromAria, isInteractive } from '../aria-state.js';
import { preferred, strayLabel } from '../choose.js';
import { isPasswordField, isReachable } from '../controls.js';
import { ATTRIBUTE_KEYS, locateAll, namesOf } from '../locate.js';
import { state } from '../state.js';
import { normalise, textsOf, textTest } from '../text.js';
import { flatChildren, flatClosest, flatParent, queryEveryRoot } from '../tree.js';
import { LONGEST_LOCATOR_TEXT, looksGenerated, picks, uniqueLocator } from '../unique.js';

/** @typedef {{key: string, value: string}} Successor The one value to change in a locator. */
/** @typedef {{element: Element, score: number}} Lookalike */

const NEAR_MISSES = 3;
const NEAR_ENOUGH = 0.4;
/** A successor is this alike, and this far ahead of the next best. */
const SUCCESSOR_LIKENESS = 0.5;
const SUCCESSOR_LEAD = 0.2;
const OTHER_KIND_WEIGHT = 0.75;
const RANKING_MS = 1000;
const LONGEST_COMPARED_TEXT = 300;
const NAMING_KEYS = /** @type {const} */ (['name', 'label', 'text', 'placeholder', 'alt', 'title', 'testid']);
const CSS_NAME = /\[([\w-]+)\s*[~|^$*]?=\s*["']?([^\]"']+)["']?\s*\]|([#.])([\w-]+)/g;

/**
 * @param {Locator} locator
 * @returns {{nearMisses: {element: Element, locator: Locator}[], successor?: Successor}}
 */
export function findNearMisses(locator) {
  const { within } = locator;
  if (within && !locateAll(within).length) {
    // Another row or form is other data, so this is never a successor.
    const nearMisses = findNearMisses(within).nearMisses.flatMap((scope) => {
      const moved = { ...locator, within: scope.locator };
      const [element] = preferred(locateAll(moved), moved);
      return element && picks(moved, element) ? [{ element, locator: moved }] : [];
    });
    return { nearMisses };
  }
  // The words are right, so other fields are no help.
  if (strayLabel(locator).length) return { nearMisses: [] };
  const { ranked, complete } = rankLookalikes(locator);
  const [best, next] = ranked;
  const leads = complete && best?.score >= SUCCESSOR_LIKENESS && best.score - (next?.score ?? 0) >= SUCCESSOR_LEAD;
  const successor = leads ? successorFor(locator, best.element) : undefined;
  if (successor) return { nearMisses: [{ element: best.element, locator: { ...locator, [successor.key]: successor.value } }], successor };
  const near = ranked.filter(({ score }) => score >= Math.max(NEAR_ENOUGH, best.score - SUCCESSOR_LEAD));
  // What was renamed outright is still one of its kind.
  const sameKind = ranked.filter(({ element }) => isOfKind(element, locator));
  const listed = near.length || sameKind.length > NEAR_MISSES ? near : sameKind;
  const nearMisses = listed.slice(0, NEAR_MISSES).map(({ element }) => ({ element, locator: uniqueLocator(element) }));
  return { nearMisses: nearMisses.filter((miss) => picks(miss.locator, miss.element)) };
}

/**
 * @param {Locator} locator
 * @returns {{ranked: Lookalike[], complete: boolean}} Best first.
 */
function rankLookalikes(locator) {
  const deadline = performance.now() + RANKING_MS;
  const wanted = [...NAMING_KEYS.map((key) => locator[key] ?? ''), cssNames(locator.selector).map(({ name }) => name).join(' ')].filter(Boolean);
  const scopes = new Set(locator.within && locateAll(locator.within));
  const kindless = !locator.role && locator.label === undefined && locator.placeholder === undefined;
  /** @type {Lookalike[]} */
  const ranked = [];
  let complete = true;
  for (const element of queryEveryRoot('*')) {
    if (!(complete = performance.now() < deadline)) break;
    if (scopes.size && !flatClosest(flatParent(element), (ancestor) => scopes.has(ancestor))) continue;
    const sameKind = isOfKind(element, locator);
    if (!(sameKind || couldBeMeant(element, locator)) || !isReachable(element)) continue;
    const names = namesFor(element, locator);
    const score = Math.max(0, ...wanted.flatMap((want) => names.map((name) => likeness(want, name))));
    if (score || sameKind) ranked.push({ element, score: sameKind || kindless ? score : score * OTHER_KIND_WEIGHT });
  }
  // A heading that repeats a button's words is no rival to a button.
  const controlIsNear = ranked.some(({ element, score }) => score >= NEAR_ENOUGH && isOfKind(element, locator) && isInteractive(element));
  const rivals = controlIsNear ? ranked.filter(({ element }) => isInteractive(element)) : ranked;
  return { ranked: rivals.sort((a, b) => b.score - a.score), complete };
}

/**
 * @param {Element} element
 * @param {Locator} locator
 */
function isOfKind(element, { role, label, placeholder }) {
  if (role) return roleOf(element) === canonicalRole(role) && !isHiddenFromAria(element);
  return (label ?? placeholder) !== undefined && element.matches('input:not([type=hidden], [type=submit], [type=button]), select, textarea');
}

/**
 * @param {Element} element
 * @param {Locator} locator
 */
function couldBeMeant(element, locator) {
  if (isInteractive(element)) return true;
  if (locator.selector !== undefined) return element.hasAttributes();
  if (locator.testid !== undefined) return element.hasAttribute(state.testIdAttribute);
  if (locator.label !== undefined) return element.matches('[aria-label], [aria-labelledby]');
  if (ATTRIBUTE_KEYS.some((key) => locator[key] !== undefined && element.hasAttribute(key))) return true;
  // The text in a control speaks through the control.
  if (flatClosest(element, isInteractive) && locator.text === undefined) return false;
  return (locator.text ?? locator.name) !== undefined && flatChildren(element).some((child) => child instanceof Text && child.data.trim());
}

/**
 * Everything that an element could be known by.
 * @param {Element} element
 * @param {Locator} locator
 * @returns {string[]}
 */
function namesFor(element, locator) {
  const names = NAMING_KEYS.filter((key) => locator[key] !== undefined).map((key) => valueFor(element, key));
  if (isInteractive(element)) names.push(valueFor(element, 'name'), valueFor(element, 'placeholder'));
  if (locator.selector !== undefined) names.push(...cssNames(locator.selector).flatMap((part) => counterparts(element, part)));
  if ((locator.selector ?? locator.testid) !== undefined) names.push(element.getAttribute('id') ?? '', valueFor(element, 'testid'));
  return names.filter((name) => name && name.length <= LONGEST_COMPARED_TEXT);
}

/**
 * @param {Element} element
 * @param {typeof NAMING_KEYS[number]} key
 */
export function valueFor(element, key) {
  switch (key) {
    case 'name': return normalise(accessibleName(element));
    case 'label': return normalise(labelTexts(element)[0] ?? '');
    case 'text': return textsOf(element)[0];
    default: return normalise(element.getAttribute(key === 'testid' ? state.testIdAttribute : key) ?? '');
  }
}

/**
 * The ids, classes and attribute values that a selector asks of the element itself.
 * @param {string} [selector]
 * @returns {{attribute: string, name: string, at: number}[]}
 */
function cssNames(selector = '') {
  const last = selector.replace(/\[[^\]]*\]|\([^)]*\)/g, (inner) => '_'.repeat(inner.length)).search(/[^\s>+~,]*$/);
  return Array.from(selector.matchAll(CSS_NAME)).filter(({ index }) => index >= last).map((match) => {
    const name = match[2] ?? match[4];
    return { attribute: match[1] ?? (match[3] === '#' ? 'id' : 'class'), name, at: match.index + match[0].lastIndexOf(name) };
  });
}

/**
 * @param {Element} element
 * @param {{attribute: string}} part
 * @returns {string[]}
 */
function counterparts(element, { attribute }) {
  if (attribute === 'value' && isPasswordField(element)) return [];
  return attribute === 'class' ? Array.from(element.classList) : [element.getAttribute(attribute) ?? ''];
}

/**
 * The change of one value that makes a locator pick the element.
 * @param {Locator} locator
 * @param {Element} element
 * @returns {Successor | undefined}
 */
function successorFor(locator, element) {
  const { selector = '' } = locator;
  /** @type {(Successor & {was: string, now: string})[]} */
  const changes = NAMING_KEYS.filter((key) => locator[key]).map((key) => {
    const now = valueFor(element, key);
    return { key, value: now, was: locator[key] ?? '', now };
  });
  for (const part of cssNames(selector)) {
    for (const now of counterparts(element, part).filter((name) => /^[a-z_][\w-]*$/i.test(name) && !looksGenerated(name))) {
      changes.push({ key: 'selector', value: selector.slice(0, part.at) + now + selector.slice(part.at + part.name.length), was: part.name, now });
    }
  }
  if (locator.role && locator.name && namesOf(element).some(textTest(locator.name, locator.exact).whole) && isInteractive(element) && isKnownRole(roleOf(element))) {
    changes.push({ key: 'role', value: roleOf(element), was: locator.name, now: locator.name });
  }
  // "Order 18" does not succeed "Order 17".
  const numbers = (/** @type {string} */ text) => String(text.match(/\d+/g));
  const change = changes.find(({ key, value, was, now }) => likeness(was, now) >= SUCCESSOR_LIKENESS && now.length <= LONGEST_LOCATOR_TEXT
    && (!/\d/.test(was) || numbers(was) === numbers(now)) && picks({ ...locator, [key]: value }, element));
  return change && { key: change.key, value: change.value };
}

/**
 * @param {string} text
 * @returns {string[]} In lower case, with camelCase and snake_case taken apart.
 */
export function wordsIn(text) {
  return text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/**
 * The Dice coefficient of two lists, repeats aside.
 * @param {string[]} a
 * @param {string[]} b
 */
function overlapOf(a, b) {
  const [left, right] = [new Set(a), new Set(b)];
  return left.size && right.size ? (2 * left.intersection(right).size) / (left.size + right.size) : 0;
}

/** @param {string[]} words */
function letterPairs(words) {
  const letters = Array.from(`^${words.join('')}$`);
  return words.length ? letters.slice(1).map((letter, i) => letters[i] + letter) : [];
}

/**
 * Shared words catch a rewording, and shared pairs of letters a respelling.
 * @param {string} a
 * @param {string} b
 * @returns {number} From 0 to 1.
 */
function likeness(a, b) {
  const [left, right] = [wordsIn(a), wordsIn(b)];
  return Math.max(overlapOf(left, right), overlapOf(letterPairs(left), letterPairs(right)));
}
