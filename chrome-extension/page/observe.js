// The facts of an element that the runner's expressions read.

import { locateOne } from './choose.js';
import { isPasswordField, valueOfControl } from './controls.js';
import { describeElement, describeLocator } from './describe.js';
import { locateAll } from './locate.js';
import { BUTTON_INPUT_TYPES, textsOf } from './text.js';
import { boundsOf } from './visibility.js';
import { Obstacle } from './wait.js';

/** @param {Element} element */
function textOf(element) {
  if (element instanceof HTMLTextAreaElement || (element instanceof HTMLInputElement && !BUTTON_INPUT_TYPES.has(element.type))) {
    throw new Obstacle({ message: `${describeElement(element)} has no text; use value` });
  }
  return textsOf(element).at(-1);
}

/** @param {Element} element */
function valueOf(element) {
  const value = valueOfControl(element);
  if (value === undefined) throw new Obstacle({ message: `${describeElement(element)} is not a control; use text` });
  return value;
}

/** @param {Element} element */
function boxOf(element) {
  const { left, top, right, bottom } = boundsOf(element);
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** @type {Record<string, (element: Element) => unknown>} */
const READERS = { text: textOf, texts: textOf, value: valueOf, box: boxOf, boxes: boxOf };

/**
 * The claim holds when the facts are `like` or `unlike` earlier ones, or with neither at once.
 * @param {{id: number, names: string[], like?: string, unlike?: string}} want
 * @param {Locator} locator
 * @param {{lenient?: boolean, frameHidden?: boolean}} call
 */
export function observe({ id, names, like, unlike }, locator, { lenient, frameHidden }) {
  const shown = { ...locator, visible: locator.visible ?? true };
  const matches = frameHidden ? [] : locateAll(shown);
  /** @type {{id: number, values: Record<string, unknown>, lacks: Record<string, string>, password?: boolean}} */
  const found = { id, values: { count: matches.length }, lacks: {} };
  for (const name of names.filter((each) => each in READERS)) {
    try {
      if (!matches.length) throw new Obstacle({ message: `nothing visible matches ${describeLocator(locator)}` });
      found.values[name] = name.endsWith('s') ? matches.map(READERS[name]) : READERS[name](locateOne(shown, lenient));
    } catch (error) {
      if (!(error instanceof Obstacle)) throw error;
      found.lacks[name] = error.problem.message;
    }
  }
  found.password = names.includes('value') && matches.some(isPasswordField);
  const facts = JSON.stringify(found);
  return { holds: facts === (like ?? facts) && facts !== unlike, matches, facts, seen: () => facts };
}
