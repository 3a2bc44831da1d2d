// click, hover, tap, check and mouse.

import { deliver, disarm, requireCurrent, sendInput } from '../delivery.js';
import { chord } from '../input.js';
import { callPage, settle } from '../page-calls.js';
import { atTarget, clickOnce, dismisser } from '../pointing.js';
import { Failure, Obstacle, unlessGone } from '../problems.js';
import { withTarget } from '../targets.js';

/** @param {Job<'click'>} job */
export async function click(job) {
  const { button, count = 1, modifiers = [], position } = job.args;
  const keys = modifiers.flatMap(chord);
  const report = await atTarget(job, { position }, async (place, { arrive, intoFrame }) => {
    const { tab } = place.frame;
    const send = () => {
      /** @type {(Input | Input[])[]} */
      const sent = [tab.keyboard.down(keys), arrive()];
      for (let clicks = 1; clicks <= count; clicks++) sent.push(tab.mouse.down(button, clicks), tab.mouse.up(button, clicks));
      return [...sent, tab.keyboard.up(keys)];
    };
    if (!intoFrame) return deliver(job, place, send, 'finishClick');
    await disarm(job, place);
    // The browser routes input to frames by the last picture it drew.
    for (let frames = 0; frames < 2; frames++) await callPage(job, place.world, 'nextFrame');
    requireCurrent(place);
    await sendInput(job, tab, send);
    return settle(job, place.frame);
  });
  if (!report?.unclicked || job.args.force || (button ?? 'left') !== 'left') return;
  const { subject, moved } = report.unclicked;
  if (!moved) {
    job.warn(`${subject} was pressed, but was removed, covered or disabled before the release, so it got no click`);
    return;
  }
  throw new Failure({
    message: `${subject} moved away between the press and the release, so it got no click`,
    details: ['if leaving a field shifts the page, put a blur step first; if the press is all that it needs, add force: true'],
  });
}

/** @param {Job<'hover'>} job */
export async function hover(job) {
  await atTarget(job, { need: 'hover' }, async (place, { arrive, intoFrame }) => {
    const { tab } = place.frame;
    requireCurrent(place);
    await sendInput(job, tab, arrive);
    const [report] = await disarm(job, place);
    if (report && !intoFrame && !report.seen.includes('pointermove')) throw new Obstacle({ kind: 'missed', message: 'the pointer did not reach the page' });
  });
}

/** @param {Job<'tap'>} job */
export async function tap(job) {
  await atTarget(job, { need: 'tap' }, (place, { point }) => deliver(job, place, () => place.frame.tab.mouse.tap(point), 'finishTap'));
}

/** @param {Job<'check'>} job */
export async function check(job) {
  const { checked = true } = job.args;
  const began = performance.now();
  const before = await withTarget(job, ({ world }, call) => callPage(job, world, 'readToggle', call), { clear: dismisser(job) });
  if (before.checked === checked) {
    job.beginInput();
    return;
  }
  if (before.radio && !checked) throw new Failure('a radio button cannot be unchecked: check another one of its group');
  await clickOnce(job, { need: 'toggle', ms: job.command.wait_ms - (performance.now() - began) });
  await withTarget(job, ({ world }, call) => callPage(job, world, 'awaitToggle', { ...call, checked, ariaBefore: before.aria }), { ms: job.command.max_ms });
}

/**
 * Raw input: nothing is guarded, as a canvas or a drag in progress has no element to hit.
 * @param {Job<'mouse'>} job
 */
export async function mouse(job) {
  const { op, position, button, dx, dy } = job.args;
  const tab = job.page;
  const point = job.command.target ? await atTarget(job, { need: 'drop', position }, async (_, spot) => spot.point) : position;
  if (point) await sendInput(job, tab, () => tab.mouse.move(point));
  else if (op === 'move') throw new Failure('a move needs a position or a locator');
  if (op === 'down') await sendInput(job, tab, () => tab.mouse.down(button));
  if (op === 'up') await sendInput(job, tab, () => tab.mouse.up(button));
  if (op === 'wheel') {
    await sendInput(job, tab, () => tab.mouse.wheel(dx, dy));
    // The compositor scrolls first; the page hears of it a frame later.
    for (let frames = 0; frames < 2 && tab.main.world; frames++) await callPage(job, tab.main.world, 'nextFrame').catch(unlessGone);
  }
  await settle(job, tab.main);
}
