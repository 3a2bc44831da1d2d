// Counts to the option of an ARIA list that has an index. It is loaded on demand.
// A virtual list renders only some, so the count rewinds the list, and then joins one screen of labels to the next.

import { quote } from './describe.js';
import { listBox, listOptions, offeredOptions, openOptions } from './lists.js';
import { scrollsByItself } from './reveal.js';
import { scrollBox } from './scroll.js';
import { OPERATIONS } from './state.js';
import { textsOf } from './text.js';
import { boundsOf } from './visibility.js';
import { Obstacle, waitFor } from './wait.js';

const newCount = () => ({ rewound: false, shown: '', labels: /** @type {string[]} */ ([]) });

let count = newCount();

/** @param {Call} call */
function beginCount(call) {
  count = newCount();
  return waitFor(call, () => {
    if (!offeredOptions().length) throw new Obstacle({ kind: 'option', message: 'the list has no options' });
  });
}

/**
 * @param {{index: number}} call
 * @returns {Locator | null} Null if the list has to be scrolled first.
 */
function countedOption({ index }) {
  const options = offeredOptions();
  const labels = options.map((option) => textsOf(option)[0]);
  const box = listBox(options[options.length >> 1]);
  const shown = `${labels} ${box?.scrollTop} ${box && boundsOf(options[0]).y - boundsOf(box).y}`;
  let atEnd = !box || shown === count.shown;
  count.shown = shown;
  if (!count.rewound) {
    if (!atEnd && box && !(scrollsByItself(box, false) && box.scrollTop === 0)) return null;
    count.rewound = true;
    atEnd = !box;
  }
  const first = placeOf(labels);
  count.labels.splice(first, labels.length, ...labels);
  const option = options[index - first];
  if (option) return locatorOf(option);
  if (!atEnd) return null;
  const { length } = count.labels;
  throw new Obstacle({ kind: 'option', message: `the list has no option at index ${index}: it has ${length}, counted from 0`, seen: listOptions(count.labels) });
}

/**
 * The index of the first rendered option, by where their labels overlap those counted so far.
 * @param {string[]} labels
 */
function placeOf(labels) {
  const known = count.labels;
  const fitsAt = (/** @type {number} */ start) => labels.every((label, i) => (known[start + i] ?? label) === label);
  // A list that renders all its options looks the same however it is scrolled.
  if (!known.length || (labels.length === known.length && fitsAt(0))) return 0;
  const places = Array.from(known.keys()).filter(fitsAt);
  if (places.length === 1 && labels.length) return places[0];
  throw new Obstacle({ kind: 'option', message: 'the options changed as the list was scrolled, so they cannot be counted; choose by value' });
}

/**
 * @param {Element} option
 * @returns {Locator}
 */
function locatorOf(option) {
  const value = option.getAttribute('data-value') ?? option.getAttribute('value') ?? textsOf(option)[0];
  const alike = openOptions(value);
  if (!alike.includes(option)) throw new Obstacle({ message: `the option ${quote(value)} has no value, and its label is the value of another`, fatal: true });
  return alike.length > 1 ? { option: value, nth: alike.indexOf(option) } : { option: value };
}

function scrollCount() {
  const options = offeredOptions();
  const box = listBox(options[options.length >> 1]);
  // Half a screen, so that some rows stay to join the next ones to.
  return box ? scrollBox(box, undefined, box.clientHeight * (count.rewound ? 0.5 : -1), 1, true) : null;
}

Object.assign(OPERATIONS, { beginCount, countedOption, scrollCount });
