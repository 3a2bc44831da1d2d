// upload.

import { remember } from '../bounded.js';
import { dropFiles } from '../file-drop.js';
import { callPage, settle } from '../page-calls.js';
import { clickOnce } from '../pointing.js';
import { Failure, ignore, isGone } from '../problems.js';
import { fromBase64 } from '../request-bodies.js';
import { answerPicker } from '../scripts/answer-picker.js';
import { holdInputs } from '../scripts/hold-inputs.js';
import { withTarget } from '../targets.js';

const KEPT_UPLOADS = 100;
const TAKE_FILES_MS = 1000;

/** @param {Job<'upload'>} job */
export async function upload(job) {
  if (job.args.drop) {
    rememberContents(job);
    const { place: { frame, world }, intoInput } = await dropFiles(job);
    await (intoInput ? awaitTaken(job, frame, world) : settle(job, frame));
    return;
  }
  if (hasFolder(job) && job.args.files.length > 1) throw new Failure('a folder input takes one folder, and nothing beside it');
  const { place, input } = await withTarget(job, async (at, call) => ({ place: at, input: await callPage(job, at.world, 'prepareUpload', call) }));
  if (input.direct) {
    const { ref } = await job.answer(place.frame.tab, place.world.driver.element(place.world, 'target'));
    await giveFiles(job, place.frame, ref, input.multiple);
    return;
  }
  const { tab, pageWorld } = place.frame;
  const hooks = `((undo) => () => Promise.all(undo.map((each) => each())))([(${holdInputs})(), (${answerPicker})()])`;
  const hooked = pageWorld && await job.answer(tab, tab.driver.keepFunction(pageWorld, hooks).catch(ignore));
  const unhook = async () => hooked?.().catch(ignore);
  await uploadThroughChooser(job, tab).catch((error) => {
    void unhook();
    throw error;
  });
  const outcome = await job.answer(tab, unhook());
  if (outcome?.thrown) throw new Failure(`the files could not be handed to the page's picker: ${outcome.thrown}`);
  await settle(job, place.frame);
}

/**
 * @param {Job<'upload'>} job
 * @param {Tab} tab
 */
async function uploadThroughChooser(job, tab) {
  tab.chooser = undefined;
  await job.answer(tab, job.session.configure({ interceptChoosers: true }));
  try {
    await clickOnce(job, {});
    await job.until(() => tab.chooser, Math.max(job.command.wait_ms, 1000));
  } finally {
    job.session.configure({ interceptChoosers: undefined }).catch(ignore);
  }
  const chooser = /** @type {Tab['chooser']} */ (tab.chooser);
  if (!chooser) throw new Failure('the target is not a file input, and clicking it opened no file chooser');
  if (!chooser.input) throw new Failure('the page opened a picker that upload cannot answer: one for a folder or for saving, or one that it calls through a reference kept from earlier');
  await giveFiles(job, tab.frame(chooser.frameId), chooser.input, chooser.multiple);
}

/**
 * @param {Job<'upload'>} job
 * @param {Frame} frame
 * @param {ElementRef} input
 * @param {boolean} multiple
 */
async function giveFiles(job, frame, input, multiple) {
  const { files } = job.args;
  const { world } = frame;
  if (!world) throw new Failure('the page went away before it was given the files');
  const paths = files.flatMap(({ path }) => path ?? []);
  await job.answer(frame.tab, world.call('watchFileInput', { folder: hasFolder(job), paths: paths.length }, input));
  if (files.length > 1 && !multiple) throw new Failure(`the file input takes one file, not ${files.length}`);
  job.requireLive();
  await job.aboutToAct();
  job.beginInput();
  rememberContents(job);
  await job.answer(frame.tab, paths.length ? world.driver.setFiles(world, input, paths) : world.call('giveFiles', { files }, input));
  await awaitTaken(job, frame, world);
}

/**
 * @param {Job<'upload'>} job
 * @param {Frame} frame
 * @param {World} world
 */
async function awaitTaken(job, frame, world) {
  const waitMs = hasFolder(job) ? Math.max(job.command.wait_ms, TAKE_FILES_MS) : TAKE_FILES_MS;
  // Only an input that has taken its files fires the events on which a page leaves.
  await callPage(job, world, 'awaitFiles', { count: everyFile(job).length, waitMs }).catch((error) => {
    if (!isGone(error)) throw new Failure(error.problem ?? error.message);
  });
  await settle(job, frame);
}

/** @param {Job<'upload'>} job */
function hasFolder({ args }) {
  return args.files.some(({ holds }) => holds);
}

/** @param {Job<'upload'>} job */
function everyFile({ args }) {
  return args.files.flatMap((file) => file.holds ?? file);
}

/** @param {Job<'upload'>} job */
function rememberContents(job) {
  const { requests } = job.session;
  for (const { name, base64, size = atob(base64 ?? '').length } of requests.enabled ? everyFile(job) : []) {
    remember(requests.uploads, { name, size, base64, text: base64 === undefined ? undefined : fromBase64(base64) }, KEPT_UPLOADS);
  }
}
