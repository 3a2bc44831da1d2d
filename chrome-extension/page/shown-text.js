// The rarer readings of an element's text: with its line breaks and indentation, and without what cannot be seen.

import { state } from './state.js';
import { breaksLine, controlText, normalise, shownTextsOf, TEXTLESS_TAGS, textsOf, transformed } from './text.js';
import { flatChildren, flatClosest } from './tree.js';
import { boxesOf, clippersOf, foldsAway, hasNoOpacity, isAppearing, isRendered, isTransparent, rectsOfText } from './visibility.js';

/**
 * An element's text with the spacing that it is shown with.
 * @param {Element} element
 * @param {{transform?: boolean, seenOnly?: boolean}} reading `seenOnly` leaves out what is transparent, or clipped to nothing.
 */
export function spacedText(element, { transform, seenOnly }) {
  /** @type {string[]} */
  const parts = [];
  // A space or a line break that counts only between two pieces of text.
  let gap = '';
  /** @param {string} text */
  const write = (text) => {
    if (!text) return;
    if (parts.length && !parts[parts.length - 1].endsWith('\n')) parts.push(gap);
    parts.push(text);
    gap = '';
  };
  /**
   * @param {Element} box
   * @param {boolean} suspect Something around it may hide its text.
   */
  const visit = (box, suspect) => {
    const style = getComputedStyle(box);
    if (TEXTLESS_TAGS.has(box.localName) || style.display === 'none' || style.contentVisibility === 'hidden') return;
    if (box.localName === 'br') parts.push('\n');
    suspect ||= Boolean(seenOnly) && mayHideText(box);
    const own = controlText(box);
    const edge = () => {
      if (breaksLine(style.display)) gap = style.display === 'table-cell' ? gap || ' ' : '\n';
      else if (own !== null) gap ||= ' ';
    };
    edge();
    for (const child of own === null ? flatChildren(box).filter((each) => !foldsAway(box, each)) : [own]) {
      if (child instanceof Element) {
        visit(child, suspect);
        continue;
      }
      const data = child instanceof Text ? child.data : child;
      if (typeof data !== 'string' || style.visibility !== 'visible' || (suspect && hidesOwnText(box))) continue;
      const text = transform ? transformed(data, style.textTransform) : data;
      if (style.getPropertyValue('white-space-collapse') !== 'collapse') {
        write(text);
        continue;
      }
      text.split(/[ \t\n\r]+/).forEach((word, i) => {
        if (i) gap ||= ' ';
        write(word);
      });
    }
    edge();
  };
  visit(element, Boolean(seenOnly) && flatClosest(element, mayHideText) !== null);
  return parts.join('');
}

/** @param {Element} box */
function mayHideText(box) {
  const style = getComputedStyle(box);
  const squeezes = style.overflow !== 'visible' || style.transform !== 'none' || style.scale !== 'none';
  return hasNoOpacity(box) || style.fontSize === '0px' || hasClearText(style) || (squeezes && !boxesOf(box).length);
}

/** @param {CSSStyleDeclaration} style */
function hasClearText({ webkitTextFillColor: colour }) {
  return /^rgba\(.*, 0\)$/.test(colour);
}

/**
 * Clear letters may still be drawn, by a shadow, a stroke or a background that is clipped to them.
 * @param {Element} box
 */
function paintsNoText(box) {
  const style = getComputedStyle(box);
  return hasClearText(style) && style.textShadow === 'none' && style.webkitTextStrokeWidth === '0px' && !(box instanceof SVGElement)
    && !flatClosest(box, (ancestor) => getComputedStyle(ancestor).backgroundClip.includes('text'));
}

/**
 * Whether the text that stands directly in an element cannot be seen. A closed list is often made transparent, to be styled.
 * @param {Element} box
 */
export function hidesOwnText(box) {
  if (box instanceof HTMLSelectElement) return false;
  const { fontSize, overflow } = getComputedStyle(box);
  const clippers = [...(overflow === 'visible' ? [] : [box]), ...clippersOf(box)];
  const texts = flatChildren(box).filter((child) => child instanceof Text).flatMap(rectsOfText);
  const gone = isTransparent(box) || (texts.length > 0 && texts.every(({ width, height }) => !width || !height));
  return fontSize === '0px' || paintsNoText(box) || (gone && !isAppearing(box)) || clippers.some((clipper) => !boxesOf(clipper).length && !isAppearing(clipper));
}

/**
 * The texts that a regex is tried on: normalised, and as shown.
 * @param {Element} element
 * @returns {string[]}
 */
export function matchableTexts(element) {
  return [...textsOf(element), ...(isRendered(element) ? [spacedText(element, { transform: true })] : [])];
}

/**
 * The forms of an element's text, without what cannot be seen.
 * @param {Element} element
 * @returns {string[]}
 */
export function seenTextsOf(element) {
  if (!isRendered(element)) return [''];
  const shown = spacedText(element, { transform: true, seenOnly: true });
  return [normalise(spacedText(element, { seenOnly: true })), normalise(shown), shown];
}

/**
 * Whether some text that an element holds can be seen. Only the smallest parts that hold it are read again.
 * @param {Element} element
 * @param {string} needle Normalised.
 * @returns {boolean}
 */
export function showsText(element, needle) {
  /** @param {string[]} texts */
  const holdIt = (texts) => texts.some((text) => text.includes(needle));
  const holders = flatChildren(element).filter((child) => child instanceof Element && state.look.shownTexts.has(child) && holdIt(shownTextsOf(child)));
  return holders.some((holder) => showsText(/** @type {Element} */ (holder), needle)) || holdIt(seenTextsOf(element));
}
