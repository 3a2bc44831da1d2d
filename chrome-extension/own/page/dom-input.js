// DOM events in place of real input, where Chrome refuses the debugger. The browser gives untrusted events
// few default actions, so the common ones are done here. They pass the same guard as real input.

import { isToggleInput, topModal } from '../../page/choose.js';
import { judgeInput } from '../../page/guard.js';
import { OPERATIONS } from '../../page/state.js';
import { beginLook, elementAt, flatClosest, flatContains, focusedElement, inRenderedOrder, queryEveryRoot } from '../../page/tree.js';
import { isVisible } from '../../page/visibility.js';
import { Obstacle } from '../../page/wait.js';

const DOM_BUTTONS = ['left', 'middle', 'right'];
const DOM_FOCUSABLE = 'a[href], button, input, select, textarea, summary, [tabindex], [contenteditable]';

/** @type {string[]} */
const domNotices = [];
let domDestination = '';
/** @type {Element | null} */
let domHovered = null;
/** @type {Element | null} */
let domPressed = null;

Reflect.get(globalThis, 'navigation')?.addEventListener('navigate', (/** @type {any} */ { destination }) => {
  if (!destination.sameDocument) domDestination = destination.url;
});

/**
 * Text goes both ways, as the browser would drop the nulls of an object.
 * @param {string} operation
 * @param {string} call
 */
async function operateWithoutDebugger(operation, call) {
  Reflect.set(globalThis, 'flowctlNotify', (/** @type {string} */ notice) => domNotices.push(notice));
  const outcome = await Reflect.get(globalThis, 'flowrun')(operation, JSON.parse(call));
  const answer = JSON.stringify({ outcome, notices: domNotices.splice(0), destination: domDestination });
  domDestination = '';
  return answer;
}

/**
 * @param {Element} target
 * @param {new (type: string, init: any) => Event} Kind
 * @param {string} type
 * @param {object} init
 * @returns {boolean} Whether its default action should follow.
 */
function fireDomEvent(target, Kind, type, init) {
  const bubbles = !/enter|leave/.test(type);
  const event = new Kind(type, { bubbles, cancelable: bubbles, composed: bubbles, view: window, ...init });
  let swallowed = false;
  const swallow = () => (swallowed = true);
  judgeInput(/** @type {any} */ ({ ...init, type, target, isTrusted: true, composedPath: () => [target], preventDefault: swallow, stopImmediatePropagation: swallow }));
  return !swallowed && target.dispatchEvent(event);
}

/** @param {number} [modifiers] */
function domModifiers(modifiers = 0) {
  return { altKey: Boolean(modifiers & 1), ctrlKey: Boolean(modifiers & 2), metaKey: Boolean(modifiers & 4), shiftKey: Boolean(modifiers & 8) };
}

/** @param {Element | null} element */
function domTarget(element) {
  if (element?.matches('iframe, frame, object, embed')) throw new Obstacle({ message: 'input for a frame needs the debugger, which Chrome refused', fatal: true });
  return element ?? document.documentElement;
}

/** @param {MouseInput} event */
function domMouse({ type, x, y, button: name = 'none', buttons, clickCount, modifiers, deltaX = 0, deltaY = 0 }) {
  const target = domTarget(elementAt({ x, y }));
  const button = Math.max(0, DOM_BUTTONS.indexOf(name));
  const init = { clientX: x, clientY: y, button, buttons, detail: clickCount, pointerId: 1, pointerType: 'mouse', isPrimary: true, ...domModifiers(modifiers) };
  /** @type {(element: Element, phase: string) => boolean} */
  const both = (element, phase) => [fireDomEvent(element, PointerEvent, `pointer${phase}`, init), fireDomEvent(element, MouseEvent, `mouse${phase}`, init)].every(Boolean);
  if (type === 'move') {
    if (target !== domHovered) {
      for (const phase of ['out', 'leave']) if (domHovered) both(domHovered, phase);
      for (const phase of ['over', 'enter']) both(target, phase);
    }
    both((domHovered = target), 'move');
  } else if (type === 'down') {
    domPressed = target;
    const focusable = /** @type {HTMLElement | null} */ (flatClosest(target, (element) => element.matches(DOM_FOCUSABLE)));
    if (both(target, 'down')) focusable ? focusable.focus() : /** @type {HTMLElement | null} */ (focusedElement())?.blur();
    if (name === 'right') fireDomEvent(target, PointerEvent, 'contextmenu', init);
  } else if (type === 'up') {
    both(target, 'up');
    const clicked = flatClosest(target, (element) => flatContains(element, domPressed));
    if (clicked) fireDomEvent(clicked, PointerEvent, button ? 'auxclick' : 'click', init);
    if (clicked && clickCount === 2) fireDomEvent(clicked, MouseEvent, 'dblclick', init);
  } else if (fireDomEvent(target, WheelEvent, 'wheel', { ...init, deltaX, deltaY })) {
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
function domEdit(command, inputType, data) {
  if (fireDomEvent(domTarget(focusedElement()), InputEvent, 'beforeinput', { inputType, data })) document.execCommand(command, false, data);
}

/** @param {KeyInput} event */
function domKey({ type, key, code, text, keyCode, modifiers }) {
  const target = /** @type {HTMLElement} */ (domTarget(focusedElement()));
  const init = { key, code, keyCode, which: keyCode, ...domModifiers(modifiers) };
  if (!fireDomEvent(target, KeyboardEvent, type, init) || type === 'keyup') return;
  if (text && !fireDomEvent(target, KeyboardEvent, 'keypress', { ...init, charCode: text.charCodeAt(0) })) return;
  const pressable = target.matches('button, summary, input:is([type=button], [type=submit], [type=reset])');
  if ((key === 'Enter' && (pressable || target.matches('a[href]'))) || (key === ' ' && (pressable || isToggleInput(target)))) target.click();
  else if (key === 'Enter' && target instanceof HTMLInputElement) domSubmit(target);
  else if (key === 'Enter') domEdit('insertLineBreak', 'insertLineBreak');
  else if (key === 'Backspace') domEdit('delete', 'deleteContentBackward');
  else if (key === 'Delete') domEdit('forwardDelete', 'deleteContentForward');
  else if (key === 'Tab') domTab(target, init.shiftKey ? -1 : 1);
  else if (key === 'Escape') /** @type {any} */ (topModal())?.requestClose?.();
  else if (code === 'KeyA' && (init.ctrlKey || init.metaKey)) document.execCommand('selectAll');
  else if (text) domEdit('insertText', 'insertText', text);
}

/** @param {HTMLInputElement} field */
function domSubmit({ form }) {
  const submitter = /** @type {HTMLElement | undefined} */ (Array.from(form?.elements ?? []).find((element) => /** @type {HTMLButtonElement} */ (element).type === 'submit'));
  if (submitter) submitter.click();
  else form?.requestSubmit();
}

/**
 * @param {Element} from
 * @param {number} step
 */
function domTab(from, step) {
  const stops = /** @type {HTMLElement[]} */ (inRenderedOrder(queryEveryRoot(DOM_FOCUSABLE)))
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
    if (event.device === 'mouse') domMouse(event);
    else if (event.device === 'keyboard') domKey(event);
    else if (event.device === 'text') domEdit('insertText', 'insertText', event.text);
  }
}

Object.assign(OPERATIONS, { dispatchDomInput });
Object.assign(globalThis, { operateWithoutDebugger });
