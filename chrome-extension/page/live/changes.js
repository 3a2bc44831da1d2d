// What appeared in a document during a call, and what went.

import { isInteractive } from '../aria-state.js';
import { OPERATIONS } from '../state.js';
import { shorten } from '../strings.js';
import { withoutGlyphs } from '../text.js';
import { allRoots, queryEveryRoot } from '../tree.js';
import { CERTAIN_CONTROLS, nameOf, numberedLines, POSSIBLE_CONTROLS } from './lines.js';

const LISTED = { controls: 12, texts: 6, went: 3 };
const LINE_CHARS = 100;
/** A page with more is read again only once its DOM has changed, so a change by CSS alone goes untold. */
const MANY_CONTROLS = 1000;

/** @typedef {{text: string, controls: Element[]}} View */

/** @type {View | undefined} */
let marked;
/** @type {View | undefined} */
let unchanged;

const observer = new MutationObserver(forget);

function forget() {
  unchanged = undefined;
  observer.disconnect();
}

for (const type of ['toggle', 'change']) addEventListener(type, forget, true);

/** The browser's own innerText is many times quicker than a walk. It stops at shadow roots. */
function look() {
  if (unchanged && !observer.takeRecords().length) return unchanged;
  forget();
  const roots = allRoots();
  const tops = roots.flatMap((root) => (root instanceof Document ? [root.body] : Array.from(root.children)));
  const text = tops.map((top) => (top instanceof HTMLElement && top.checkVisibility() ? top.innerText : '')).join('\n');
  const view = { text, controls: queryEveryRoot(POSSIBLE_CONTROLS).filter((element) => element.checkVisibility({ visibilityProperty: true })) };
  if (view.controls.length > MANY_CONTROLS) {
    unchanged = view;
    for (const root of roots) observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  }
  return view;
}

/** @type {(text: string, other: string) => string[]} The lines of a text that another has fewer of. */
function linesBeyond(text, other) {
  /** @type {Map<string, number>} */
  const left = new Map();
  for (const line of other.split('\n')) left.set(line, (left.get(line) ?? 0) + 1);
  const beyond = text.split('\n').filter((line) => {
    const count = left.get(line) ?? 0;
    left.set(line, count - 1);
    return count <= 0;
  });
  return Array.from(new Set(beyond.map(withoutGlyphs).filter(Boolean)));
}

/** @type {(lines: string[], most: number, total?: number) => string[]} */
function firstOf(lines, most, total = lines.length) {
  return [...lines.slice(0, most).map((line) => shorten(line, LINE_CHARS)), ...(total > most ? [`… ${total - most} more`] : [])];
}

/**
 * @param {{firstBid: number}} call
 * @returns {Changes | undefined} Undefined if there are none, or the document was not marked.
 */
function changesSinceMark({ firstBid }) {
  const before = marked;
  marked = undefined;
  if (!before) return undefined;
  const now = look();
  if (now === before) return undefined;
  const known = new Set(before.controls);
  const fresh = now.controls.filter((element) => !known.has(element) && (element.matches(CERTAIN_CONTROLS) || isInteractive(element)));
  const [came, went] = now.text === before.text ? [[], []] : [linesBeyond(now.text, before.text), linesBeyond(before.text, now.text)];
  const listed = fresh.slice(0, LISTED.controls);
  const { entries, nextBid } = numberedLines(listed, firstBid);
  const names = listed.map(nameOf);
  const controls = entries.map(({ bid, line }) => `[${bid}] ${line}`).concat(firstOf([], LISTED.controls, fresh.length));
  return { appeared: [...firstOf(came.filter((line) => !names.some((name) => name.includes(line))), LISTED.texts), ...controls], went: firstOf(went, LISTED.went), nextBid };
}

Object.assign(OPERATIONS, { markChanges: () => void (marked = look()), changesSinceMark });
