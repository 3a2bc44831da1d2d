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
 * @param {{element: HTMLInputElement, folder?: boolean, paths?: number, dropped?: boolean}} call `paths` counts the files that come from disk.
 */
export function watchFileInput({ element: input, folder = false, paths = 0, dropped = false }) {
  if (paths && folder !== input.webkitdirectory) {
    const problem = folder ? 'takes files, not a folder: it has no webkitdirectory' : `took 0 of the ${paths} files: it asks for a folder`;
    throw new Obstacle({ message: `${describeElement(input)} ${problem}`, fatal: true });
  }
  // A folder is read later, and a drop may come to nothing. What the input holds until its event is from before.
  /** @type {NonNullable<typeof fileInput>} */
  const watched = (fileInput = { input, taken: folder || dropped ? 0 : undefined });
  const note = () => {
    if (input.files?.length) watched.taken ||= input.files.length;
  };
  // The same files a second time bring a cancel event.
  for (const target of [window, input]) for (const type of ['input', 'cancel']) target.addEventListener(type, note, { capture: true, once: true });
}

/** @param {Call & {count: number}} call */
export function awaitFiles(call) {
  return waitFor(call, () => {
    if (!fileInput) return;
    const { input, taken = input.files?.length ?? 0 } = fileInput;
    if (taken !== call.count) throw new Obstacle({ message: `${describeElement(input)} took ${taken} of the ${call.count} files` });
  });
}

/** @param {{name: string, mime: string, base64: string}[]} files */
export function transferOf(files) {
  const transfer = new DataTransfer();
  for (const { name, mime, base64 } of files) {
    transfer.items.add(new File([Uint8Array.from(atob(base64 ?? ''), (byte) => byte.charCodeAt(0))], name, { type: mime }));
  }
  return transfer;
}

/** @param {{element: HTMLInputElement, files: Parameters<typeof transferOf>[0] | FileList}} call */
export function giveFiles({ element: input, files }) {
  input.files = Array.isArray(files) ? transferOf(files).files : files;
  announceChange(input);
}
