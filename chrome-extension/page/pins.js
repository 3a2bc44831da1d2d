// The elements that a for_each goes through. A pass stays with its element while others come and go.

import { missing } from './choose.js';
import { locateAll } from './locate.js';
import { OPERATIONS } from './state.js';
import { textsOf } from './text.js';
import { isParsed, Obstacle, stillLoading, waitFor } from './wait.js';

/** @typedef {{element: WeakRef<Element>, text: string, begun?: boolean}} Pin */

/** @type {Map<string, Pin[]>} By loop. */
const pins = new Map();

/** @param {Element} element */
const textOf = (element) => textsOf(element).at(-1) ?? '';

/** @param {TargetCall & {id: string, max: number, frameHidden: boolean}} call */
OPERATIONS.pin = (call) => waitFor(call, () => {
  if (!isParsed()) throw stillLoading();
  const locator = { ...call.locator, visible: call.locator.visible ?? true };
  const matches = call.frameHidden ? [] : locateAll(locator);
  if (!matches.length) throw missing(locator);
  if (matches.length > call.max) throw new Obstacle({ message: `${matches.length} elements match, and the limit for a loop is ${call.max}`, fatal: true });
  const made = matches.map((element) => ({ element: new WeakRef(element), text: textOf(element) }));
  pins.set(call.id, made);
  return made.map(({ text }) => text);
});

/**
 * An element is known by the text that it had when the page has drawn it anew or loaded again,
 * and when a list has moved its rows' contents from one element to another before the pass began.
 * @param {Locator} locator
 * @param {NonNullable<Locator['pin']>} pin
 * @returns {Element[]}
 */
export function pinned(locator, { id, index, text }) {
  const known = pins.get(id) ?? [];
  const element = known[index]?.element.deref();
  const own = element?.isConnected ? element : undefined;
  if (own && known[index].begun) return [own];
  const found = own && textOf(own) === text ? own : successorOf(locator, known, index, text) ?? own;
  if (!found) return [];
  known[index] = { element: new WeakRef(found), text, begun: true };
  pins.set(id, known);
  return [found];
}

/** @type {(locator: Locator, known: Pin[], index: number, text: string) => Element | undefined} */
function successorOf(locator, known, index, text) {
  const twins = new Set(known.filter((pin) => pin.text === text).map((pin) => pin.element.deref()));
  const matches = locateAll({ ...locator, pin: undefined, visible: locator.visible ?? true });
  const alike = matches.filter((match) => !twins.has(match) && textOf(match) === text);
  return alike.includes(matches[index]) ? matches[index] : alike[0];
}
