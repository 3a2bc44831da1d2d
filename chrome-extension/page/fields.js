// Focus, and the page's side of typing.

import { roleOf } from './aria-role.js';
import { isDisabled, isReadOnly } from './aria-state.js';
import { actsAsControl, announceChange, controlFor, holdsFocus, isEditableText, isPasswordField, isReachable, SET_INPUTS, TEXT_FIELDS, UNTYPED_INPUTS, valueOfControl } from './controls.js';
import { describeElement, quote } from './describe.js';
import { editContextOf, editorBoxOf, editorInputFor, isEditorInput } from './editors.js';
import { armGuard, judgeInput, KEY_EVENTS, releaseGuard } from './guard.js';
import { host, notifyWorker } from './host.js';
import { state } from './state.js';
import { currentTarget, findTarget, requireEnabled, requireVisible } from './target.js';
import { beginLook, flatClosest, focusedElement, inRenderedOrder, matchesCss, queryEveryRoot, shadowRootOf } from './tree.js';
import { isVisible } from './visibility.js';
import { afterRender, nextFrame, nextTask, Obstacle, waitFor } from './wait.js';

/** What the fields hold that have passed the focus on since typing began. */
let typedIntoEarlier = '';

/** @param {Element} element */
async function takeFocus(element) {
  notifyWorker('acting');
  if (!holdsFocus(element) || !document.hasFocus()) {
    const editor = isEditableText(element) ? flatClosest(element, (ancestor) => ancestor.hasAttribute('contenteditable')) : null;
    /** @type {HTMLElement} */ (editor ?? element).focus?.();
    await nextTask();
  }
  if (holdsFocus(element)) return;
  const other = focusedElement();
  const instead = other && other !== document.body ? `; ${describeElement(other)} has it` : '';
  throw new Obstacle({ kind: 'unfocused', message: `${describeElement(element)} does not take focus${instead}` });
}

/**
 * @param {Element} element
 * @param {boolean} [typing] The text must not follow focus that a keydown handler moves.
 */
function armKeyGuard(element, typing) {
  state.target = element;
  const objection = () => (holdsFocus(element) ? '' : `the page moved focus from ${describeElement(element)} to ${describeElement(focusedElement() ?? document.body, false)}`);
  editContextOf(element)?.addEventListener('textupdate', judgeInput);
  armGuard(KEY_EVENTS, objection, ({ type }) => (typing && type === 'beforeinput' && element.isConnected ? objection() : ''));
}

/** @param {TargetCall & {guarded?: boolean}} call */
export function focusTarget(call) {
  return waitFor(call, async () => {
    const found = findTarget(call);
    const focusable = 'input, textarea, select, button, a[href], summary, [tabindex], [contenteditable]';
    const control = controlFor(found, focusable);
    const element = matchesCss(control, focusable) || shadowRootOf(control) ? control : flatClosest(control, actsAsControl) ?? control;
    if (!call.force) {
      if (!isReachable(element)) requireVisible(element);
      requireEnabled(element);
    }
    if (element === document.body && !isEditableText(element)) /** @type {HTMLElement | null} */ (focusedElement())?.blur();
    else await takeFocus(element);
    if (call.guarded) armKeyGuard(element);
  });
}

/** @param {TargetCall} call */
export function blurTarget(call) {
  return waitFor(call, () => {
    const element = controlFor(findTarget(call), TEXT_FIELDS);
    notifyWorker('acting');
    if (holdsFocus(element)) /** @type {HTMLElement} */ (focusedElement()).blur();
  });
}

/**
 * Focuses a field and selects what typing will replace. `mode` says what the worker does next:
 * 'type', 'editor' (see editors.js), 'set' (the field takes no typing) or 'open' (a read-only combobox wants a click first).
 * @param {TargetCall & {clear: boolean, opened?: boolean, wholeText?: string}} call
 */
export function prepareTyping(call) {
  return waitFor(call, async () => {
    const found = controlFor(findTarget(call), TEXT_FIELDS);
    const editor = editorInputFor(found);
    const field = editor ?? found;
    const password = isPasswordField(field);
    if (password) notifyWorker('password');
    const type = field instanceof HTMLInputElement ? field.type : '';
    if (!(editor || matchesCss(field, 'input, textarea') || isEditableText(field)) || UNTYPED_INPUTS.has(type)) {
      const message = call.locator.focused && field === document.body ? 'nothing has focus' : `${describeElement(field)} is not editable`;
      const inner = field === document.body ? [] : field.querySelectorAll(TEXT_FIELDS);
      throw new Obstacle({ kind: 'readonly', message, details: inner.length === 1 ? [`it holds ${describeElement(inner[0])}: target that, using within`] : [] });
    }
    if (!call.force) {
      requireVisible(editor ? editorBoxOf(editor) : field);
      requireEnabled(field);
      if (isReadOnly(field) && roleOf(field) === 'combobox' && !call.opened) return { mode: 'open', before: '', password };
      if (isReadOnly(field)) throw new Obstacle({ kind: 'readonly', message: `${describeElement(field)} is read-only` });
    }
    // The browser would drop the letters, and keep any digits among them.
    if (type === 'number' && Number.isNaN(Number(call.wholeText?.replace(',', '.') ?? 0))) {
      throw new Obstacle({ message: `${describeElement(field)} takes only numbers`, fatal: true });
    }
    await takeFocus(field);
    state.target = field;
    typedIntoEarlier = '';
    if (editor) return { mode: 'editor', before: '', password };
    const before = valueOfControl(field) ?? '';
    if (SET_INPUTS.has(type)) return { mode: 'set', before, password };
    await placeSelection(field, call.clear);
    armKeyGuard(field, true);
    return { mode: 'type', before, password };
  });
}

