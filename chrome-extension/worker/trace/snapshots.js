// A session's DOM snapshots. They stay as the text that the pages sent until the runner asks, which for a passed test it may never do.

import { TIMED_OUT } from '../job.js';
import { ignore } from '../problems.js';

const SCRIPT = 'page/trace/capture.js';
const CAPTURE_MS = 3000;
const MAX_FRAMES = 20;
/** With these the page still holds an earlier step's target. */
const HOLDING_NO_TARGET = new Set(['eval', 'scroll']);
const KEPT_CHARS = 64 * 2 ** 20;

/** @typedef {{unread: [number, string][], parts: Part[], numbers: Map<number, number>, named: Set<string>, isReady?: boolean}} Sent One document's parts, and their numbers in the store. */
/** @typedef {{top: string, frames: Map<string, {sent: Sent, facts: DocumentSnapshot}>, pointer?: Point, note?: string}} Capture */

export class Snapshots {
  constructor() {
    this.id = Math.random().toString(36).slice(2);
    this.epoch = Math.random();
    this.chars = 0;
    /** @type {WeakMap<World, Sent>} */
    this.sent = new WeakMap();
    /** @type {Part[]} The store: each distinct subtree once, whichever documents had it. */
    this.parts = [];
    /** @type {Map<string, number>} */
    this.numbers = new Map();
  }

  /** Whether it has begun afresh, so that earlier captures should be let go. */
  makeRoom() {
    if (this.chars < KEPT_CHARS) return false;
    Object.assign(this, { epoch: Math.random(), chars: 0, sent: new WeakMap() });
    return true;
  }

  /** @type {(job: Job, call: {moment: string, secret?: boolean}) => Promise<Capture | undefined>} */
  async capture(job, call) {
    const tab = job.session.current;
    if (!tab || tab.ended || tab.blank) return undefined;
    /** @type {Capture} */
    const capture = { top: tab.main.id, frames: new Map() };
    const frames = [tab.main, ...tab.frames.values().filter((frame) => frame !== tab.main)];
    if (frames.length > MAX_FRAMES) capture.note = `Only the first ${MAX_FRAMES} frames were kept.`;
    const kept = frames.slice(0, MAX_FRAMES);
    let isLate = false;
    const all = !tab.frozen && Promise.all(kept.map(async (frame) => {
      const hasTarget = job.place?.frame === frame && job.command.target !== undefined && !HOLDING_NO_TARGET.has(job.command.action);
      const captured = await this.captureFrame(frame, kept, { ...call, hasTarget }).catch(ignore);
      if (captured && !isLate) capture.frames.set(frame.id, captured);
    }));
    isLate = !all || (await job.race(all, CAPTURE_MS)) === TIMED_OUT;
    if (isLate) capture.note = `The page or one of its frames gave no snapshot within ${CAPTURE_MS / 1000} s.`;
    else if (!capture.frames.has(capture.top)) capture.note = tab.main.unreachable ? 'The page failed to load.' : 'The page was between two documents.';
    return capture;
  }

  /** @type {(frame: Frame, frames: Frame[], call: object) => Promise<{sent: Sent, facts: DocumentSnapshot} | undefined>} */
  async captureFrame(frame, frames, call) {
    const { world } = frame;
    // A document that is being left holds its answers back.
    if (!world || frame.unreachable || frame.pending?.started) return undefined;
    if (!frame.parsed && !world.ready && !(await world.driver.hasEngine(world))) return undefined;
    /** @type {Sent} */
    const sent = this.sent.get(world) ?? { unread: [], parts: [], numbers: new Map(), named: new Set() };
    const { epoch } = this;
    this.sent.set(world, sent);
    await world.load(SCRIPT);
    await Promise.all(frames.filter(({ id, parentId }) => parentId === frame.id && !sent.named.has(id)).map(({ id }) => {
      sent.named.add(id);
      return world.driver.frameElement(world, id).then((element) => world.call('nameFrame', { frameId: id }, element)).catch(ignore);
    }));
    sent.isReady = true;
    return this.keep(sent, await world.call('capture', { ...call, epoch }));
  }

  /** @type {(sent: Sent, captured: DocumentSnapshot & {first: number, parts: string}) => {sent: Sent, facts: DocumentSnapshot}} */
  keep(sent, { first, parts, ...facts }) {
    sent.unread.push([first, parts]);
    this.chars += parts.length;
    return { sent, facts };
  }

  /** @type {(sent: Sent, number: number) => number} */
  store(sent, number) {
    const known = sent.numbers.get(number);
    if (known !== undefined) return known;
    for (const [first, text] of sent.unread.splice(0)) JSON.parse(text).forEach((/** @type {Part} */ part, /** @type {number} */ i) => (sent.parts[first + i] = part));
    const [tag, attributes, children, ...shown] = sent.parts[number] ?? ['#text', [], []];
    /** @type {Part} */
    const part = [tag, attributes, children.map((child) => (typeof child === 'number' ? this.store(sent, child) : child)), ...shown];
    const key = JSON.stringify(part);
    const stored = this.numbers.get(key) ?? this.parts.push(part) - 1;
    this.numbers.set(key, stored);
    sent.numbers.set(number, stored);
    return stored;
  }

  /**
   * @param {Capture | undefined} capture
   * @param {Set<number>} given The parts that the reader has.
   * @param {Record<number, Part>} parts It gets those that the reader lacks.
   * @returns {Snapshot | undefined}
   */
  read(capture, given, parts) {
    if (!capture?.frames.has(capture.top)) return undefined;
    /** @param {number} number */
    const give = (number) => {
      if (given.has(number)) return;
      given.add(number);
      for (const child of (parts[number] = this.parts[number])[2]) if (typeof child === 'number') give(child);
    };
    const frames = Object.fromEntries(Array.from(capture.frames, ([id, { sent, facts }]) => [id, { ...facts, root: this.store(sent, facts.root) }]));
    for (const { root } of Object.values(frames)) give(root);
    return { top: capture.top, frames, pointer: capture.pointer };
  }
}
