// DOM events in place of real input, where Chrome refuses the debugger. The browser gives untrusted events
// few default actions, so the common ones are done here. They pass the same guard as real input.

import { isToggleInput } from '../../page/controls.js';
import { judgeInput } from '../../page/guard.js';
import { OPERATIONS } from '../../page/state.js';
import { beginLook, elementAt, flatClosest, flatContains, focusedElement, inRenderedOrder, queryEveryRoot } from '../../page/tree.js';
import { isVisible, topModal } from '../../page/visibility.js';
import { Obstacle } from '../../page/wait.js';

const BUTTONS = ['left', 'middle', 'right'];
const FOCUSABLE = 'a[href], button, input, select, textarea, summary, [tabindex], [contenteditable]';

/** @type {string[]} */
const notices = [];
let nextUrl = '';
/** @type {Element | null} */
let hovered = null;
/** @type {Element | null} */
let pressed = null;

Reflect.get(globalThis, 'navigation')?.addEventListener('navigate', (/** @type {any} */ { destination }) => {
  if (!destination.sameDocument) nextUrl = destination.url;
});

/**
 * Text goes both ways, as the browser would drop the nulls of an object.
 * @param {string} operation
 * @param {string} call
 */
async function operateWithoutDebugger(operation, call) {
  Reflect.set(globalThis, 'flowctlNotify', (/** @type {string} */ notice) => notices.push(notice));
  const outcome = await Reflect.get(globalThis, 'flowrun')(operation, JSON.parse(call));
  const answer = JSON.stringify({ outcome, notices: notices.splice(0), destination: nextUrl });
  nextUrl = '';
  return answer;
}

/**
 * @param {Element} target
 * @param {new (type: string, init: any) => Event} Kind
 * @param {string} type
 * @param {object} init
 * @returns {boolean} Whether its default action should follow.
 */
function fire(target, Kind, type, init) {
  const bubbles = !/enter|leave/.test(type);
  const event = new Kind(type, { bubbles, cancelable: bubbles, composed: bubbles, view: window, ...init });
  let swallowed = false;
  const swallow = () => (swallowed = true);
  judgeInput(/** @type {any} */ ({ ...init, type, target, isTrusted: true, composedPath: () => [target], preventDefault: swallow, stopImmediatePropagation: swallow }));
  return !swallowed && target.dispatchEvent(event);
}

/** @param {number} [modifiers] */
function modifierKeys(modifiers = 0) {
  return { altKey: Boolean(modifiers & 1), ctrlKey: Boolean(modifiers & 2), metaKey: Boolean(modifiers & 4), shiftKey: Boolean(modifiers & 8) };
}

/** @param {Element | null} element */
function inputTarget(element) {
  if (element?.matches('iframe, frame, object, embed')) throw new Obstacle({ message: 'input for a frame needs the debugger, which Chrome refused', fatal: true });
  return element ?? document.documentElement;
}

/** @param {MouseInput} event */
function sendMouse({ type, x, y, button: name = 'none', buttons, clickCount, modifiers, deltaX = 0, deltaY = 0 }) {
  const target = inputTarget(elementAt({ x, y }));
  const button = Math.max(0, BUTTONS.indexOf(name));
  const init = { clientX: x, clientY: y, button, buttons, detail: clickCount, pointerId: 1, pointerType: 'mouse', isPrimary: true, ...modifierKeys(modifiers) };
  /** @type {(element: Element, phase: string) => boolean} */
  const both = (element, phase) => [fire(element, PointerEvent, `pointer${phase}`, init), fire(element, MouseEvent, `mouse${phase}`, init)].every(Boolean);
  if (type === 'move') {
    if (target !== hovered) {
      for (const phase of ['out', 'leave']) if (hovered) both(hovered, phase);
      for (const phase of ['over', 'enter']) both(target, phase);
    }
    both((hovered = target), 'move');
  } else if (type === 'down') {
    pressed = target;
    const focusable = /** @type {HTMLElement | null} */ (flatClosest(target, (element) => element.matches(FOCUSABLE)));
    if (both(target, 'down')) focusable ? focusable.focus() : /** @type {HTMLElement | null} */ (focusedElement())?.blur();
    if (name === 'right') fire(target, PointerEvent, 'contextmenu', init);
  } else if (type === 'up') {
    both(target, 'up');
    const clicked = flatClosest(target, (element) => flatContains(element, pressed));
    if (clicked) fire(clicked, PointerEvent, button ? 'auxclick' : 'click', init);
    if (clicked && clickCount === 2) fire(clicked, MouseEvent, 'dblclick', init);
  } else if (fire(target, WheelEvent, 'wheel', { ...init, deltaX, deltaY })) {
    const scroller = flatClosest(target, (element) => element.scrollHeight > element.clientHeight && /auto|scroll/.test(getComputedStyle(element).overflowY));
    (scroller ?? window).scrollBy(deltaX, deltaY);
  }
}

