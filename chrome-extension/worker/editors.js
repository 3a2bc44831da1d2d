// Types into the editors of page/editors.js.

import { chord, END_OF_TEXT } from './input.js';
import { callPage } from './page-calls.js';
import { Failure } from './problems.js';
import { deliverNext, EDIT_MS, graphemesOf } from './typing.js';

/** @typedef {{shown: string, part: string}} Editor */

const COMPARED_CHARS = 20;

/**
 * An editor may render only the lines around its caret, and wraps and indents them as it likes.
 * @param {Editor} editor
 * @param {string} line
 */
function shows({ shown }, line) {
  const bare = (/** @type {string} */ text) => text.replace(/\s/g, '');
  return bare(shown).includes(bare(line).slice(-COMPARED_CHARS));
}

/**
 * @param {Job<'type'>} job
 * @param {Place} place
 * @param {string} text
 */
export async function typeIntoEditor(job, place, text) {
  const { clear = true, keys, delay_ms: delayMs } = job.args;
  const { world, frame: { tab: { keyboard } } } = place;
  const pressKey = (/** @type {string} */ key) => deliverNext(job, place, () => keyboard.press(chord(key)));
  /** @type {(operation: string, call?: object) => Promise<any>} Input has been sent, so nothing may be tried again. */
  const ask = (operation, call) => callPage(job, world, operation, call).catch((error) => Promise.reject(new Failure(error.problem ?? error.message)));
  await pressKey(clear ? 'ControlOrMeta+A' : END_OF_TEXT);
  const holdsAll = await ask('selectInEditor', { all: clear });
  /** @type {(holds: (editor: Editor) => boolean) => Promise<Editor>} */
  const awaitEditor = async (holds) => {
    const deadline = performance.now() + Math.min(job.command.wait_ms, EDIT_MS);
    for (;;) {
      const editor = await ask('readEditor', { holdsAll });
      if (holds(editor) || performance.now() > deadline) return editor;
    }
  };

  const first = await ask('readEditor', { holdsAll });
  const showedText = first.part.split('\n').some((/** @type {string} */ line) => line.trim() && shows(first, line));
  /** @param {Editor} editor Unless it holds all the text, its input may hold leftovers. */
  const cleared = ({ shown, part }) => !(showedText && shown === first.shown) && !(holdsAll && part.trim());
  if (clear) await pressKey('Backspace');
  const before = clear ? await awaitEditor(cleared) : first;
  if (clear && !cleared(before)) throw new Failure('the editor could not be cleared: it may be read-only');
  if (!text) return;

  if (keys || delayMs) {
    for (const [i, character] of graphemesOf(text).entries()) {
      if (i && delayMs) await job.pause(delayMs);
      await deliverNext(job, place, () => keyboard.type(character));
    }
  } else if (holdsAll || !(await ask('pasteIntoEditor', { text }))) {
    await deliverNext(job, place, () => keyboard.insert(text));
  }
  const lastLine = text.trimEnd().split('\n').at(-1);
  const took = (/** @type {Editor} */ editor) => !lastLine || (editor.shown !== before.shown && shows(editor, lastLine));
  const after = await awaitEditor(took);
  if (took(after)) return;
  if (after.shown === before.shown) throw new Failure('the editor did not take the text: it may be read-only');
  job.warn('the page changed what was typed: the editor does not show its last line');
}
