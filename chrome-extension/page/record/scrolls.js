// A replay scrolls to its targets by itself, so only the scrolling that brings one into being is recorded.

import { roleOf } from '../aria-role.js';
import { flatClosest } from '../tree.js';
import { recordedLocator } from './locators.js';
import { recordStep } from './steps.js';

/** @type {Map<Element, {text: string, top: number}>} What each box held when it began to scroll, since the last step. */
export const scrolledBoxes = new Map();

/** @param {Event} event */
export function noteScroll({ target }) {
  const box = target instanceof Element ? target : document.scrollingElement;
  if (box && !scrolledBoxes.has(box)) scrolledBoxes.set(box, { text: box.textContent ?? '', top: box.scrollTop });
}

/**
 * @param {Element} element
 * @param {Locator | undefined} until Its locator.
 */
export function recordScrollTo(element, until) {
  const box = flatClosest(element, (ancestor) => scrolledBoxes.has(ancestor));
  const before = box && scrolledBoxes.get(box);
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
