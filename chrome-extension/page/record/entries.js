// Typing, keys, selects and files.

import { roleOf } from '../aria-role.js';
import { actsAsControl, isEditableText, SET_INPUTS, valueOfControl } from '../controls.js';
import { normalise } from '../text.js';
import { flatClosest, flatContains } from '../tree.js';
import { isVisible } from '../visibility.js';
import { recordedLocator } from './locators.js';
import { heldModifiers } from './presses.js';
import { afterReaction, innermostTarget, isSecretField, recording, recordStep, secretFields, tellRecorder, textFieldOf } from './steps.js';

const EMBEDDED_FILE_BYTES = 32 * 1024;
const UNRECORDED_KEYS = /^(Shift|Control|Alt|AltGraph|Meta|CapsLock|NumLock|Fn|Dead|Process|Unidentified|F5|F11|F12|Audio.*|Media.*|Browser.*)$/;
const BROWSER_CHORDS = /^(ControlOrMeta\+(Shift\+)?([LNRTW0=+-]|Tab)|Alt\+(ArrowLeft|ArrowRight|Tab))$/;
const EDITING_KEYS = /^(Backspace|Delete|Insert|Home|End|ArrowLeft|ArrowRight)$/;

let lineWasBroken = false;

/**
 * Whether a key only changes a field's text or caret, which the field's value accounts for.
 * @param {KeyboardEvent} event
 * @param {Element} field
 */
function onlyEdits({ key, ctrlKey, metaKey, altKey }, field) {
  const rich = isEditableText(field);
  if (EDITING_KEYS.test(key)) return true;
  if (/^(ArrowUp|ArrowDown|PageUp|PageDown)$/.test(key)) return !(field instanceof HTMLInputElement) || field.type === 'number' || SET_INPUTS.has(field.type);
  if (Array.from(key).length > 1) return false;
  // Control with Alt is AltGr. In an editor, what is selected matters to the next command.
  return !(ctrlKey || metaKey) || altKey || isSecretField(field) || (rich ? /[cvxyz]/i : /[acvxyz]/i).test(key);
}

/** @param {KeyboardEvent} event */
export function recordKey(event) {
  recording.pressCameLast = false;
  const element = innermostTarget(event);
  if (!element || !event.key || event.isComposing || UNRECORDED_KEYS.test(event.key)) return;
  const field = textFieldOf(element);
  const choosing = flatClosest(element, (ancestor) => ancestor instanceof HTMLSelectElement);
  if (field && isEditableText(field) && /^(Backspace|Delete)$/.test(event.key)) watchOwnEdit(event, field);
  if (field ? onlyEdits(event, field) : choosing && event.key !== 'Tab') return;
  const name = event.key === ' ' ? 'Space' : event.key;
  const modifiers = heldModifiers(event);
  const chorded = modifiers.some((modifier) => modifier !== 'Shift');
  const key = name.length === 1 && !chorded ? name : [...modifiers, name.length === 1 ? name.toUpperCase() : name].join('+');
  // Characters that arrive outside a password field while one is on show may be its text, typed in the wrong place.
  const astray = key.length === 1 && secretFields.values().some(isVisible);
  if (BROWSER_CHORDS.test(key) || astray) return;
  /** @type {RecordedStep} */
  const step = { do: 'press', key };
  if (field || actsAsControl(element)) step.target = recording.typing?.field === field ? recording.typing.target : recordedLocator(field ?? element);
  if (name !== 'Enter' || !(field instanceof HTMLTextAreaElement)) {
    recordStep(step);
    return;
  }
  // It is text, unless the page takes it as "send".
  lineWasBroken = false;
  afterReaction(() => lineWasBroken || event.defaultPrevented && recordStep(step));
}

/** @param {Element} field */
function typedValue(field) {
  const value = valueOfControl(field) ?? '';
  if (!isEditableText(field)) return value;
  // innerText puts a blank line between paragraphs.
  const lines = field.querySelector('p') ? value.replaceAll('\n\n', '\n') : value;
  return lines.replaceAll('\u00a0', ' ').replace(/[\u200b\ufeff]|\n+$/g, '');
}

/** @param {Element} field */
function runOf(field) {
  if (recording.typing?.field !== field) recording.typing = { field, target: recordedLocator(field), before: isSecretField(field) ? '' : typedValue(field) };
  return recording.typing;
}

