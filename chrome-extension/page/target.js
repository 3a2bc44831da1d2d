// What every action asks of its target, and the element that the action's later calls refer to.

import { isDisabled } from './aria-state.js';
import { locateOne, missing } from './choose.js';
import { actsAsControl, valueOfControl } from './controls.js';
import { describeElement } from './describe.js';
import { locateAll } from './locate.js';
import { spacedText } from './shown-text.js';
import { state } from './state.js';
import { textsOf } from './text.js';
import { flatClosest, flatContains, matchesCss } from './tree.js';
import { inertRootOf, isRendered, isVisible, topModal, whyHidden } from './visibility.js';
import { isParsed, navigationTiming, Obstacle, stillLoading, waitFor } from './wait.js';

const PARSE_GRACE_MS = 2000;

/**
 * @param {TargetCall} call
 * @returns {Element}
 */
export function findTarget(call) {
  // Until it is parsed a document may lack the target's twin or its handler. One that streams is not waited for.
  if (!isParsed() && !call.last && performance.now() - (navigationTiming()?.responseStart ?? 0) < PARSE_GRACE_MS) throw stillLoading();
  return locateOne(call.locator, call.lenient);
}

/**
 * @param {TargetCall & {all?: boolean}} call
 * @returns {Element[]} The target, or with `all` every match.
 */
export function findTargets(call) {
  if (!call.all) return [findTarget(call)];
  if (!isParsed()) throw stillLoading();
  const matches = locateAll(call.locator);
  if (!matches.length) throw missing(call.locator);
  return matches;
}

/** @returns {Element} */
export function currentTarget() {
  if (!state.target?.isConnected) throw new Obstacle({ kind: 'detached', message: 'the element was removed from the page' });
  return state.target;
}

/** @param {Element} element */
export function requireVisible(element) {
  if (isVisible(element)) return;
  throw new Obstacle({ kind: 'hidden', message: `${describeElement(element)} is hidden: ${whyHidden(element)}` });
}

/**
 * Why a user could not get at an element. Real input finds that out by itself; a value that is set does not.
 * @param {Element} element
 * @returns {Problem | undefined}
 */
export function barrierTo(element) {
  if (!isVisible(element)) return { kind: 'hidden', message: `${describeElement(element)} is hidden: ${whyHidden(element)}` };
  const modal = topModal();
  if (modal && !flatContains(modal, element)) return { kind: 'covered', message: `${describeElement(element)} is behind ${describeElement(modal)}` };
  const inert = inertRootOf(element);
  if (!inert) return undefined;
  return { kind: 'covered', message: `${describeElement(element)} is inside the inert ${describeElement(inert, false)}` };
}

/**
 * Text inside a disabled button, and the label of a disabled field, are as unusable as they are.
 * @param {Element} element
 */
export function isUsable(element) {
  if (isDisabled(element)) return false;
  const control = flatClosest(element, actsAsControl) ?? flatClosest(element, (ancestor) => matchesCss(ancestor, 'button, select'));
  if (control instanceof HTMLLabelElement) return !control.control || !isDisabled(control.control);
  return !control || !isDisabled(control);
}

/** @param {Element} element */
export function requireEnabled(element) {
  if (isUsable(element)) return;
  const cause = flatClosest(element, (ancestor) => matchesCss(ancestor, '[disabled], [aria-disabled="true"]'));
  const by = cause && cause !== element ? ` by ${describeElement(cause, false)}` : '';
  throw new Obstacle({ kind: 'disabled', message: `${describeElement(element)} is disabled${by}` });
}

/** @type {(element: Element, property: string) => string} Without styles every value is empty, which would pass for "not that one". */
export function computedValue(element, property) {
  const style = getComputedStyle(element);
  if (!style.display) throw new Obstacle({ kind: 'unsuitable', message: `${describeElement(element)} has no computed styles: it is in no slot, or its frame is hidden` });
  return style.getPropertyValue(property);
}

/**
 * @param {TargetCall & {attr?: string, css?: string, raw?: boolean, all?: boolean}} call
 * @returns {Promise<unknown>}
 */
export function readTarget(call) {
  /** @param {Element} element */
  const read = (element) => {
    if (call.attr !== undefined) return element.getAttribute(call.attr);
    if (call.css !== undefined) return computedValue(element, call.css);
    if (matchesCss(element, 'input, textarea, select')) return valueOfControl(element);
    if (!call.raw) return textsOf(element).at(-1);
    if (!isRendered(element)) requireVisible(element);
    return spacedText(element, { transform: true });
  };
  return waitFor(call, () => {
    const values = findTargets(call).map(read);
    return call.all ? values : values[0];
  });
}
