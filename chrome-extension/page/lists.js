// The options of an ARIA combobox or listbox.

import { roleOf } from './aria-role.js';
import { ariaReferences, ariaToken } from './aria-state.js';
import { quote } from './describe.js';
import { elementsWithInternals } from './internals.js';
import { namesOf } from './locate.js';
import { bringIntoView } from './reveal.js';
import { scrollBox } from './scroll.js';
import { findTarget } from './target.js';
import { normalise, textsOf } from './text.js';
import { beginLook, flatClosest, flatContains, queryEveryRoot } from './tree.js';
import { boundsOf, clippersOf, isInViewport, isRendered, isVisible } from './visibility.js';
import { afterRender, Obstacle, waitFor } from './wait.js';

const LISTED_OPTIONS = 12;

/** @type {Element | null} The ARIA combobox whose list is being chosen from. */
let currentCombobox = null;

/** @type {Set<Element>} The options that showed while it was closed, and so belong to other lists. */
let foreignOptions = new Set();

/** The search through a virtual list: down to its end, then up to its start. */
let listSearch = { option: '', shown: '', ends: 0 };

/** @param {Element} element */
export function keepCombobox(element) {
  currentCombobox = element;
  foreignOptions = new Set(ariaToken(element, 'aria-expanded') === 'false' ? ariaOptions().filter(isVisible) : []);
  listSearch.option = '';
}

function ariaOptions() {
  return [...queryEveryRoot('[role=option]'), ...elementsWithInternals().filter((element) => !element.hasAttribute('role') && roleOf(element) === 'option')];
}

/** The lists that the held combobox names. */
function comboboxLists() {
  if (!currentCombobox?.isConnected) return [];
  return roleOf(currentCombobox) === 'listbox' ? [currentCombobox] : [...ariaReferences(currentCombobox, 'aria-controls'), ...ariaReferences(currentCombobox, 'aria-owns')];
}

/**
 * A list of no size speaks to screen readers only. Its options are drawn, with no role, by the box beside it.
 * @returns {Element | undefined}
 */
function drawnList() {
  const list = comboboxLists().find((each) => roleOf(each) === 'listbox' && isRendered(each) && !each.clientWidth && !each.clientHeight
    && getComputedStyle(each).overflow === 'hidden' && each.querySelector('[role=option]'));
  const drawn = list?.nextElementSibling;
  return drawn && isVisible(drawn) && comboboxIsOpen() ? drawn : undefined;
}

/** The options on offer: those in the held combobox's list, if it names one. */
export function offeredOptions() {
  const drawn = drawnList();
  if (drawn) return drawnRows(drawn);
  const lists = comboboxLists();
  return ariaOptions().filter((option) => isVisible(option) && (lists.length ? lists.some((list) => flatContains(list, option)) : !foreignOptions.has(option)));
}

/**
 * The children of the first box that has more than one with text.
 * @param {Element} box
 * @returns {Element[]}
 */
function drawnRows(box) {
  const rows = Array.from(box.children).filter((child) => isVisible(child) && textsOf(child)[0]);
  return rows.length === 1 ? drawnRows(rows[0]) : rows.length ? rows : [box];
}

/** @param {string[]} labels */
export function listOptions(labels) {
  return labels.slice(0, LISTED_OPTIONS).map((label) => quote(label, 40)).join(', ') + (labels.length > LISTED_OPTIONS ? ', …' : '') || 'no options';
}

/**
 * The options on offer with this value, or else with this label.
 * @param {string} value
 * @returns {Element[]}
 */
export function openOptions(value) {
  const options = offeredOptions();
  const byValue = options.filter((option) => (option.getAttribute('data-value') ?? option.getAttribute('value')) === value);
  return byValue.length ? byValue : options.filter((option) => [...namesOf(option), ...textsOf(option)].includes(normalise(value)));
}

/**
 * Scrolls the list a screen further, as a virtual one renders only the options that show.
 * @param {TargetCall} call
 * @returns {Promise<Turn | null>}
 */
export async function searchList({ locator: { option = '' } }) {
  if (listSearch.option !== option) listSearch = { option, shown: '', ends: 0 };
  const rendered = offeredOptions();
  if (rendered.length && !rendered.some((each) => isInViewport(each))) bringIntoView(rendered[rendered.length >> 1], 'nearest');
  const options = rendered.filter((each) => isInViewport(each));
  const row = options[options.length >> 1];
  if (!row) return null;
  const shown = options.map((each) => `${textsOf(each)[0]} ${boundsOf(each).y}`).join();
  if (shown === listSearch.shown) listSearch.ends++;
  const box = listBox(row);
  if (!box) return null;
  listSearch.shown = shown;
  return scrollBox(box, undefined, undefined, listSearch.ends % 2 ? -1 : 1, true);
}

/**
 * The box that scrolls an option's list.
 * @param {Element | undefined} row
 * @returns {Element | undefined}
 */
export function listBox(row) {
  if (!row) return undefined;
  // Scrolling what is around a list would close it.
  const boxes = clippersOf(row).filter((each) => each.clientHeight > row.clientHeight * 1.5 && (each === currentCombobox || !flatContains(each, currentCombobox)));
  // A spacer inside the list may clip too, and is as tall as all its rows.
  return boxes.sort((a, b) => a.clientHeight - b.clientHeight)[0];
}

/** Whether the search has yet to come to both ends of the list. */
export function listHasMore() {
  return listSearch.shown !== '' && listSearch.ends < 2 && offeredOptions().length > 0;
}

export function comboboxIsOpen() {
  return currentCombobox !== null && (roleOf(currentCombobox) === 'listbox' || ariaToken(currentCombobox, 'aria-expanded') === 'true');
}

/** @param {Element} option */
function takesSeveral(option) {
  return flatClosest(option, (list) => ariaToken(list, 'aria-multiselectable') === 'true') !== null;
}

/**
 * @param {TargetCall} call
 * @returns {Promise<'chosen' | 'free' | 'unknown'>} A drawn row's state is told only of the one under the pointer.
 */
export function optionState(call) {
  return waitFor(call, () => {
    const option = findTarget(call);
    if (drawnList()) return 'unknown';
    return takesSeveral(option) && ariaToken(option, 'aria-selected') === 'true' ? 'chosen' : 'free';
  });
}

/** @param {TargetCall} call */
export async function hoveredOptionState(call) {
  await afterRender();
  beginLook();
  const row = findTarget(call);
  const [active] = currentCombobox ? ariaReferences(currentCombobox, 'aria-activedescendant') : [];
  const speaksForRow = active && [active.getAttribute('aria-label'), active.textContent].some((text) => textsOf(row).includes(normalise(text ?? '')));
  // The pointer does not make a disabled option the active one.
  if (!speaksForRow && getComputedStyle(row).cursor === 'not-allowed') throw new Obstacle({ kind: 'disabled', message: `the option ${quote(textsOf(row)[0])} is disabled` });
  return ariaToken(speaksForRow ? active : row, 'aria-selected') === 'true' ? 'chosen' : 'free';
}

/** A list that takes several stays open, over what the next step wants. */
export async function listStaysOpen() {
  const drawn = drawnList();
  if (drawn) await afterRender();
  beginLook();
  const popup = currentCombobox !== null && ariaToken(currentCombobox, 'aria-expanded') === 'true';
  return popup && (drawn !== undefined || ariaOptions().some((option) => isVisible(option) && takesSeveral(option)));
}
