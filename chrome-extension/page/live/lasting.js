// The locator that stands for a bid in an exported flow.

import { controlFor, isPasswordField } from '../controls.js';
import { describeElement } from '../describe.js';
import { currentFrame } from '../frames.js';
import { isBareRole, recordedLocator } from '../record/locators.js';
import { OPERATIONS } from '../state.js';
import { findTarget } from '../target.js';
import { picks, uniqueLocator } from '../unique.js';
import { Obstacle, waitFor } from '../wait.js';

/** @param {Locator} locator It holds only while the page has no more such elements. */
function goesByPlace({ within: _, ...own }) {
  return own.nth !== undefined || isBareRole(own) || /^[a-z]+$| > /.test(own.selector ?? '');
}

/** @param {Element} element */
function verifiedLocator(element) {
  const plain = uniqueLocator(element);
  const locator = goesByPlace(plain) ? recordedLocator(element) : plain;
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

Object.assign(OPERATIONS, { lastingTarget, lastingFrame: () => verifiedLocator(currentFrame()) });
