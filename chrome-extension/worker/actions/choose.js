// select and upload.

import { remember } from '../activity.js';
import { chord } from '../input.js';
import { sendInput } from '../delivery.js';
import { callPage, evaluate, settle } from '../page-calls.js';
import { clickOnce, dismisser } from '../pointing.js';
import { Failure, ignore, isGone, Obstacle } from '../problems.js';
import { fromBase64 } from '../request-bodies.js';
import { holdInputs } from '../scripts/hold-inputs.js';
import { callOnNode, framesOf, withTarget } from '../targets.js';

/** @typedef {import('../job.js').Job} Job */

const KEPT_UPLOADS = 100;
const TAKE_FILES_MS = 1000;

/** @param {Job} job */
export async function select(job) {
  /** @type {string[]} */
  const values = job.args.value;
  const { place, found, chosen } = await withTarget(job, async (at, call) => {
    if (at.barrier && !call.force) throw new Obstacle(at.barrier);
    const list = await callPage(job, at.world, 'prepareSelect', { ...call, values });
    if (list.native) job.beginInput();
    return { place: at, found: list, chosen: list.native ? await callPage(job, at.world, 'commitSelect').catch(leftOnChange) : values };
  }, { clear: dismisser(job) });
  if (found.native) await settle(job, place.frame);
  else await chooseFromList(job, place, values);
  return chosen;

  /**
   * A select that navigates on change may take its document with it, and must not be set again on the next.
   * @param {any} error
   */
  function leftOnChange(error) {
    if (error.problem?.kind !== 'gone') throw error;
    return values;
  }
}

/**
 * @param {Job} job
 * @param {import('../targets.js').Place} place
 * @param {string[]} values
 */
async function chooseFromList(job, { world, frame }, values) {
  const isOpen = () => callPage(job, world, 'comboboxIsOpen').catch(ignore);
  for (const option of values) {
    if (!(await isOpen())) await clickOnce(job, {});
    const locator = { option, frame: framesOf(job.command.target) };
    // Clicking a chosen option of a list that takes several would drop it.
    const needed = await withTarget(job, (at, call) => callPage(job, at.world, 'optionNeedsClick', call), { locator });
    if (needed) await clickOnce(job, { locator });
  }
  // A list that takes several stays open, over what the next step wants.
  if (await callPage(job, world, 'multipleListIsOpen').catch(ignore)) await sendInput(job, frame.tab, () => frame.tab.keyboard.press(chord('Escape')));
}

/** @param {Job} job */
export async function upload(job) {
  const { place, input } = await withTarget(job, async (at, call) => ({ place: at, input: await callPage(job, at.world, 'prepareUpload', call) }));
  if (input.direct) {
    const { result: { objectId } } = await job.answer(place.frame.tab, evaluate(place.world, 'heldElement', { returnByValue: false }));
    const { node } = await job.answer(place.frame.tab, place.world.channel.send('DOM.describeNode', { objectId }));
    await giveFiles(job, place.frame, node.backendNodeId, input.multiple);
    return;
  }
  const { tab, pageWorld } = place.frame;
  const hold = pageWorld && await job.answer(tab, evaluate(pageWorld, `(${holdInputs})()`, { returnByValue: false }).catch(ignore));
  try {
    await uploadThroughChooser(job, tab);
  } finally {
    const objectId = hold?.result.objectId;
    if (objectId) pageWorld?.channel.send('Runtime.callFunctionOn', { objectId, functionDeclaration: 'function () { this(); }' }).catch(ignore);
  }
}

/**
 * @param {Job} job
 * @param {import('../tab.js').Tab} tab
 */
async function uploadThroughChooser(job, tab) {
  /** @param {boolean} enabled */
  const intercept = (enabled) => job.session.everywhere((channel) => channel.send('Page.setInterceptFileChooserDialog', { enabled }));
  tab.chooser = undefined;
  await job.answer(tab, intercept(true));
  try {
    await clickOnce(job, {});
    await job.until(() => tab.chooser, Math.max(job.command.wait_ms, 1000));
  } finally {
    intercept(false).catch(ignore);
  }
  const chooser = /** @type {import('../tab.js').Tab['chooser']} */ (tab.chooser);
  if (!chooser?.backendNodeId) throw new Failure('the target is not a file input, and clicking it opened no file chooser');
  await giveFiles(job, tab.frame(chooser.frameId), chooser.backendNodeId, chooser.mode === 'selectMultiple');
}

/**
 * @param {Job} job
 * @param {import('../frame.js').Frame} frame
 * @param {number} backendNodeId
 * @param {boolean} multiple
 */
async function giveFiles(job, frame, backendNodeId, multiple) {
  /** @type {{path?: string, name: string, size?: number, base64?: string}[]} */
  const files = job.args.files;
  const { world } = frame;
  if (!world) throw new Failure('the page went away before it was given the files');
  if (files.length > 1 && !multiple) throw new Failure(`the file input takes one file, not ${files.length}`);
  await job.answer(frame.tab, callOnNode(world, backendNodeId, 'function () { watchFileInput(this); }'));
  job.requireLive();
  job.beginInput();
  const { requests } = job.session;
  for (const { name, base64, size = atob(base64 ?? '').length } of requests.enabled ? files : []) {
    remember(requests.uploads, { name, size, text: base64 === undefined ? undefined : fromBase64(base64) }, KEPT_UPLOADS);
  }
  await job.answer(frame.tab, files[0]?.path
    ? world.channel.send('DOM.setFileInputFiles', { backendNodeId, files: files.map(({ path }) => path) })
    : callOnNode(world, backendNodeId, 'function (files) { giveFiles(this, files); }', files));
  // Only an input that has taken its files fires the events on which a page leaves.
  await callPage(job, world, 'awaitFiles', { count: files.length, waitMs: TAKE_FILES_MS }).catch((error) => {
    if (!isGone(error)) throw new Failure(error.problem ?? error.message);
  });
  await settle(job, frame);
}
