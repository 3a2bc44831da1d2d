// What kind of control an element is or stands for, and what it holds.

import { roleOf } from './aria-role.js';
import { isInteractive } from './aria-state.js';
import { flatClosest, flatContains, focusedElement, matchesCss, shadowRootOf } from './tree.js';
import { isRendered, isVisible } from './visibility.js';

export const TEXT_FIELDS = 'input, textarea, [contenteditable]:not([contenteditable="false"])';
export const UNTYPED_INPUTS = new Set(['button', 'checkbox', 'file', 'hidden', 'image', 'radio', 'reset', 'submit']);
export const SET_INPUTS = new Set(['color', 'date', 'datetime-local', 'month', 'range', 'time', 'week']);

/**
 * @param {Element} element
 * @returns {boolean}
 */
export function isToggleInput(element) {
  return element instanceof HTMLInputElement && (element.type === 'checkbox' || element.type === 'radio');
}

/** @param {Element} element */
export function isPasswordField(element) {
  return element instanceof HTMLInputElement && element.type === 'password';
}

/**
 * @param {Element} element
 * @returns {boolean}
 */
export function isEditableText(element) {
  return element instanceof HTMLElement && element.isContentEditable;
}

/**
 * A focusable container, such as a tab panel, does not make its content interactive.
 * @param {Element} element
 */
export function actsAsControl(element) {
  if (element instanceof HTMLLabelElement) return element.control !== null;
  return isInteractive(element) && !/^(tabpanel|region|dialog|grid|main|document|application)$/.test(roleOf(element));
}

/**
 * Whether an element is visible, or is operated through a label that is.
 * @param {Element} element
 */
export function isReachable(element) {
  return isVisible(element) || (isToggleInput(element) && visibleLabelOf(element) !== undefined);
}

/**
 * What a user presses for a control: its label, or the wrapper that draws a switch of no size.
 * @param {Element} control
 * @returns {Element | undefined}
 */
export function visibleLabelOf(control) {
  const label = Array.from(/** @type {HTMLInputElement} */ (control).labels ?? []).find(isVisible);
  const wrapper = control.parentElement;
  if (label || !wrapper || roleOf(control) !== 'switch' || !isRendered(control) || isVisible(control)) return label;
  return isVisible(wrapper) && wrapper.querySelectorAll('input, button, a[href]').length === 1 ? wrapper : undefined;
}

/**
 * The control that an element stands for: itself, its label's, or the only one in its shadow tree.
 * @param {Element} element
 * @param {string} selector The kind of control.
 * @returns {Element}
 */
export function controlFor(element, selector) {
  if (matchesCss(element, selector)) return element;
  const label = flatClosest(element, (ancestor) => ancestor instanceof HTMLLabelElement);
  const labelled = /** @type {HTMLLabelElement | null} */ (label)?.control;
  if (labelled?.matches(selector)) return labelled;
  const inner = shadowRootOf(element)?.querySelectorAll(selector);
  return inner?.length === 1 ? inner[0] : element;
}

/**
 * @param {Element} element
 * @returns {string | undefined} Undefined when it is not a control with a value.
 */
export function valueOfControl(element) {
  const control = controlFor(element, 'input, textarea, select');
  if (control instanceof HTMLSelectElement) return Array.from(control.selectedOptions, (option) => option.value).join(', ');
  if (matchesCss(control, 'input, textarea')) return /** @type {HTMLInputElement} */ (control).value;
  return element instanceof HTMLElement && element.isContentEditable ? element.innerText.replace(/\n$/, '') : undefined;
}

/**
 * @param {Element} element
 * @returns {boolean}
 */
export function holdsFocus(element) {
  const focused = focusedElement();
  if (focused === element) return true;
  if (!focused) return false;
  // A host may delegate focus; part of an editor has it when the editor does.
  if (shadowRootOf(element)) return flatContains(element, focused);
  return isEditableText(element) && isEditableText(focused) && flatContains(focused, element);
}

/** @param {Element} field */
export function announceChange(field) {
  field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  field.dispatchEvent(new Event('change', { bubbles: true }));
}
