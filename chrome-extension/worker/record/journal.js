// The steps recorded so far, and the short flow that they make.

import { urlExpectation } from './addresses.js';

/**
 * @typedef {object} Entry
 * @property {RecordedStep} step
 * @property {string} [id] The page's name for it.
 * @property {Locator[] | null} [frames] The way to its document; null when that is not known.
 * @property {boolean} [onlyFocuses]
 * @property {boolean} [opensChooser]
 * @property {boolean} [idle] A click on blank space that the page has not answered.
 * @property {boolean} [leavesField]
 * @property {string} [startedAt] Where the page was before it.
 * @property {string} [arrivedAt] Where the page went after it.
 * @property {{message: string, answer?: unknown}} [dialog]
 */

/** @typedef {{keys: RecordedStep, comment?: string}} Line */

export class Journal {
  constructor() {
    /** @type {Entry[]} */
    this.entries = [];
  }

  get last() {
    return this.entries.at(-1);
  }

  /** @param {Entry} entry */
  add(entry) {
    this.entries.push(entry);
    return entry;
  }

  /**
   * @param {string} id
   * @param {RecordedStep} [step] Without one the entry is withdrawn.
   * @returns {boolean} Whether the id is known.
   */
  rewrite(id, step) {
    const index = this.entries.findLastIndex((entry) => entry.id === id);
    if (index < 0) return false;
    if (step) Object.assign(this.entries[index], { step, idle: false });
    else this.entries.splice(index, 1);
    return true;
  }

  /** @param {string} id An idle click that has turned out to do something. */
  keep(id) {
    const entry = this.entries.findLast((each) => each.id === id);
    if (entry) entry.idle = false;
  }

  /** @returns {{base_url?: string, steps: Line[]}} */
  flow() {
    const first = URL.parse(this.entries[0]?.step.url ?? '');
    const base = first?.protocol.startsWith('http') ? first.origin : undefined;
    const lines = tidy(withoutIdleClicks(this.entries)).map((entry) => lineOf(entry, base));
    return { base_url: base, steps: lines.filter(({ keys }) => keys.do || keys.expect) };
  }
}

/**
 * Such a click still moves the focus. That matters to a key that goes wherever the focus is, and to a field that waits to be left.
 * @param {Entry[]} entries
 */
function withoutIdleClicks(entries) {
  /** @type {Entry[]} */
  const kept = [];
  for (const entry of entries.toReversed()) {
    const next = kept.at(-1)?.step;
    const takesFocus = next?.target && /^(click|type|select|check|press)$/.test(next.do ?? '');
    if (!entry.idle || entry.arrivedAt || (!takesFocus && (entry.leavesField || next?.do === 'press'))) kept.push(entry);
  }
  return kept.reverse();
}

/**
 * Leaves out what only led up to the next step.
 * @param {Entry[]} entries
 */
function tidy(entries) {
  /** @type {Entry[]} */
  const kept = [];
  for (let entry of entries) {
    const { step } = entry;
    const opener = kept.at(-1);
    if (step.do === 'upload' && opener?.opensChooser && opener.step.target) {
      kept.pop();
      entry = { ...entry, frames: opener.frames, step: { ...step, target: opener.step.target } };
    }
    while (kept.length && leadsUpTo(kept[kept.length - 1], entry)) kept.pop();
    kept.push(entry);
  }
  // A chooser that was cancelled would stay open in a replay.
  return kept.filter(({ opensChooser, step }) => !opensChooser && (step.do !== 'upload' || step.target));
}

/**
 * @param {Entry} earlier
 * @param {Entry} later
 */
function leadsUpTo(earlier, { step, frames }) {
  if (earlier.dialog || earlier.arrivedAt || !step.target) return false;
  if (/^(Shift\+)?Tab$/.test(earlier.step.key)) return step.do === 'type' || step.do === 'select';
  const sameTarget = JSON.stringify([earlier.step.target, earlier.frames ?? []]) === JSON.stringify([step.target, frames ?? []]);
  const selectsAll = earlier.step.key === 'ControlOrMeta+A' && step.clear !== false;
  return step.do === 'type' && sameTarget && (selectsAll || Boolean(earlier.onlyFocuses));
}

/**
 * @param {Entry} entry
 * @param {string} [base]
 * @returns {Line}
 */
function lineOf({ step, frames, startedAt = '', arrivedAt, dialog }, base) {
  const keys = { ...step };
  /** @type {(locator: Locator) => Locator} */
  const framed = (locator) => (frames?.length ? { ...locator, frame: /** @type {any} */ (frames.length > 1 ? frames : frames[0]) } : locator);
  if (keys.target) keys.target = framed(keys.target);
  if (keys.to) keys.to = framed(keys.to);
  if (keys.until) keys.until = framed(keys.until);
  if (keys.expect) keys.expect = { ...keys.expect, element: framed(keys.expect.element) };
  if (base && keys.url?.startsWith(`${base}/`) && !keys.url.startsWith(`${base}//`)) keys.url = keys.url.slice(base.length);
  if (dialog?.answer) keys.dialog = dialog.answer;
  const expected = { ...(dialog?.message && { dialog: dialog.message }), ...(arrivedAt && urlExpectation(startedAt, arrivedAt, base)) };
  if (Object.keys(expected).length) keys.expect = { ...keys.expect, ...expected };
  if (frames === null) return { keys, comment: 'This was in a frame that went away before it could be named: add frame.' };
  const absent = keys.files?.some((/** @type {unknown} */ file) => typeof file === 'string');
  return { keys, comment: absent ? 'Put the files named here beside this flow.' : undefined };
}
