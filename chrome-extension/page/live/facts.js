// What ping and lasting ask of a document, and what the other live scripts share.

import { controlFor, isPasswordField } from '../controls.js';
import { describeElement } from '../describe.js';
import { currentFrame } from '../frames.js';
import { OPERATIONS } from '../state.js';
import { findTarget } from '../target.js';
import { picks, uniqueLocator } from '../unique.js';
import { Obstacle, waitFor } from '../wait.js';

export function pageFacts() {
  return { url: location.href, title: document.title, viewport: { width: innerWidth, height: innerHeight } };
}

/**
 * A field that a "show password" button has turned into text still holds one.
 * @param {Element} element
 */
export function holdsPassword(element) {
  return isPasswordField(element) || (element instanceof HTMLInputElement && /password/i.test(`${element.autocomplete} ${element.name} ${element.id}`));
}

/** @param {Element} element */
function verifiedLocator(element) {
  const locator = uniqueLocator(element);
  if (!picks(locator, element)) throw new Obstacle({ message: `no locator tells ${describeElement(element)} from its twins`, fatal: true });
  return locator;
}

/** @param {TargetCall} call */
function lastingTarget(call) {
  return waitFor(call, () => {
    const element = findTarget(call);
    return { locator: verifiedLocator(element), password: isPasswordField(controlFor(element, 'input')) };
  });
}

Object.assign(OPERATIONS, { pageFacts, lastingTarget, lastingFrame: () => verifiedLocator(currentFrame()) });
