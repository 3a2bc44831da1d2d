// The elements that a for_each goes through. A pass stays with its element while others come and go.

import { missing } from './choose.js';
import { quote } from './describe.js';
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
export function pinned(locator, pin) {
  const { id, index, text } = pin;
  const known = pins.get(id) ?? [];
  const element = known[index]?.element.deref();
  const own = element?.isConnected ? element : undefined;
  if (own && known[index].begun) return [own];
  const found = own && textOf(own) === text ? own : successorOf(locator, known, pin) ?? own;
  if (!found) return [];
  known[index] = { element: new WeakRef(found), text, begun: true };
  pins.set(id, known);
  return [found];
}

/** @type {(locator: Locator, known: Pin[], pin: NonNullable<Locator['pin']>) => Element | undefined} */
function successorOf(locator, known, { index, text, count, twins }) {
  const taken = new Set(known.filter((pin) => pin.text === text).map((pin) => pin.element.deref()));
  const matches = locateAll({ ...locator, pin: undefined, visible: locator.visible ?? true });
  const alike = matches.filter((match) => !taken.has(match) && textOf(match) === text);
  if (alike.length <= (twins ? 0 : 1)) return alike[0];
  // Among rows of the same text only the place tells, and only while the list is as long as it was.
  if (matches.length === count && alike.includes(matches[index])) return matches[index];
  throw new Obstacle({
    kind: 'ambiguous',
    message: `this pass's element is ambiguous: the list has changed, and several of its elements had or have the text ${quote(text, 40)}`,
    details: ['fix: loop with while, and take the first match in each pass'],
  });
}
