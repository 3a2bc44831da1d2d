// upload.

import { remember } from '../activity.js';
import { callPage, evaluate, settle } from '../page-calls.js';
import { clickOnce } from '../pointing.js';
import { Failure, ignore, isGone } from '../problems.js';
import { fromBase64 } from '../request-bodies.js';
import { answerPicker } from '../scripts/answer-picker.js';
import { holdInputs } from '../scripts/hold-inputs.js';
import { callOnNode, withTarget } from '../targets.js';

/** @typedef {import('../job.js').Job} Job */

const KEPT_UPLOADS = 100;
const TAKE_FILES_MS = 1000;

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
  const hooks = `((undo) => () => Promise.all(undo.map((each) => each())))([(${holdInputs})(), (${answerPicker})()])`;
  const hooked = pageWorld && await job.answer(tab, evaluate(pageWorld, hooks, { returnByValue: false }).catch(ignore));
  const objectId = hooked?.result.objectId;
  const unhook = async () => objectId && pageWorld?.channel.send('Runtime.callFunctionOn', { objectId, functionDeclaration: 'function () { return this(); }', awaitPromise: true }).catch(ignore);
  await uploadThroughChooser(job, tab).catch((error) => {
    void unhook();
    throw error;
  });
  const outcome = await job.answer(tab, unhook());
  if (outcome?.exceptionDetails) throw new Failure(`the files could not be handed to the page's picker: ${outcome.exceptionDetails.exception?.description}`);
  await settle(job, place.frame);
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
  if (!chooser) throw new Failure('the target is not a file input, and clicking it opened no file chooser');
  if (!chooser.backendNodeId) throw new Failure('the page opened a picker that upload cannot answer: one for a folder or for saving, or one that it calls through a reference kept from earlier');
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
