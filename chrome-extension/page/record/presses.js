// Clicks, checks, drags and scrolls. A click is recorded at the press, since many widgets act on that and never get a click.

import { roleOf } from '../aria-role.js';
import { isChecked } from '../choices.js';
import { actsAsControl, controlFor, isReachable, visibleLabelOf } from '../controls.js';
import { textsOf } from '../text.js';
import { elementAt, flatClosest, flatContains, focusedElement, matchesCss, queryEveryRoot } from '../tree.js';
import { plainLocators } from '../unique.js';
import { centreOf } from '../visibility.js';
import { recordHoversFor } from './hovers.js';
import { isBackground, looksBlank, watchForAnswer } from './idle-clicks.js';
import { recordedLocator } from './locators.js';
import { afterReaction, innermostTarget, meantElement, recording, recordStep, tellRecorder, textFieldOf } from './steps.js';

const DRAG_PIXELS = 8;
const MOUSE_BUTTONS = ['left', 'middle', 'right'];
const CHECKABLE = 'input[type=checkbox], input[type=radio], [role=checkbox], [role=radio], [role=switch]';

/**
 * @typedef {object} RecordedPress
 * @property {string} id
 * @property {RecordedStep} step
 * @property {Element} element
 * @property {Point} point
 * @property {{element: Element, was: boolean, target: Locator}} [toggle]
 * @property {Map<Element, DOMRect>} [neighbours] Where the things beside it were before a drag moved them.
 * @property {boolean} [native] The browser's own drag has begun.
 * @property {boolean} [released]
 */

/** @type {RecordedPress | undefined} */
let earlierPress;

/** @param {MouseEvent | KeyboardEvent} event */
export function heldModifiers({ ctrlKey, metaKey, altKey, shiftKey }) {
  const [usual, other] = navigator.platform.startsWith('Mac') ? [metaKey, ctrlKey && 'Control'] : [ctrlKey, metaKey && 'Meta'];
  return [usual && 'ControlOrMeta', other, altKey && 'Alt', shiftKey && 'Shift'].filter((name) => typeof name === 'string');
}

/**
 * @param {Element} element
 * @param {PointerEvent} event
 */
function isOnScrollbar(element, { clientX, clientY }) {
  const { left, top } = element === document.documentElement ? { left: 0, top: 0 } : element.getBoundingClientRect();
  return (element.scrollHeight > element.clientHeight && element.clientWidth > 0 && clientX - left > element.clientLeft + element.clientWidth)
    || (element.scrollWidth > element.clientWidth && element.clientHeight > 0 && clientY - top > element.clientTop + element.clientHeight);
}

/**
 * Some inputs cancel their click and keep their state in aria-checked.
 * @param {Element} toggle
 */
function showsChecked(toggle) {
  return toggle.hasAttribute('aria-checked') ? toggle.getAttribute('aria-checked') === 'true' : isChecked(toggle);
}

/**
 * The box that a press may switch: its own, its label's, or the one that its small wrapper draws.
 * @param {Element} element
 */
export function checkableFor(element) {
  const own = flatClosest(controlFor(element, CHECKABLE), (candidate) => matchesCss(candidate, CHECKABLE));
  const drawn = () => queryEveryRoot('input[role=switch]').find((input) => flatContains(visibleLabelOf(input) ?? input, element));
  const toggle = own ?? drawn();
  return toggle && isReachable(toggle) ? { element: toggle, was: showsChecked(toggle), target: recordedLocator(toggle) } : undefined;
}

/** @param {PointerEvent} event */
export function recordPress(event) {
  [earlierPress, recording.latestPress, recording.pressCameLast] = [recording.latestPress, undefined, true];
  const hit = innermostTarget(event);
  // A select's list is the browser's own, and the choice arrives as input.
  if (!hit || !event.isPrimary || !MOUSE_BUTTONS[event.button] || flatClosest(hit, (element) => element instanceof HTMLSelectElement) || isOnScrollbar(hit, event)) return;
  const element = isBackground(hit) ? document.body : meantElement(hit);
  const point = { x: event.clientX, y: event.clientY };
  /** @type {RecordedStep} */
  const step = { do: 'click', target: recordedLocator(element) };
  if (event.button) step.button = MOUSE_BUTTONS[event.button];
  const modifiers = heldModifiers(event);
  if (modifiers.length) step.modifiers = modifiers;
  const bounds = element.getBoundingClientRect();
  // The middle of a backdrop or a container belongs to something else.
  const middle = elementAt(centreOf(bounds));
  if (element instanceof HTMLCanvasElement || element === document.body || (!actsAsControl(element) && (!middle || meantElement(middle) !== element))) {
    step.position = { x: Math.round(point.x - bounds.x), y: Math.round(point.y - bounds.y) };
  }
  recordScrollTo(element, step.target);
  recordHoversFor(element);
  const toggle = event.button || modifiers.length ? undefined : checkableFor(element);
  const onlyFocuses = textFieldOf(element) === element && !event.button && !matchesCss(element, '[role=combobox], [aria-haspopup]');
  const idle = !event.button && !modifiers.length && !toggle && looksBlank(hit);
  const focused = focusedElement();
  recording.latestPress = { id: recordStep(step, { onlyFocuses, idle, leavesField: Boolean(focused && textFieldOf(focused)) }), step, element, point, toggle };
  if (idle) watchForAnswer(recording.latestPress.id);
}

