// The elements that a for_each goes through. A pass stays with its element while others come and go.

import { missing } from './choose.js';
import { locateAll } from './locate.js';
import { OPERATIONS } from './state.js';
import { textsOf } from './text.js';
import { isParsed, Obstacle, stillLoading, waitFor } from './wait.js';

/** @type {Map<string, WeakRef<Element>[]>} By loop. */
const pins = new Map();

/** @param {Element} element */
const textOf = (element) => textsOf(element).at(-1);

/** @param {TargetCall & {id: string, max: number, frameHidden: boolean}} call */
OPERATIONS.pin = (call) => waitFor(call, () => {
  if (!isParsed()) throw stillLoading();
  const locator = { ...call.locator, visible: call.locator.visible ?? true };
  const matches = call.frameHidden ? [] : locateAll(locator);
  if (!matches.length) throw missing(locator);
  if (matches.length > call.max) throw new Obstacle({ message: `${matches.length} elements match, and the limit for a loop is ${call.max}`, fatal: true });
  pins.set(call.id, matches.map((element) => new WeakRef(element)));
  return matches.map(textOf);
});

/**
 * Once the page has drawn the element anew, or has loaded again, it is known by the text that it had.
 * @param {Locator} locator
 * @param {NonNullable<Locator['pin']>} pin
 * @returns {Element[]}
 */
export function pinned(locator, { id, index, text }) {
  const known = pins.get(id) ?? [];
  const element = known[index]?.deref();
  if (element?.isConnected) return [element];
  const taken = new Set(known.map((reference) => reference.deref()));
  const matches = locateAll({ ...locator, pin: undefined, visible: locator.visible ?? true });
  const alike = matches.filter((match) => !taken.has(match) && textOf(match) === text);
  const successor = alike.includes(matches[index]) ? matches[index] : alike[0];
  if (!successor) return [];
  known[index] = new WeakRef(successor);
  pins.set(id, known);
  return [successor];
}
