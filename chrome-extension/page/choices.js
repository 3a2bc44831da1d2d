// Selects and checkboxes.

import { roleOf } from './aria-role.js';
import { locateOne } from './choose.js';
import { announceChange, controlFor, isReachable, isToggleInput } from './controls.js';
import { describeElement, quote } from './describe.js';
import { ariaAttribute, internalsOf } from './internals.js';
import { keepCombobox, listOptions } from './lists.js';
import { locateAll } from './locate.js';
import { state } from './state.js';
import { barrierTo, currentTarget, findTarget, requireEnabled, requireVisible } from './target.js';
import { normalise } from './text.js';
import { flatClosest, matchesCss } from './tree.js';
import { Obstacle, waitFor } from './wait.js';

const TOGGLES = 'input[type=checkbox], input[type=radio], [role=checkbox], [role=radio], [role=switch], [role=menuitemcheckbox], [role=menuitemradio], [aria-checked]';
const TOGGLE_ROLES = /^(checkbox|radio|switch|menuitemcheckbox|menuitemradio)$/;

/** @type {WeakSet<Element>} Inputs that were seen to cancel a click and keep their state in aria-checked instead. */
const ariaDrivenToggles = new WeakSet();

/** @type {HTMLOptionElement[]} */
let chosenOptions = [];

/** @param {Element} element */
function isToggle(element) {
  return matchesCss(element, TOGGLES) || TOGGLE_ROLES.test(internalsOf(element)?.role ?? '');
}

/**
 * @param {Element} element
 * @returns {Element}
 */
export function toggleFor(element) {
  const labelled = flatClosest(element, (ancestor) => ancestor instanceof HTMLLabelElement && Boolean(ancestor.control && internalsOf(ancestor.control)));
  const toggle = flatClosest(controlFor(/** @type {HTMLLabelElement | null} */ (labelled)?.control ?? element, TOGGLES), isToggle);
  const inner = toggle ? [toggle] : Array.from(element.querySelectorAll('*')).filter(isToggle);
  if (inner.length === 1) return inner[0];
  throw new Obstacle({ kind: 'unsuitable', message: `${describeElement(element)} is not a checkbox, radio button or switch` });
}

/** @param {Element} toggle */
export function isChecked(toggle) {
  const native = toggle instanceof HTMLInputElement && isToggleInput(toggle) && !ariaDrivenToggles.has(toggle);
  return native ? toggle.checked : ariaAttribute(toggle, 'aria-checked') === 'true';
}

/** @param {TargetCall} call */
export function readToggle(call) {
  return waitFor(call, () => {
    const toggle = toggleFor(findTarget(call));
    if (!call.force && !isReachable(toggle)) requireVisible(toggle);
    return { checked: isChecked(toggle), radio: matchesCss(toggle, 'input[type=radio]'), aria: ariaAttribute(toggle, 'aria-checked') };
  });
}

/** @param {TargetCall & {checked: boolean, ariaBefore: string | null}} call */
export function awaitToggle(call) {
  return waitFor(call, () => {
    // The click may have changed what the locator matches, or have removed the box, as a finished to-do is.
    const clicked = state.target;
    const replaced = !clicked || (!clicked.isConnected && (locateAll(call.locator).length > 0 || isChecked(clicked) !== call.checked));
    const toggle = replaced ? toggleFor(locateOne(call.locator, call.lenient)) : clicked;
    if (isChecked(toggle) === call.checked) return;
    if (call.ariaBefore === String(!call.checked) && ariaAttribute(toggle, 'aria-checked') === String(call.checked)) {
      ariaDrivenToggles.add(toggle);
      return;
    }
    throw new Obstacle({ message: `${describeElement(toggle)} was clicked but is still ${call.checked ? 'unchecked' : 'checked'}` });
  });
}

/**
 * Waits for a native select and its options, or for an ARIA combobox.
 * @param {TargetCall & {values: (string | number)[]}} call A number is an index.
 * @returns {Promise<{native: boolean, values?: string[]}>}
 */
export function prepareSelect(call) {
  return waitFor(call, () => {
    const element = controlFor(findTarget(call), 'select, [role=combobox]');
    const native = element instanceof HTMLSelectElement;
    if (!call.force) {
      requireVisible(element);
      requireEnabled(element);
      const barrier = native && barrierTo(element);
      if (barrier) throw new Obstacle(barrier);
    }
    if (!native) {
      if (!/^(combobox|listbox)$/.test(roleOf(element)) && ariaAttribute(element, 'aria-haspopup') === null) {
        throw new Obstacle({ kind: 'unsuitable', message: `${describeElement(element)} is neither a select nor a combobox` });
      }
      keepCombobox(element);
      return { native };
    }
    if (!element.multiple && call.values.length !== 1) {
      throw new Obstacle({ message: `${describeElement(element, false)} takes one value, not ${call.values.length}`, fatal: true });
    }
    chosenOptions = call.values.map((value) => findOption(element, value));
    state.target = element;
    return { native, values: chosenOptions.map((option) => option.value) };
  });
}

/**
 * @param {HTMLSelectElement} select
 * @param {string | number} value
 */
function findOption(select, value) {
  const options = Array.from(select.options);
  const byIndex = typeof value === 'number';
  const option = byIndex ? options[value] : options.find((each) => each.value === value) ?? options.find((each) => normalise(each.label) === normalise(value));
  if (!option) {
    const seen = listOptions(options.map((each) => each.label));
    const sought = byIndex ? `at index ${value}: it has ${options.length}, counted from 0` : quote(value);
    throw new Obstacle({ kind: 'option', message: `${describeElement(select, false)} has no option ${sought}`, seen });
  }
  if (option.matches(':disabled')) throw new Obstacle({ kind: 'disabled', message: `the option ${quote(option.label)} is disabled` });
  return option;
}

export function commitSelect() {
  const select = /** @type {HTMLSelectElement} */ (currentTarget());
  select.focus();
  if (!chosenOptions.every((option) => select.contains(option))) throw new Obstacle({ kind: 'option', message: 'the options were replaced' });
  select.selectedIndex = -1;
  for (const option of chosenOptions) option.selected = true;
  announceChange(select);
  return Array.from(select.selectedOptions, (option) => option.value);
}
