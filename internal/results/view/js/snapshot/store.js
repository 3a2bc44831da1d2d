// The parts and resources that the snapshots of a test's steps are made of.

import { host } from '../host.js';

/** @typedef {{text: string, dataURL: string}} LoadedResource Only a style sheet has text. */

const KEPT_FILES = 500;

/** @type {Map<number, Promise<any>>} */
const files = new Map();

/** @type {<T>(number: number, read: (content: Blob) => Promise<T>) => Promise<T>} */
function unpack(number, read) {
  const reading = files.get(number) ?? host.file(number).then((base64) => {
    const packed = new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]);
    return new Response(packed.stream().pipeThrough(new DecompressionStream('gzip'))).blob();
  }).then(read);
  files.delete(number);
  files.set(number, reading);
  if (files.size > KEPT_FILES) files.delete(files.keys().next().value ?? 0);
  return reading;
}

/** @type {(type: string, content: Blob) => Promise<LoadedResource>} */
async function readResource(type, content) {
  if (type === 'text/css') return { text: await content.text(), dataURL: '' };
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([content], { type: /^[\w.+-]+\/[\w.+-]+$/.test(type) ? type : '' }));
  await new Promise((resolve) => (reader.onloadend = resolve));
  return { text: '', dataURL: String(reader.result) };
}

/**
 * @typedef {StepSnapshots & {resources: Map<string, LoadedResource>}} Store A step's snapshots, with all the parts and resources that they may need.
 * @param {Pick<ViewStep, 'snapshots' | 'resources'>[]} steps
 * @param {number} index
 * @returns {Promise<Store>}
 */
export async function storeAt(steps, index) {
  /** @type {(StepSnapshots | undefined)[]} */
  const all = await Promise.all(steps.slice(0, index + 1).map(({ snapshots }) => (snapshots ? unpack(snapshots, async (content) => JSON.parse(await content.text())) : undefined)));
  const own = /** @type {StepSnapshots} */ (all[index]);
  const parts = {};
  for (const each of all) if (each?.store === own.store) Object.assign(parts, each.parts);
  // The latest that had loaded by then wins. One that was still on its way is better than none.
  const ranked = [...steps.slice(index + 1).reverse(), ...steps.slice(0, index + 1)].flatMap(({ resources = [] }) => resources);
  const chosen = new Map(ranked.flatMap((resource) => resource.urls.map((url) => [url.split('#')[0], resource])));
  const resources = new Map();
  await Promise.allSettled(Array.from(chosen, async ([url, { file, type }]) => resources.set(url, await unpack(file, (content) => readResource(type, content)))));
  return { ...own, parts, resources };
}
