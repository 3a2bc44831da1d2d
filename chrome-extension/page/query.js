// A locator's matches as they are now, for a Go test. It is loaded on demand.

import { roleOf } from './aria-role.js';
import { preferred } from './choose.js';
import { isPasswordField, isReachable, valueOfControl } from './controls.js';
import { describeElement, describeLocator } from './describe.js';
import { locateAll } from './locate.js';
import { OPERATIONS } from './state.js';
import { textsOf } from './text.js';
import { flatChildren, matchesCss } from './tree.js';
import { isRendered, isTransparent, isVisible } from './visibility.js';
import { isParsed, Obstacle, stillLoading, waitFor } from './wait.js';

/** @param {Element} element */
const textOf = (element) => (matchesCss(element, 'input, textarea, select') ? valueOfControl(element) : textsOf(element).at(-1)) ?? '';

/** @param {Element} element */
const isRow = (element) => element.localName === 'tr' || roleOf(element) === 'row';

/** @param {Element} element */
const isCell = (element) => matchesCss(element, 'td, th') || /^(cell|gridcell|columnheader|rowheader)$/.test(roleOf(element));

/** @type {(element: Element) => boolean} One with `display: contents` has no box of its own. */
const shows = (element) => isRendered(element) || (getComputedStyle(element).display === 'contents' && flatChildren(element).some((child) => child instanceof Element && shows(child)));

/** @type {(element: Element, test: (element: Element) => boolean) => Element[]} The outermost that show, so not those of a nested table. */
function outermost(element, test) {
  if (test(element)) return shows(element) ? [element] : [];
  return flatChildren(element).flatMap((child) => (child instanceof Element ? outermost(child, test) : []));
}

/** @type {(matches: Element[], locator: Locator) => string[][]} */
function tableOf(matches, locator) {
  const holders = matches.every(isRow) ? matches : preferred(matches, locator);
  if (holders.length > 1 && !holders.every(isRow)) throw new Obstacle({ message: `${describeLocator(locator)} is ambiguous: ${holders.length} elements match`, fatal: true });
  const rows = holders.flatMap((holder) => outermost(holder, isRow));
  if (!rows.length && holders.length === 1 && !matchesCss(holders[0], 'table, thead, tbody, tfoot') && !/^(table|grid|treegrid|rowgroup)$/.test(roleOf(holders[0]))) {
    throw new Obstacle({ message: `${describeElement(holders[0])} is no table, and holds no rows`, fatal: true });
  }
  return rows.map((row) => outermost(row, isCell).map(cellText));
}

/** @param {Element} cell What is typed in its fields follows its own text. */
function cellText(cell) {
  const fields = outermost(cell, (element) => matchesCss(element, 'input, textarea') && /^(textbox|searchbox|spinbutton|combobox|)$/.test(roleOf(element)) && !isPasswordField(element));
  return [cell, ...fields].map(textOf).filter(Boolean).join(' ');
}

/** @param {TargetCall & {what: Args['query']['what'], frameHidden: boolean}} call */
OPERATIONS.query = (call) => waitFor(call, () => {
  if (!isParsed()) throw stillLoading();
  const { what, locator, frameHidden } = call;
  const matches = locateAll(locator);
  if (what === 'count') return matches.length;
  if (what === 'visible') return !frameHidden && matches.some((match) => isVisible(match) && !isTransparent(match));
  if (what === 'table') return frameHidden ? [] : tableOf(matches.filter(shows), locator);
  return frameHidden ? [] : matches.filter(isReachable).map(textOf);
});