/**
 * @param {Element} field
 * @param {boolean} all Select everything; otherwise put the caret at the end.
 */
async function placeSelection(field, all) {
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) {
    field.select();
    if (!all) host.moveCaretToEnd(field);
    return;
  }
  getSelection()?.selectAllChildren(field);
  if (!all) host.moveCaretToEnd(field);
  // Editors copy the selection into their own model when selectionchange fires.
  await nextFrame();
}

/**
 * Guards the next key. It follows focus that is passed on to the next field, as code boxes do. Other focus is taken back.
 * @param {TargetCall} call
 */
export async function guardNextKey(call) {
  const last = state.target;
  let field = last?.isConnected ? last : controlFor(findTarget(call), TEXT_FIELDS);
  const full = last instanceof HTMLInputElement && last.value.length === last.maxLength;
  // The page may pass it on only as it renders.
  if (full && holdsFocus(field) && fieldAfter(field)) await afterRender();
  beginLook();
  const focused = focusedElement();
  // Boxes that were all built anew have no order in common with the old ones.
  const passedOn = focused && !holdsFocus(field) && (field === last ? focused === fieldAfter(field) : matchesCss(focused, TEXT_FIELDS));
  let cutShort = '';
  if (passedOn) {
    const typed = valueOfControl(last ?? field) ?? '';
    if (!full && typed.length > 1) cutShort = `the page moved focus from ${describeElement(field, false)} to ${describeElement(focused, false)}, which got the rest of the keys`;
    typedIntoEarlier += typed;
    field = focused;
  } else if (!holdsFocus(field)) {
    await takeFocus(field);
    if (!isEditorInput(field)) await placeSelection(field, false);
  }
  armKeyGuard(field, true);
  return { password: isPasswordField(field), cutShort };
}

/**
 * @param {Element} field
 * @returns {Element | undefined}
 */
function fieldAfter(field) {
  const takesKeys = (/** @type {Element} */ each) => !UNTYPED_INPUTS.has(each.getAttribute('type') ?? '') && isVisible(each) && !isDisabled(each);
  const fields = inRenderedOrder(queryEveryRoot(TEXT_FIELDS).filter((each) => each === field || takesKeys(each)));
  return fields.includes(field) ? fields[fields.indexOf(field) + 1] : undefined;
}

export async function finishTyping() {
  const report = await releaseGuard();
  const field = state.target?.isConnected ? state.target : null;
  const value = field && !isEditorInput(field) ? valueOfControl(field) : undefined;
  return { ...report, value: value === undefined ? null : typedIntoEarlier + value, rich: field !== null && isEditableText(field) };
}

/**
 * An editor may cancel the browser's edit and make its own a little later.
 * @param {Call & {before: string}} call
 */
export function awaitEdit(call) {
  return waitFor(call, () => {
    const value = state.target?.isConnected ? valueOfControl(state.target) : undefined;
    if (value === call.before) throw new Obstacle({ kind: 'unchanged', message: 'the field did not take the text' });
    return value;
  });
}

/**
 * Sets a field that has no real input for its value.
 * @param {{text: string}} call
 */
export function setHeldValue({ text }) {
  const field = /** @type {HTMLInputElement} */ (currentTarget());
  const before = field.value;
  field.value = text;
  if (!tookValue(field, text)) {
    field.value = before;
    throw new Obstacle({ message: `${describeElement(field)} does not take the value ${quote(text)}`, details: [valueHint(field)], fatal: true });
  }
  announceChange(field);
}

/**
 * The browser replaces a value that it cannot parse, without a word.
 * @param {HTMLInputElement} field
 * @param {string} text
 */
function tookValue({ type, value }, text) {
  if (type === 'range') return text !== '' && Number(value) === Number(text);
  return type === 'color' ? value === text.toLowerCase() : value !== '' || text === '';
}

/** @param {HTMLInputElement} field */
function valueHint({ type, min, max, step }) {
  if (type === 'range') return `it goes from ${min || 0} to ${max || 100} in steps of ${step || 1}`;
  /** @type {Record<string, string>} */
  const examples = { color: '#ff8800', date: '2024-03-09', 'datetime-local': '2024-03-09T14:30', month: '2024-03', time: '14:30', week: '2024-W10' };
  return `write it like ${examples[type]}`;
}
