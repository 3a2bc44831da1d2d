// Editors that draw their text themselves, and take input through an EditContext or a textarea out of sight.
// That input holds only a part of the text, so they are cleared with keys and checked by what they show.

import { ariaToken, isHiddenFromAria } from './aria-state.js';
import { holdsFocus, TEXT_FIELDS } from './controls.js';
import { state } from './state.js';
import { currentTarget } from './target.js';
import { textsOf } from './text.js';
import { beginLook, flatClosest, flatContains, flatParent, matchesCss, queryEveryRoot } from './tree.js';
import { clippersOf, isRendered } from './visibility.js';
import { afterRender } from './wait.js';

const TINY_PX = 4;

/**
 * @param {Element} element
 * @returns {(EventTarget & {text: string, updateSelection(start: number, end: number): void}) | null}
 */
export function editContextOf(element) {
  return element instanceof HTMLFormElement ? null : Reflect.get(element, 'editContext') ?? null;
}

/** @param {Element} element */
function isTiny(element) {
  const { width, height } = element.getBoundingClientRect();
  return width < TINY_PX || height < TINY_PX;
}

/** @param {Element} element */
export function isEditorInput(element) {
  if (editContextOf(element)) return true;
  // A terminal's says that it is one line. A form's has a name, and holds all the text.
  if (!(element instanceof HTMLTextAreaElement) || element.name || ariaToken(element, 'aria-multiline') === 'false' || !isRendered(element)) return false;
  const { position, zIndex } = getComputedStyle(element);
  return position === 'absolute' && (isTiny(element) || Number(zIndex) < 0 || clippersOf(element).slice(0, 1).some(isTiny));
}

/**
 * The input of the editor that an element is, holds or is drawn by.
 * @param {Element} element
 * @returns {Element | undefined}
 */
export function editorInputFor(element) {
  if (matchesCss(element, TEXT_FIELDS) || editContextOf(element)) return isEditorInput(element) ? element : undefined;
  if (element === document.body) return undefined;
  const inputs = queryEveryRoot('*').filter((each) => isEditorInput(each) && flatContains(element, each) && !isHiddenFromAria(each));
  return inputs.length === 1 ? inputs[0] : undefined;
}

/**
 * The box in which an editor shows its text.
 * @param {Element} input
 */
export function editorBoxOf(input) {
  const drawsItself = editContextOf(input) && !isTiny(input) && getComputedStyle(input).position !== 'absolute';
  return drawsItself ? input : flatClosest(flatParent(input), (box) => !isTiny(box)) ?? input;
}

/**
 * What the held editor shows, and the part of its text that its input holds. Both are read once it has drawn.
 * @param {{holdsAll: boolean}} call
 */
export async function readEditor({ holdsAll }) {
  await afterRender();
  beginLook();
  const input = currentTarget();
  const context = editContextOf(input);
  const part = context?.text ?? /** @type {HTMLTextAreaElement} */ (input).value;
  const box = editorBoxOf(input);
  // What is painted on a canvas cannot be read. A textarea that the page leaves alone is a field like any other.
  const unreadable = context ? box.localName === 'canvas' || (!textsOf(box)[0] && box.querySelector('canvas')) : holdsAll && part;
  return { shown: unreadable ? part : textsOf(box)[0], part };
}

/**
 * The browser leaves it to the page to tell an EditContext of the selection, and a small editor does not.
 * @param {{all: boolean}} call
 * @returns {boolean} Whether the editor left the last key to the browser, and so keeps all its text in its input.
 */
export function selectInEditor({ all }) {
  if (state.lastKeyDown?.defaultPrevented) return false;
  const context = editContextOf(currentTarget());
  context?.updateSelection(all ? 0 : context.text.length, context.text.length);
  return true;
}

/**
 * An editor closes the brackets and indents the lines of text that is typed, but takes a paste as it is.
 * The real clipboard is shared with other flows, so this one is an event.
 * @param {{text: string}} call
 * @returns {boolean} Whether the editor took it.
 */
export function pasteIntoEditor({ text }) {
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', text);
  // Firefox takes the text from `data`.
  const init = { clipboardData, dataType: 'text/plain', data: text, bubbles: true, cancelable: true, composed: true };
  return holdsFocus(currentTarget()) && !currentTarget().dispatchEvent(new ClipboardEvent('paste', init));
}