/**
 * Only mouse events count clicks, so the second press has been recorded by now.
 * @param {MouseEvent} event
 */
export function countClicks({ detail }) {
  const [first, press] = [earlierPress, recording.latestPress];
  if (detail < 2 || !first || !press || press.toggle || first.element !== press.element) return;
  tellRecorder({ id: press.id });
  recording.latestPress = { ...first, released: false, step: { ...first.step, count: detail } };
  tellRecorder({ id: first.id, step: recording.latestPress.step });
}

/** @param {MouseEvent} event */
export function followDrag(event) {
  const press = recording.latestPress;
  if (!press || press.released) return;
  press.native ||= event.type === 'dragstart';
  if (press.neighbours) return;
  press.neighbours = new Map();
  // The item that moves is the nearest box with others of its kind beside it.
  const twinsOf = (/** @type {Element} */ box) => Array.from(box.parentElement?.children ?? []).filter((other) => other !== box && other.localName === box.localName);
  const item = flatClosest(press.element, (box) => twinsOf(box).length > 0);
  for (const twin of item ? twinsOf(item) : []) press.neighbours.set(twin, twin.getBoundingClientRect());
}

/** @param {MouseEvent} event */
export function recordRelease(event) {
  const press = recording.latestPress;
  if (!press || press.released) return;
  press.released = true;
  const point = { x: event.clientX, y: event.clientY };
  if (!textFieldOf(press.element) && Math.hypot(point.x - press.point.x, point.y - press.point.y) > DRAG_PIXELS && recordDrag(press, point)) return;
  const { id, toggle } = press;
  if (!toggle) return;
  afterReaction(() => {
    if (showsChecked(toggle.element) !== toggle.was) tellRecorder({ id, step: { do: 'check', target: toggle.target, ...(toggle.was && { checked: false }) } });
  });
}

/**
 * @param {RecordedPress} press
 * @param {Point} point
 * @returns {boolean} False for a click with an unsteady hand.
 */
function recordDrag({ id, step, element, neighbours, native }, point) {
  const holds = (/** @type {DOMRect} */ box) => point.x >= box.left && point.x <= box.right && point.y >= box.top && point.y <= box.bottom;
  const neighbour = neighbours?.entries().find(([other, box]) => other.isConnected && holds(box))?.[0];
  const hit = elementAt(point);
  if (!neighbour && !native && actsAsControl(element) && roleOf(element) !== 'slider' && flatContains(element, hit)) return false;
  if (!native && getSelection()?.isCollapsed === false) {
    tellRecorder({ id });
    return true;
  }
  // The thing itself, or a copy of it, is under the pointer.
  const isCarried = (/** @type {Element} */ other) => flatContains(element, other) || (!flatContains(other, element) && textsOf(element)[0] !== '' && textsOf(other)[0] === textsOf(element)[0]);
  const place = neighbour ?? document.elementsFromPoint(point.x, point.y).find((other) => !isCarried(other)) ?? document.documentElement;
  /** @type {RecordedStep} */
  const drag = { do: 'drag', target: step.target, to: recordedLocator(place) };
  const { x, y } = place.getBoundingClientRect();
  if (!neighbour && flatContains(place, element) && !plainLocators(place).length) drag.to_position = { x: Math.round(point.x - x), y: Math.round(point.y - y) };
  tellRecorder({ id, step: drag });
  return true;
}

/** A touch that turns into a scroll is no click. */
export function cancelPress() {
  if (!recording.latestPress || recording.latestPress.native || recording.latestPress.released) return;
  tellRecorder({ id: recording.latestPress.id });
  recording.latestPress = undefined;
}

/** @param {Event} event */
export function noteScroll({ target }) {
  const box = target instanceof Element ? target : document.scrollingElement;
  if (box && !recording.scrolledBoxes.has(box)) recording.scrolledBoxes.set(box, { text: box.textContent ?? '', top: box.scrollTop });
}

/**
 * A replay scrolls to its targets by itself, so only the scrolling that brings one into being is recorded.
 * @param {Element} element
 * @param {Locator | undefined} until Its locator.
 */
function recordScrollTo(element, until) {
  const box = flatClosest(element, (ancestor) => recording.scrolledBoxes.has(ancestor));
  const before = box && recording.scrolledBoxes.get(box);
  if (!box || !before) return;
  const item = flatClosest(element, (ancestor) => Boolean(ancestor.textContent?.trim()));
  const moved = box.scrollTop - before.top;
  if (Math.abs(moved) < box.clientHeight / 2 || before.text.includes(item?.textContent ?? '')) return;
  const widget = flatClosest(box, (ancestor) => /^(grid|treegrid|listbox|tree)$/.test(roleOf(ancestor)));
  recordStep({
    do: 'scroll',
    target: box === document.scrollingElement ? undefined : recordedLocator(widget ?? box),
    until,
    dy: moved < 0 ? -Math.round(box.clientHeight * 0.8) : undefined,
  });
}
