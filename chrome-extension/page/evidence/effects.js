// Remembers whether the last click changed the document and whether typed text stayed. Only a failure reads it.

import { valueOfControl } from '../controls.js';
import { state } from '../state.js';
import { allRoots } from '../tree.js';
import { nextTask } from '../wait.js';

const WATCHED_FIELDS = 20;

/** @type {Map<Element, {typed: string, became?: string}>} */
export const typedFields = new Map();

const changeObserver = new MutationObserver(noteChange);

function noteChange() {
  state.idleClick = undefined;
  changeObserver.disconnect();
}

/**
 * What a field holds in place of the text typed into it, or undefined if that stayed. Formatting it is no loss.
 * @param {Element} field
 * @param {string} typed
 */
export function replacementOf(field, typed) {
  const current = field.isConnected ? field : document.getElementById(field.id) ?? document.getElementsByName(field.getAttribute('name') ?? '')[0];
  const value = current && valueOfControl(current);
  /** @param {string} text */
  const bare = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  return value === undefined || bare(value).includes(bare(typed)) ? undefined : value;
}

/** After a click or a key such as Enter a page may rightly clear its fields, so they are judged just before. */
function judgeTypedFields() {
  for (const [field, entry] of typedFields) {
    entry.became ??= replacementOf(field, entry.typed);
    if (entry.became === undefined) typedFields.delete(field);
  }
}

addEventListener('pointerdown', (event) => {
  // The second press of a double click need not change anything more.
  if (!event.isTrusted || state.guard?.seen.has('click')) return;
  judgeTypedFields();
  noteChange();
  if (!state.guard || !state.target) return;
  state.idleClick = { element: state.target, at: performance.now(), url: location.href, press: state.guard };
  for (const root of allRoots()) changeObserver.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
}, true);

addEventListener('keydown', (event) => {
  if (event.isTrusted && event.key !== 'Tab' && (event.key.length > 1 || event.ctrlKey || event.metaKey)) judgeTypedFields();
}, true);

addEventListener('input', (event) => {
  const field = state.target;
  if (!state.guard || !field || !(event instanceof InputEvent)) {
    noteChange();
    return;
  }
  // The page's own handlers may still format it.
  void nextTask().then(() => {
    if (typedFields.size < WATCHED_FIELDS || typedFields.has(field)) typedFields.set(field, { typed: valueOfControl(field) ?? '' });
  });
}, true);

for (const type of ['toggle', 'reset', 'scrollend', 'copy']) addEventListener(type, noteChange, true);
