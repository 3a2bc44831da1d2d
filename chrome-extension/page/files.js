// File inputs.

import { announceChange, controlFor } from './controls.js';
import { describeElement } from './describe.js';
import { state } from './state.js';
import { findTarget, requireEnabled } from './target.js';
import { matchesCss } from './tree.js';
import { inertRootOf } from './visibility.js';
import { Obstacle, waitFor } from './wait.js';

/**
 * @param {TargetCall} call
 * @returns {Promise<{direct: boolean, multiple?: boolean}>} `direct`: the target is a file input.
 */
export function prepareUpload(call) {
  return waitFor(call, () => {
    const input = controlFor(findTarget(call), 'input[type=file]');
    if (!matchesCss(input, 'input[type=file]')) return { direct: false };
    if (!call.force) {
      requireEnabled(input);
      const inert = inertRootOf(input);
      if (inert) throw new Obstacle({ kind: 'covered', message: `${describeElement(input)} is inside the inert ${describeElement(inert, false)}` });
    }
    state.target = input;
    return { direct: true, multiple: input.hasAttribute('multiple') };
  });
}

/** @type {{input: HTMLInputElement, taken?: number} | undefined} */
let fileInput;

/**
 * Notes how many files an input takes, before the page can empty it.
 * @param {{element: HTMLInputElement}} call
 */
export function watchFileInput({ element: input }) {
  /** @type {NonNullable<typeof fileInput>} */
  const watched = (fileInput = { input });
  const note = () => {
    if (input.files?.length) watched.taken ??= input.files.length;
  };
  for (const target of [window, input]) target.addEventListener('input', note, { capture: true, once: true });
}

/** @param {Call & {count: number}} call */
export function awaitFiles(call) {
  return waitFor(call, () => {
    if (!fileInput) return;
    const { input, taken = input.files?.length ?? 0 } = fileInput;
    // A folder gives an input all the files in it.
    if (taken === call.count || (input.webkitdirectory && taken > 0 && call.count > 0)) return;
    const why = input.webkitdirectory ? ': it asks for a folder' : '';
    throw new Obstacle({ message: `${describeElement(input)} took ${taken} of the ${call.count} files${why}` });
  });
}

/** @param {{element: HTMLInputElement, files: {name: string, mime: string, base64: string}[]}} call */
export function giveFiles({ element: input, files }) {
  const transfer = new DataTransfer();
  for (const { name, mime, base64 } of files) {
    transfer.items.add(new File([Uint8Array.from(atob(base64 ?? ''), (byte) => byte.charCodeAt(0))], name, { type: mime }));
  }
  input.files = transfer.files;
  announceChange(input);
}
