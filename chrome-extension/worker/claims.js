// What follows from the claims that the runner has taken an expectation apart into, and their wording.

import { quote } from './problems.js';

/** @type {(given: Claims['claims'], isCondition?: boolean) => Claim[]} */
export function claimsOf(given, isCondition) {
  return given.map((claim) => ({
    ...claim, negative: claim.negated || isNegative(claim.key, claim.want), mayBeAbsent: isCondition && (claim.key === 'visible' || claim.key === 'count'),
  }));
}

/** `loaded` is among them because the document that is being left has loaded too. */
const ALWAYS_NEGATIVE = new Set(['accessible', 'aria', 'count', 'js', 'loaded', 'that']);

/**
 * Counts, whole lists, empty values and scripts can all hold merely because more is yet to come.
 * @param {string} key
 * @param {any} want
 */
function isNegative(key, want) {
  if (Array.isArray(want)) return key === 'text_is' || key === 'class' || (key === 'attr' && want[1] === null);
  if (key === 'request') return want.count !== undefined;
  return key.startsWith('no_') || ALWAYS_NEGATIVE.has(key) || want === false || want === '';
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
  websocket: 'a socket {to} carry',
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
export function wording({ key, want, negated, locator }) {
  const to = negated ? 'not to' : 'to';
  if (key === 'attr' && want[1] === null) return `it ${negated ? 'to' : 'not to'} have the attribute ${want[0]}`;
  if (key === 'attr' || key === 'css') return `its ${want[0]} ${to} be ${quote(want[1])}`;
  if (key === 'that') return 'the element to be there to judge';
  if (key === 'loaded') return `the page ${want === negated ? 'not to' : 'to'} have loaded`;
  if (key === 'aria') return `${locator ? 'its' : "the page's"} accessibility tree ${to} ${want ? 'match the template' : 'have something in it'}`;
  if (key === 'accessible') return `axe-core to find ${negated ? 'a' : 'no'} violation that is ${want.impact ?? 'serious'} or worse`;
  if (Array.isArray(want) && key !== 'text_is') return `${key === 'class' ? `the matches ${to} have the classes` : `some matches, in order, ${to} contain`} ${quote(want)}`;
  if (!(key in WORDING)) return `it ${want === negated ? 'not to' : 'to'} be ${key === 'in_viewport' ? 'in the viewport' : key}`;
  return `${WORDING[key].replace('{to}', to).replace('{not to}', negated ? 'to' : 'not to')} ${quote(want)}`;
}