/**
 * The editing commands fire `input` as typing does, and frameworks take it.
 * @param {string} command
 * @param {string} inputType
 * @param {string} [data]
 */
function edit(command, inputType, data) {
  if (fire(inputTarget(focusedElement()), InputEvent, 'beforeinput', { inputType, data })) document.execCommand(command, false, data);
}

/** @param {KeyInput} event */
function sendKey({ type, key, code, text, keyCode, modifiers }) {
  const target = /** @type {HTMLElement} */ (inputTarget(focusedElement()));
  const init = { key, code, keyCode, which: keyCode, ...modifierKeys(modifiers) };
  if (!fire(target, KeyboardEvent, type, init) || type === 'keyup') return;
  if (text && !fire(target, KeyboardEvent, 'keypress', { ...init, charCode: text.charCodeAt(0) })) return;
  const pressable = target.matches('button, summary, input:is([type=button], [type=submit], [type=reset])');
  if ((key === 'Enter' && (pressable || target.matches('a[href]'))) || (key === ' ' && (pressable || isToggleInput(target)))) target.click();
  else if (key === 'Enter' && target instanceof HTMLInputElement) submitForm(target);
  else if (key === 'Enter') edit('insertLineBreak', 'insertLineBreak');
  else if (key === 'Backspace') edit('delete', 'deleteContentBackward');
  else if (key === 'Delete') edit('forwardDelete', 'deleteContentForward');
  else if (key === 'Tab') moveFocus(target, init.shiftKey ? -1 : 1);
  else if (key === 'Escape') /** @type {any} */ (topModal())?.requestClose?.();
  else if (code === 'KeyA' && (init.ctrlKey || init.metaKey)) document.execCommand('selectAll');
  else if (text) edit('insertText', 'insertText', text);
}

/** @param {HTMLInputElement} field */
function submitForm({ form }) {
  const submitter = /** @type {HTMLElement | undefined} */ (Array.from(form?.elements ?? []).find((element) => /** @type {HTMLButtonElement} */ (element).type === 'submit'));
  if (submitter) submitter.click();
  else form?.requestSubmit();
}

/**
 * @param {Element} from
 * @param {number} step
 */
function moveFocus(from, step) {
  const stops = /** @type {HTMLElement[]} */ (inRenderedOrder(queryEveryRoot(FOCUSABLE)))
    .filter((element) => element === from || (element.tabIndex >= 0 && isVisible(element) && !element.matches(':disabled')));
  /** @param {HTMLElement} element */
  const rank = ({ tabIndex }) => (tabIndex > 0 ? tabIndex : Number.MAX_SAFE_INTEGER);
  stops.sort((a, b) => rank(a) - rank(b));
  stops.at((stops.findIndex((element) => element === from) + step) % stops.length)?.focus();
}

/** @param {{events: Input[]}} call */
function dispatchDomInput({ events }) {
  for (const event of events) {
    beginLook();
    if (event.device === 'mouse') sendMouse(event);
    else if (event.device === 'keyboard') sendKey(event);
    else if (event.device === 'text') edit('insertText', 'insertText', event.text);
  }
}

Object.assign(OPERATIONS, { dispatchDomInput });
Object.assign(globalThis, { operateWithoutDebugger });
