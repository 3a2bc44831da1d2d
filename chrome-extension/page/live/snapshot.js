// Lists what a person could operate in one document, and the text that it shows. It changes nothing.

import { accessibleName } from '../aria-name.js';
import { ariaState, isDisabled, isInteractive } from '../aria-state.js';
import { controlFor, isReachable, isToggleInput, valueOfControl } from '../controls.js';
import { quote } from '../describe.js';
import { internalsOf } from '../internals.js';
import { elementsByBid } from '../locate.js';
import { OPERATIONS, state } from '../state.js';
import { shorten } from '../strings.js';
import { breaksLine, BUTTON_INPUT_TYPES, controlText, normalise, TEXTLESS_TAGS, textsOf } from '../text.js';
import { beginLook, flatChildren, shadowRootOf } from '../tree.js';
import { foldsAway, isRendered } from '../visibility.js';
import { holdsPassword, pageFacts } from './facts.js';

const POSSIBLE_CONTROLS = 'a[href], button, input, select, textarea, summary, audio, video, iframe, frame, [role], [tabindex], [contenteditable]';
/** These are interactive whatever their role, which is slow to work out. */
const CERTAIN_CONTROLS = 'a[href], button, input:not([type=hidden i]), select, textarea, summary, iframe, frame';
const ATTRIBUTES = ['type', 'role', 'name', 'placeholder', 'href'];
const STATES = /** @type {const} */ (['checked', 'selected', 'pressed', 'expanded']);
const NAME_CHARS = 80;
const LISTED_OPTIONS = 8;

/** @type {WeakMap<Element, number>} An element keeps its number from one snapshot to the next. */
const bidsByElement = new WeakMap();

/**
 * @param {{max: number, textMax: number, firstBid: number}} call No document has used `firstBid` or any later number.
 * @returns {{entries: SnapshotEntry[], total: number, text: string, nextBid: number, scroll: object}}
 */
function snapshotDocument({ max, textMax, firstBid }) {
  beginLook(true);
  for (const [bid, element] of elementsByBid) if (!element.deref()) elementsByBid.delete(bid);
  const { controls, text } = readControlsAndText(textMax);
  let nextBid = firstBid;
  const listed = inViewFirst(controls, max).map((control) => ({ ...control, line: lineOf(control.element) }));
  const alike = new Map();
  for (const { line } of listed) alike.set(line, alike.has(line));
  const entries = listed.map(({ element, inView, line }) => {
    const bid = bidsByElement.get(element) ?? nextBid++;
    bidsByElement.set(element, bid);
    elementsByBid.set(bid, new WeakRef(element));
    // Entering a lazy frame would scroll to it.
    const frame = element.matches('iframe, frame') && (inView || element.getAttribute('loading') !== 'lazy');
    return { bid, line: alike.get(line) ? line + rowHint(element) : line, inView, frame };
  });
  const scroll = { y: Math.round(scrollY), height: document.scrollingElement?.scrollHeight ?? innerHeight };
  return { ...pageFacts(), scroll, entries, total: controls.length, text, nextBid };
}

/**
 * One walk of the rendered tree. It gathers a little more text than `textMax`, so that a cut shows.
 * @param {number} textMax
 */
function readControlsAndText(textMax) {
  /** @type {{element: Element, inView: boolean}[]} */
  const controls = [];
  const [width, height] = [innerWidth, innerHeight];
  let text = '';
  let length = 0;
  /** @param {string} words */
  const write = (words) => {
    const folded = words.replace(/\s+/g, ' ');
    text += folded;
    length += folded.trim().length;
  };
  const wantsText = () => textMax > 0 && length <= textMax;
  /** @param {Element} element */
  const offer = (element) => {
    const { top, right, bottom, left } = element.getBoundingClientRect();
    if (!(right > left && bottom > top && isRendered(element)) && !isReachable(element)) return;
    controls.push({ element, inView: bottom >= 0 && right >= 0 && top < height && left < width });
  };
  /**
   * @param {Element} element
   * @param {boolean} inClickable
   */
  const visit = (element, inClickable) => {
    const style = getComputedStyle(element);
    const { display } = style;
    if (display === 'none') return;
    const control = element.matches(POSSIBLE_CONTROLS) || internalsOf(element) ? element.matches(CERTAIN_CONTROLS) || isInteractive(element) : false;
    // A script's click handler shows only by the pointer that its element asks for.
    const clickable = !inClickable && (style.cursor === 'pointer' || element.hasAttribute('onclick'));
    if (control || (clickable && !(element instanceof HTMLLabelElement && element.control) && element !== document.body)) offer(element);
    if (TEXTLESS_TAGS.has(element.localName)) return;
    const shown = wantsText() && style.visibility === 'visible';
    // Most of a large page is leaves beyond the wanted text.
    if (!shown && !element.firstElementChild && element.localName !== 'slot' && !shadowRootOf(element)) return;
    const gap = shown ? gapAround(display) : '';
    text += shown && element.localName === 'br' ? '\n' : gap;
    const own = controlText(element);
    if (own !== null && shown) write(` ${own} `);
    const children = own === null ? flatChildren(element) : [];
    if (children.length && style.contentVisibility === 'hidden') return;
    for (const child of children) {
      if (foldsAway(element, child)) continue;
      if (child instanceof Element) visit(child, inClickable || clickable);
      else if (shown && child instanceof Text && wantsText()) write(child.data);
    }
    text += gap;
  };
  if (document.documentElement) visit(document.documentElement, false);
  return { controls, text: text.split('\n').map(normalise).filter(Boolean).join('\n').slice(0, textMax + 1) };
}

/** @param {string} display */
function gapAround(display) {
  if (display === 'table-cell' || display.startsWith('inline-')) return ' ';
  return breaksLine(display) ? '\n' : '';
}

/**
 * Keeps the order. What is on screen is the last to be cut, as a dialog often ends a long document.
 * @template {{inView: boolean}} T
 * @param {T[]} items
 * @param {number} max
 */
function inViewFirst(items, max) {
  let spare = max - items.filter(({ inView }) => inView).length;
  return items.filter(({ inView }) => inView || spare-- > 0).slice(0, max);
}

/**
 * @param {Element} element
 * @returns {string} Such as `<button #save type=submit> Save`.
 */
function lineOf(element) {
  /** @param {string} text */
  const word = (text) => (/^[^\s"<>]{1,60}$/.test(text) ? text : quote(text, 60));
  const name = normalise(accessibleName(element, true)) || (valueOfControl(element) === undefined ? textsOf(element).at(-1) : '');
  const id = element.getAttribute('id');
  const parts = [element.localName, ...(id ? [`#${word(id)}`] : [])];
  for (const attribute of [...ATTRIBUTES, state.testIdAttribute]) {
    const value = element.getAttribute(attribute);
    if (value && !(attribute === 'placeholder' && value === name)) parts.push(`${attribute}=${word(value)}`);
  }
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
  const row = element.parentElement?.closest('tr, li, article, [role=row], [role=listitem]');
  const text = row ? textsOf(row).at(-1) : '';
  return text && text !== textsOf(element).at(-1) ? ` (in ${quote(text, 40)})` : '';
}

/** @param {Element} element */
function shownValue(element) {
  if (element instanceof HTMLSelectElement) return Array.from(element.selectedOptions, ({ label }) => label).join('|');
  if (isToggleInput(element) || (element instanceof HTMLInputElement && BUTTON_INPUT_TYPES.has(element.type))) return '';
  const value = valueOfControl(element);
  return value && holdsPassword(controlFor(element, 'input')) ? '***' : value;
}

Object.assign(OPERATIONS, { snapshotDocument });
