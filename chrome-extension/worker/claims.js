// Takes an expectation apart into claims that can be judged one by one, and words them.

import { quote } from './problems.js';

const ELEMENT_KEYS = ['count', 'visible', 'enabled', 'checked', 'focused', 'in_viewport', 'text_is', 'text_contains', 'text_matches', 'value', 'attr', 'css', 'class'];

/**
 * @param {Record<string, any>[]} checks
 * @param {boolean} [isCondition]
 * @returns {Claim[]}
 */
export function claimsOf(checks, isCondition) {
  return checks.flatMap((map, check) => claimsOfMap(map, check, false))
    .map((claim) => ({ ...claim, mayBeAbsent: isCondition && (claim.key === 'visible' || claim.key === 'count') }));
}

/**
 * @param {Record<string, any>} map
 * @param {number} check
 * @param {boolean} negated
 * @returns {Claim[]}
 */
function claimsOfMap(map, check, negated) {
  const { element: locator, not = [], ...keys } = map;
  if (locator && !ELEMENT_KEYS.some((key) => key in keys)) keys.visible = true;
  const claims = Object.entries(keys).flatMap(([key, value]) => {
    const wants = key === 'attr' || key === 'css' ? Object.entries(value) : [value];
    return wants.map((want) => ({
      key,
      want,
      check,
      negated,
      negative: negated || isNegative(key, want),
      locator: ELEMENT_KEYS.includes(key) ? locator : undefined,
    }));
  });
  return [...claims, ...not.flatMap((/** @type {object} */ inner) => claimsOfMap(inner, check, !negated))];
}

/**
 * Counts, whole lists, empty values and scripts can all hold merely because more is yet to come.
 * @param {string} key
 * @param {unknown} want
 */
function isNegative(key, want) {
  if (Array.isArray(want)) return key === 'text_is' || (key === 'attr' && want[1] === null);
  return key.startsWith('no_') || key === 'count' || key === 'js' || want === false || want === '';
}

/**
 * Whether a claim is true of an element that does not exist.
 * @param {Claim} claim
 */
export function holdsWhenAbsent({ key, want, negated, mayBeAbsent }) {
  if (key !== 'visible' && key !== 'count') return false;
  return want === (key === 'count' ? 0 : false) ? !negated : negated && Boolean(mayBeAbsent);
}

/** @type {Record<string, string>} */
const WORDING = {
  url_is: 'the URL {to} be',
  url_contains: 'the URL {to} contain',
  url_matches: 'the URL {to} match',
  title: 'the title {to} be',
  title_contains: 'the title {to} contain',
  text: 'the page {to} show',
  no_text: 'the page {not to} show',
  selector: 'the page {to} have a match for',
  no_selector: 'the page {not to} have a match for',
  js: 'this {to} be truthy:',
  request: 'the page {to} make the request',
  dialog: 'a dialog {to} show',
  console: 'a console line {to} contain',
  count: 'the number of matches {to} be',
  text_is: 'its text {to} be',
  text_contains: 'its text {to} contain',
  text_matches: 'its text {to} match',
  value: 'its value {to} be',
  class: 'it {to} have the class',
};

/**
 * @param {Claim} claim
 * @returns {string} Such as `its text to be "Total 50"`.
 */
export function wording({ key, want, negated }) {
  const to = negated ? 'not to' : 'to';
  if (key === 'attr' && want[1] === null) return `it ${negated ? 'to' : 'not to'} have the attribute ${want[0]}`;
  if (key === 'attr' || key === 'css') return `its ${want[0]} ${to} be ${quote(want[1])}`;
  if (!(key in WORDING)) return `it ${want === negated ? 'not to' : 'to'} be ${key === 'in_viewport' ? 'in the viewport' : key}`;
  return `${WORDING[key].replace('{to}', to).replace('{not to}', negated ? 'to' : 'not to')} ${quote(want)}`;
}
