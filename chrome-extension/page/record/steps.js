// What the recorder's page scripts share: their state, the element that is meant, and their line to the worker.

import { roleOf } from '../aria-role.js';
import { isEditingHost } from '../aria-state.js';
import { actsAsControl, isEditableText, isPasswordField, UNTYPED_INPUTS } from '../controls.js';
import { sharesWrapper } from '../pointer.js';
import { state } from '../state.js';
import { normalise, textsOf } from '../text.js';
import { beginLook, elementAt, flatClosest, flatContains, flatParent, focusedElement, matchesCss, queryEveryRoot, shadowRootOf } from '../tree.js';
import { plainLocators } from '../unique.js';
import { intersection, isVisible } from '../visibility.js';
import { nextTask } from '../wait.js';
import { atRest } from './hovers.js';
import { dataLocators } from './locators.js';

const SECRET_HINT = /passw(or)?d|pwd/i;
const SHORTEST_SECRET = 4;
const ICON_CONTROL_RATIO = 3;
const ICON_CONTROL_PIXELS = 64;

/** @type {Set<HTMLInputElement>} A field stays here when the page reveals its text. */
export const secretFields = new Set();

/** @type {(() => void)[]} */
const reactionWaiters = [];

export const recording = {
  /** @type {RecordingView} */
  view: { mode: 'paused', steps: 0 },
  stepsBegun: 0,
  /** @type {{field: Element, target: Locator, before: string, id?: string} | undefined} The keystrokes that make one step. */
  typing: undefined,
  /** @type {{select: Element, target: Locator, id: string, begun: number} | undefined} */
  latestChoice: undefined,
  /** @type {import('./presses.js').RecordedPress | undefined} */
  latestPress: undefined,
  /** @type {Map<Element, {text: string, top: number}>} What each box held when it began to scroll, since the last step. */
  scrolledBoxes: new Map(),
  /** Nothing has been typed since the last press. */
  pressCameLast: false,
};

const documentKey = crypto.getRandomValues(new Uint32Array(2)).join('-');

/** @param {RecordingMessage} message */
export function tellRecorder(message) {
  /** @type {any} */ (globalThis).flowctlRecord?.(JSON.stringify(message));
}

/**
 * Sends a step at once, as the document may be about to go.
 * @param {RecordedStep} step
 * @param {Partial<RecordingMessage>} [more]
 * @returns {string} The id by which it can be rewritten.
 */
export function recordStep(step, more) {
  const id = `${documentKey} ${++recording.stepsBegun}`;
  recording.typing = undefined;
  recording.scrolledBoxes.clear();
  tellRecorder({ id, step, ...more });
  return id;
}

/**
 * Looks again once the page has handled the current event, and in any case before the next input.
 * @param {() => void} waiter
 */
export function afterReaction(waiter) {
  reactionWaiters.push(waiter);
  void nextTask().then(flushReactions);
}

export function flushReactions() {
  beginLook();
  for (const waiter of reactionWaiters.splice(0)) waiter();
}

export function noteSecretFields() {
  for (const field of queryEveryRoot('input[type=password]')) secretFields.add(/** @type {HTMLInputElement} */ (field));
}

/** @param {Element} field */
export function isSecretField(field) {
  if (!(field instanceof HTMLInputElement) || UNTYPED_INPUTS.has(field.type)) return false;
  const masked = isPasswordField(field) || getComputedStyle(field).getPropertyValue('-webkit-text-security') !== 'none';
  if (masked || SECRET_HINT.test(`${field.autocomplete} ${field.name} ${field.id}`)) secretFields.add(field);
  return secretFields.has(field);
}

/**
 * Whether a page repeats a password, as the name of a row does for a revealed field in it.
 * @param {string} text
 */
export function repeatsSecret(text) {
  return secretFields.values().some(({ value }) => value.length >= SHORTEST_SECRET && text.includes(normalise(value)));
}

/**
 * The element that an event is for, also inside a closed shadow root.
 * @param {Event} event
 * @returns {Element | null}
 */
export function innermostTarget(event) {
  const [first] = event.composedPath();
  if (!(first instanceof Element)) return null;
  const inner = event instanceof MouseEvent ? elementAt({ x: event.clientX, y: event.clientY }) : focusedElement();
  return inner && shadowRootOf(first) && flatContains(first, inner) ? inner : first;
}

/**
 * The field or editor that takes what is typed at an element.
 * @param {Element} element
 * @returns {Element | null}
 */
export function textFieldOf(element) {
  if (element instanceof HTMLInputElement) return UNTYPED_INPUTS.has(element.type) ? null : element;
  if (element instanceof HTMLTextAreaElement) return element;
  return isEditableText(element) ? flatClosest(element, isEditingHost) ?? document.body : null;
}

/**
 * @param {Element} cover
 * @param {Element} field
 */
function liesOver(cover, field) {
  return intersection(cover.getBoundingClientRect(), field.getBoundingClientRect()) !== null;
}

/**
 * Whether a control is only its icons, as a closed menu may be, whatever its role says that it holds.
 * @param {Element} control
 * @param {Element} hit
 */
function isIconControl(control, hit) {
  const { width, height } = control.getBoundingClientRect();
  if (textsOf(hit)[0] || !liesOver(hit, control) || width > height * ICON_CONTROL_RATIO || height > ICON_CONTROL_PIXELS) return false;
  const icons = Array.from(control.querySelectorAll('svg, img, i')).filter((icon) => isVisible(icon) && liesOver(icon, control));
  return matchesCss(control, '[aria-haspopup], [aria-expanded]') || (icons.length === 1 && !textsOf(control)[0]);
}

/**
 * What a person who points at an element means: the control that it is part of, or else itself.
 * @param {Element} hit
 * @returns {Element}
 */
export function meantElement(hit) {
  const control = flatClosest(hit, actsAsControl);
  if (control instanceof HTMLLabelElement) return control.control && textFieldOf(control.control) && isVisible(control.control) ? control.control : control;
  const holdsOthers = control && !textFieldOf(control) && !isIconControl(control, hit)
    && (/^(listbox|menu|menubar|tablist|tree|treegrid|radiogroup|toolbar|group|table|list|row|rowgroup)$/.test(roleOf(control)) || (roleOf(control) === 'generic' && control.childElementCount > 1));
  if (control && !holdsOthers) return control;
  // A drawn select lays its text over the input that has the role and the label.
  const combobox = queryEveryRoot('input[role=combobox]').find((input) => isVisible(input) && sharesWrapper(input, hit) && liesOver(hit, input));
  if (combobox) return combobox;
  const drawing = flatClosest(hit, (element) => element instanceof SVGSVGElement);
  const part = drawing && !atRest(hit, plainLocators(hit)).length ? drawing : hit;
  const text = textsOf(part)[0];
  // An icon's name may be on a box around it that has no role.
  const namer = text ? null : flatClosest(part, (box) => matchesCss(box, '[title], [aria-label]') || dataLocators(box).length > 0);
  if (namer && isIconControl(namer, part)) return namer;
  // A wrapper that adds only a box, such as a cell around a span, is the one with a role or a test id.
  for (let /** @type {Element | null} */ box = part; box && box !== document.body && textsOf(box)[0] === text; box = flatParent(box)) {
    if (box.hasAttribute(state.testIdAttribute) || /^(cell|gridcell|columnheader|rowheader|heading|status|alert)$/.test(roleOf(box))) return box;
    if (!text && box !== part) break;
  }
  return part;
}
