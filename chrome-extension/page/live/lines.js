// The numbered lines that stand for elements, such as `[3] <button #save> Save`.

import { accessibleName } from '../aria-name.js';
import { ariaState, isDisabled } from '../aria-state.js';
import { controlFor, isToggleInput, valueOfControl } from '../controls.js';
import { quote } from '../describe.js';
import { iconClassOf, partsOf } from '../icons.js';
import { elementsByBid } from '../locate.js';
import { state } from '../state.js';
import { shorten } from '../strings.js';
import { BUTTON_INPUT_TYPES, textsOf, withoutGlyphs } from '../text.js';
import { holdsPassword } from './facts.js';

export const POSSIBLE_CONTROLS = 'a[href], button, input, select, textarea, summary, audio, video, iframe, frame, [role], [tabindex], [contenteditable]';
/** These are interactive whatever their role, which is slow to work out. */
export const CERTAIN_CONTROLS = 'a[href], button, input:not([type=hidden i]), select, textarea, summary, iframe, frame';
const ATTRIBUTES = ['type', 'role', 'name', 'placeholder', 'href'];
const STATES = /** @type {const} */ (['checked', 'selected', 'pressed', 'expanded']);
const NAME_CHARS = 80;
const LISTED_OPTIONS = 8;

/** @type {WeakMap<Element, number>} An element keeps its number from one snapshot to the next. */
const bidsByElement = new WeakMap();

/**
 * @param {Element[]} elements
 * @param {number} firstBid No document has used it, or any later number.
 */
export function numberedLines(elements, firstBid) {
  let nextBid = firstBid;
  const lines = elements.map(lineOf);
  const alike = new Map();
  for (const line of lines) alike.set(line, alike.has(line));
  const entries = elements.map((element, i) => {
    const bid = bidsByElement.get(element) ?? nextBid++;
    bidsByElement.set(element, bid);
    elementsByBid.set(bid, new WeakRef(element));
    return { bid, line: alike.get(lines[i]) || element instanceof SVGElement ? lines[i] + rowHint(element) : lines[i] };
  });
  return { entries, nextBid };
}

/** @param {Element} element */
export function nameOf(element) {
  return withoutGlyphs(accessibleName(element, true)) || withoutGlyphs(valueOfControl(element) === undefined ? textsOf(element).at(-1) ?? '' : '');
}

/**
 * What tells the purpose of a control that has no words.
 * @param {Element} element
 * @returns {string[][]}
 */
function cluesTo(element) {
  if (valueOfControl(element) !== undefined) return [];
  const parts = partsOf(element);
  const title = parts.map((part) => part.getAttribute('title') ?? part.getAttribute('data-tooltip')).find(Boolean);
  if (title) return [['title', title]];
  const icon = parts.map((part) => iconClassOf(part) ?? part.getAttribute('data-icon')
    ?? (part.localName === 'use' && /#(.+)/.exec(part.getAttribute('href') ?? part.getAttribute('xlink:href') ?? '')?.[1])).find(Boolean);
  if (icon) return [['icon', icon]];
  const longest = Array.from(element.classList).sort((a, b) => b.length - a.length)[0];
  return longest && !element.id && !element.hasAttribute(state.testIdAttribute) ? [['class', longest]] : [];
}

/**
 * @param {Element} element
 * @returns {string} Such as `<button #save type=submit> Save`.
 */
function lineOf(element) {
  /** @param {string} text */
  const word = (text) => (/^[^\s"<>]{1,60}$/.test(text) ? text : quote(text, 60));
  const name = nameOf(element);
  const id = element.getAttribute('id');
  const parts = [element.localName, ...(id ? [`#${word(id)}`] : [])];
  for (const attribute of [...ATTRIBUTES, state.testIdAttribute]) {
    const value = element.getAttribute(attribute);
    if (value && value !== '#' && !(attribute === 'placeholder' && value === name)) parts.push(`${attribute}=${word(value)}`);
  }
  if (!/[\p{L}\p{N}]/u.test(name)) parts.push(...cluesTo(element).map(([key, clue]) => `${key}=${word(clue)}`));
  if (element.getAttribute('draggable') === 'true') parts.push('draggable');
  const value = shownValue(element);
  if (value) parts.push(`value=${word(value)}`);
  if (element instanceof HTMLSelectElement) {
    const labels = Array.from(element.options, ({ label }) => shorten(label, 30));
    const more = labels.length > LISTED_OPTIONS ? `|… ${labels.length - LISTED_OPTIONS} more` : '';
    parts.push(`options=${JSON.stringify(labels.slice(0, LISTED_OPTIONS).join('|') + more)}`);
  }
  for (const key of STATES) {
    const state = ariaState(element, key);
    if (state === true) parts.push(key);
    else if (state === 'mixed' || (state === false && key === 'expanded')) parts.push(`${key}=${state}`);
  }
  if (isDisabled(element)) parts.push('disabled');
  return `<${parts.join(' ')}>${name ? ` ${shorten(name, NAME_CHARS)}` : ''}`;
}

/**
 * Tells apart controls whose lines are the same, such as each row's Delete.
 * @param {Element} element
 */
function rowHint(element) {
  const row = element.parentElement?.closest('tr, li, article, [role=row], [role=listitem], g:has(> text, > g > text)');
  const text = row ? withoutGlyphs(textsOf(row).at(-1) ?? '') : '';
  return text && text !== textsOf(element).at(-1) ? ` (in ${quote(text, 40)})` : '';
}

/** @param {Element} element */
function shownValue(element) {
  if (element instanceof HTMLSelectElement) return Array.from(element.selectedOptions, ({ label }) => label).join('|');
  if (isToggleInput(element) || (element instanceof HTMLInputElement && BUTTON_INPUT_TYPES.has(element.type))) return '';
  const value = valueOfControl(element);
  return value && holdsPassword(controlFor(element, 'input')) ? '***' : value;
}
