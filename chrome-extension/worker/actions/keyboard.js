// type, press, focus and blur.

import { deliver, guarded, sendInput } from '../delivery.js';
import { typeIntoEditor } from '../editors.js';
import { chord } from '../input.js';
import { callPage, settle, worldOf } from '../page-calls.js';
import { clickOnce, dismisser } from '../pointing.js';
import { Failure, isGone, Obstacle, quote } from '../problems.js';
import { reach, withTarget } from '../targets.js';
import { deliverNext, deliverText, EDIT_MS, graphemesOf, guardOuterFrames } from '../typing.js';

/** @param {Job<'type'>} job */
export async function type(job) {
  const { clear = true, keys, delay_ms: delayMs } = job.args;
  const text = job.args.text.replace(/\r\n?/g, '\n');
  const locator = job.command.target ?? { focused: true };
  const wholeText = clear && !keys && !delayMs ? text : undefined;
  let opened = false;
  await withTarget(job, (place, call) => guarded(job, place, async () => {
    const { world, frame } = place;
    const field = await callPage(job, world, 'prepareTyping', { ...call, clear, opened, wholeText }).finally(() => {
      job.password ||= world.notice === 'password';
    });
    job.password ||= field.password;
    if (field.mode === 'open') {
      await clickOnce(job, { locator });
      opened = true;
      throw new Obstacle({ kind: 'gone', message: 'the combobox is read-only' });
    }
    if (field.mode === 'set') {
      await callPage(job, world, 'setHeldValue', { text });
      await settle(job, frame);
      return;
    }
    if (field.mode === 'editor') {
      await typeIntoEditor(job, place, text);
      return;
    }
    if (!text && (!clear || !field.before)) {
      await callPage(job, world, 'releaseGuard');
      return;
    }
    await guardOuterFrames(job, place);
    const { keyboard } = frame.tab;
    const report = text && (keys || delayMs)
      ? await typeKeys(job, place, text, delayMs)
      : await deliverText(job, place, () => (text ? keyboard.insert(text) : keyboard.press(chord('Delete'))));
    if (typeof report?.value === 'string') await readBack(job, place, report, field.before, clear ? text : field.before + text);
  }), { locator, clear: dismisser(job) });
}

/**
 * With a locator each key is guarded. Without one they go wherever the focus is.
 * @param {Job} job
 * @param {Place} place
 * @param {string} text
 * @param {number} [delayMs]
 */
async function typeKeys(job, place, text, delayMs) {
  const { tab } = place.frame;
  const [first, ...rest] = graphemesOf(text);
  let report = await deliverText(job, place, () => tab.keyboard.type(first));
  let changed = report?.seen.includes('input');
  for (const character of rest) {
    if (delayMs) await job.pause(delayMs);
    if (!job.command.target) {
      await sendInput(job, tab, () => tab.keyboard.type(character));
      await settle(job, place.frame);
      continue;
    }
    report = await deliverNext(job, place, () => tab.keyboard.type(character));
    changed ||= report?.seen.includes('input');
  }
  return job.command.target && report ? { ...report, seen: changed ? ['input'] : [] } : undefined;
}

/**
 * @param {Job} job
 * @param {Place} place
 * @param {{value: string, rich: boolean, seen: string[]}} report
 * @param {string} before
 * @param {string} wanted
 */
async function readBack(job, { world }, { value, rich, seen }, before, wanted) {
  /** @param {string} text */
  const plain = (text) => (rich ? text.replace(/[\s\u200b\ufeff]+/g, ' ').trim() : text);
  // A changed secret is not one that the runner could mask.
  const holds = () => (job.password || job.command.secret ? `${value.length} characters` : quote(value));
  if (plain(value) !== plain(wanted) && value === before && !seen.includes('input')) {
    value = await callPage(job, world, 'awaitEdit', { before, waitMs: Math.min(job.command.wait_ms, EDIT_MS) }).catch((error) => {
      // The text was sent, so this is no obstacle to wait out.
      if (!isGone(error)) throw new Failure({ message: error.message, seen: holds() });
    }) ?? wanted;
  }
  if (plain(value) !== plain(wanted)) job.warn(`the page changed what was typed: the field holds ${holds()}`);
}

/** @param {Job<'press'>} job */
export async function press(job) {
  const { key, phase } = job.args;
  const keys = chord(key);
  /** @param {Tab} tab */
  const send = ({ keyboard }) => (phase ? keyboard[phase](keys) : keyboard.press(keys));
  if (!job.command.target) {
    const { frame } = await job.retry(job.command.wait_ms, (attempt) => reach(job, { focused: true }, attempt));
    await sendInput(job, frame.tab, () => send(frame.tab));
    await settle(job, frame);
    return;
  }
  await withTarget(job, (place, call) => guarded(job, place, async () => {
    await callPage(job, place.world, 'focus', { ...call, guarded: true });
    await guardOuterFrames(job, place);
    await deliver(job, place, () => send(place.frame.tab));
  }), { clear: dismisser(job) });
}

/** @param {Job<'focus'>} job */
export async function focus(job) {
  await withTarget(job, ({ world }, call) => callPage(job, world, 'focus', call), { clear: dismisser(job) });
}

/** @param {Job<'blur'>} job */
export async function blur(job) {
  const { frame } = await withTarget(job, async (place, call) => {
    await callPage(job, place.world, 'blur', call);
    return place;
  }, { locator: job.command.target ?? { focused: true } });
  await settle(job, frame);
}

/** @param {Job<'clipboard'>} job */
export async function clipboard(job) {
  const { text } = job.args;
  return job.retry(job.command.wait_ms, async ({ waitMs }) => callPage(job, await worldOf(job, job.page.main, waitMs), 'clipboard', { text }));
}