/** @param {NonNullable<typeof recording.typing>} run */
function recordValue(run) {
  const { field, target, before } = run;
  const text = typedValue(field);
  /** @type {RecordedStep} */
  let step = { do: 'type', target, text };
  if (text && isSecretField(field)) step = { do: 'type', target, password: true };
  // Replacing an editor's text would lose its lines and formats.
  else if (isEditableText(field) && roleOf(field) !== 'spinbutton' && before && text.startsWith(before)) {
    step = { ...step, text: text.slice(before.length).replace(/^\n+/, ''), clear: false };
  }
  if (run.id) tellRecorder({ id: run.id, step });
  else run.id = recordStep(step);
  recording.typing = run;
}

/** @param {InputEvent} event */
export function prepareEdit(event) {
  recording.pressCameLast = false;
  const element = innermostTarget(event);
  const field = element && textFieldOf(element);
  if (field && !isEditorCommand(event, field)) watchOwnEdit(event, field);
}

/**
 * An editor may cancel the edit and make its own, so that no input event follows.
 * @param {Event} event
 * @param {Element} field
 */
function watchOwnEdit(event, field) {
  const run = runOf(field);
  const before = typedValue(field);
  afterReaction(() => event.defaultPrevented && typedValue(field) !== before && recordValue(run));
}

/**
 * These edits are recorded as the keys that made them.
 * @param {Event} event
 * @param {Element} field
 */
function isEditorCommand(event, field) {
  return isEditableText(field) && event instanceof InputEvent && /^(format|insertParagraph|insertLineBreak)/.test(event.inputType);
}

/** @param {Event} event */
export function recordInput(event) {
  const element = innermostTarget(event);
  if (element instanceof HTMLSelectElement) recordChoice(element);
  if (element instanceof HTMLInputElement && element.type === 'file') recordFiles(element);
  const field = element && textFieldOf(element);
  if (!field || isEditorCommand(event, field)) return;
  // A toolbar's button edits with execCommand. Typing its result too would pass where the button is broken.
  if (recording.pressCameLast && event instanceof InputEvent && /^(insertText|delete)/.test(event.inputType) && !flatContains(field, recording.latestPress?.element ?? null)) return;
  lineWasBroken = true;
  const run = runOf(field);
  const typed = typedValue(field);
  recordValue(run);
  afterReaction(() => {
    const kept = typedValue(field);
    // A mask rewrites the text. A field that empties itself, as one for tags does, has taken it.
    if (kept && kept !== typed) recordValue(run);
    else if (!kept && typed) recording.typing = undefined;
  });
}

/** @param {HTMLSelectElement} select */
function recordChoice(select) {
  const options = Array.from(select.options);
  const values = Array.from(select.selectedOptions, (option) => {
    const label = normalise(option.label);
    const found = options.find((other) => other.value === label) ?? options.find((other) => normalise(other.label) === label);
    return label && found === option ? label : option.value;
  });
  // Arrow keys pass through the options on the way.
  const again = recording.latestChoice?.select === select && recording.latestChoice.begun === recording.stepsBegun ? recording.latestChoice : undefined;
  const target = again?.target ?? recordedLocator(select);
  const step = { do: 'select', target, value: select.multiple ? values : values[0] };
  if (again) tellRecorder({ id: again.id, step });
  else recording.latestChoice = { select, target, id: recordStep(step), begun: recording.stepsBegun };
}

/**
 * The events of a file input that is outside the document reach no listener of the window.
 * @param {{element: HTMLInputElement}} call
 */
export function watchChooser({ element: input }) {
  if (input.isConnected) return;
  input.addEventListener('input', (event) => event.isTrusted && recording.view.mode === 'recording' && recordFiles(input), { once: true, capture: true });
}

/** @param {HTMLInputElement} input */
function recordFiles(input) {
  const files = Array.from(input.files ?? []);
  const step = { do: 'upload', target: input.isConnected ? recordedLocator(input) : undefined, files: files.map(({ name }) => name) };
  const id = recordStep(step);
  void Promise.all(files.map((file) => embeddedFile(file).catch(() => file.name))).then((whole) => tellRecorder({ id, step: { ...step, files: whole } }));
}

/**
 * A page is not told where a file is, so a small one is written into the flow.
 * @param {File} file
 */
async function embeddedFile(file) {
  if (file.size > EMBEDDED_FILE_BYTES) return file.name;
  const bytes = new Uint8Array(await file.arrayBuffer());
  const content = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  const binary = content.includes('\ufffd') || content.includes('\0');
  return { name: file.name, mime: file.type || undefined, ...(binary ? { base64: btoa(String.fromCharCode(...bytes)) } : { content }) };
}
