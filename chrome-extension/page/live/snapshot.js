// Lists what a person could operate in one document, and the text that it shows. It changes nothing.

import { isInteractive } from '../aria-state.js';
import { isReachable } from '../controls.js';
import { internalsOf } from '../internals.js';
import { elementsByBid } from '../locate.js';
import { OPERATIONS } from '../state.js';
import { findTarget, requireVisible } from '../target.js';
import { breaksLine, controlText, TEXTLESS_TAGS, withoutGlyphs } from '../text.js';
import { beginLook, flatChildren, queryEveryRoot, shadowRootOf } from '../tree.js';
import { foldsAway, isRendered } from '../visibility.js';
import './changes.js';
import { pageFacts } from './facts.js';
import { CERTAIN_CONTROLS, numberedLines, POSSIBLE_CONTROLS } from './lines.js';

/** A script's handler shows only by the pointer that its element asks for. */
const ACTIVE_CURSORS = new Set(['pointer', 'move', 'grab', 'all-scroll']);
const HANDLED = '[onclick], [draggable=true], .ui-draggable-handle';
const EMPTY_CELL = '(empty)';

/**
 * @param {TargetCall & {max: number, textMax: number, firstBid: number}} call With a locator, only that part is read.
 * @returns {{entries: SnapshotEntry[], total: number, text: string, nextBid: number, scroll: object, loading?: string}}
 */
function snapshotDocument(call) {
  const { max, textMax, firstBid } = call;
  beginLook(true);
  for (const [bid, element] of elementsByBid) if (!element.deref()) elementsByBid.delete(bid);
  const top = call.locator ? findTarget(call) : document.documentElement;
  const { controls, text } = readControlsAndText(top, textMax);
  if (call.locator && !controls.length && !text) requireVisible(top);
  const listed = inViewFirst(controls, max);
  const numbered = numberedLines(listed.map(({ element }) => element), firstBid);
  // Entering a lazy frame would scroll to it.
  const entries = listed.map(({ element, inView }, i) => (
    { ...numbered.entries[i], inView, frame: element.matches('iframe, frame') && (inView || element.getAttribute('loading') !== 'lazy') }));
  const scroll = { y: Math.round(scrollY), height: document.scrollingElement?.scrollHeight ?? innerHeight };
  return { ...pageFacts(), scroll, entries, total: controls.length, text, nextBid: numbered.nextBid, loading: whyLoading() };
}

function whyLoading() {
  if (document.readyState !== 'complete') return 'the document has not finished';
  return queryEveryRoot('[aria-busy=true]').some(isRendered) ? 'a part of the page says that it is busy' : undefined;
}

/**
 * One walk of the rendered tree. It gathers a little more text than `textMax`, so that a cut shows.
 * @param {Element | null} start
 * @param {number} textMax
 */
function readControlsAndText(start, textMax) {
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
   * @param {string} outerCursor That of the target around it, if there is one.
   */
  const visit = (element, outerCursor) => {
    const style = getComputedStyle(element);
    const { display } = style;
    if (display === 'none') return;
    const control = element.matches(POSSIBLE_CONTROLS) || internalsOf(element) ? element.matches(CERTAIN_CONTROLS) || isInteractive(element) : false;
    const { cursor } = style;
    const asks = ACTIVE_CURSORS.has(cursor) || (cursor === 'crosshair' && element instanceof SVGElement);
    const clickable = (asks && cursor !== outerCursor && (outerCursor !== 'pointer' || element instanceof SVGElement)) || (!outerCursor && element.matches(HANDLED));
    if (control || (clickable && !(element instanceof HTMLLabelElement && element.control) && element !== document.body)) offer(element);
    if (TEXTLESS_TAGS.has(element.localName)) return;
    const shown = wantsText() && style.visibility === 'visible';
    // Most of a large page is leaves beyond the wanted text.
    if (!shown && !element.firstElementChild && element.localName !== 'slot' && !shadowRootOf(element)) return;
    const gap = shown ? gapAround(display) : '';
    text += shown && element.localName === 'br' ? '\n' : gap;
    const [lengthBefore, controlsBefore] = [length, controls.length];
    const own = controlText(element);
    if (own !== null && shown) write(` ${own} `);
    const children = own === null ? flatChildren(element) : [];
    if (children.length && style.contentVisibility === 'hidden') return;
    for (const child of children) {
      if (foldsAway(element, child)) continue;
      if (child instanceof Element) visit(child, clickable ? cursor : outerCursor);
      else if (shown && child instanceof Text && wantsText()) write(child.data);
    }
    // Without it the row's later cells would seem to be in other columns.
    if (shown && length === lengthBefore && controls.length === controlsBefore && isCell(element, display) && wantsText()) write(` ${EMPTY_CELL} `);
    text += gap;
  };
  if (start) visit(start, '');
  return { controls, text: text.split('\n').map(withoutGlyphs).filter(Boolean).join('\n').slice(0, textMax + 1) };
}

/** @type {(element: Element, display: string) => boolean} */
const isCell = (element, display) => (display === 'table-cell' && /^t[dh]$/.test(element.localName)) || /cell$|header$/.test(element.getAttribute('role') ?? '');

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

Object.assign(OPERATIONS, { snapshotDocument });
