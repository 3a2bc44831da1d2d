// What a traced run keeps of each step. All stays here until the runner asks.

import { redaction } from '../../page/live/redact.js';
import { keep } from '../bounded.js';
import { TIMED_OUT } from '../job.js';
import { ignore } from '../problems.js';
import { Listening, redacted } from './happenings.js';
import { Resources } from './resources.js';
import { Snapshots } from './snapshots.js';

/** @typedef {import('./snapshots.js').Capture} Capture */
/** @typedef {import('./happenings.js').Happenings & {before?: Capture, after?: Capture, dropped?: boolean, saved?: Record<string, string>}} Mark The end of a step. */
/** @typedef {{parts: Set<number>, resources: number, leftOut: number}} Reader What it has been given. */

const KEPT_READERS = 10;
const QUALITY = 50;
const LAST_READS_MS = 2000;
/** Beyond this, the oldest steps lose theirs. */
const KEPT_EVENTS = 2000;

/** @returns {Reader} */
const newReader = () => ({ parts: new Set(), resources: 0, leftOut: 0 });

export class Tracer {
  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    /** @type {Mark[]} */
    this.marks = [];
    this.snapshots = new Snapshots();
    this.resources = new Resources();
    this.listening = new Listening((loaded) => this.resources.add(loaded, this.marks.length));
    /** @type {Capture | undefined} The page as the action under way found it. */
    this.before = undefined;
    /** @type {Point | undefined} Where its input last pointed. */
    this.pointer = undefined;
    /** @type {Map<string, Reader>} Those who follow the test as it runs. */
    this.readers = new Map();
    this.keptEvents = 0;
    this.oldestWithEvents = 0;
  }

  start() {
    this.session.tracer = this;
    return this.session.requests.enable();
  }

  undo() {
    this.session.tracer = undefined;
  }

  /** @type {Session['hear']} */
  hear(name, event, tab) {
    /** @type {On<typeof name> | undefined} */ (/** @type {Listener} */ (this.listening)[name])?.call(this.listening, event, tab);
  }

  /** @param {Job} job */
  async noteBefore(job) {
    this.before = await this.snapshots.capture(job, { moment: 'before' });
  }

  /** @type {(job: Job, world: World, operation: string, call: Record<string, any>) => {call: object, take: (captured: any) => void} | undefined} The call that readies the target can bring the snapshot along. */
  riderFor(job, world, operation, call) {
    const readiesTarget = operation === 'aim' || operation === 'prepareTyping' || (operation === 'focus' && call.guarded);
    const { snapshots } = this;
    const sent = readiesTarget && job.command.begins && !job.isTraced && world.frame.tab.frames.size === 1 && snapshots.sent.get(world);
    if (!sent || !sent.isReady) return undefined;
    return {
      call: { epoch: snapshots.epoch, moment: 'before', hasTarget: true },
      take: (captured) => {
        const frames = new Map([[world.frame.id, snapshots.keep(sent, captured)]]);
        if (this.session.job !== job) return;
        job.isTraced = true;
        this.before = { top: world.frame.id, frames };
      },
    };
  }

  /** @param {Input[]} inputs */
  notePointer(inputs) {
    const points = inputs.flatMap((input) => ('x' in input ? { x: input.x, y: input.y } : []));
    if (this.before) this.before.pointer ??= points[0];
    this.pointer = points.at(-1) ?? this.pointer;
  }

  /** @param {Job<'trace_mark'>} job */
  async mark(job) {
    const { secret, requests = [], saved } = job.args;
    const { before, pointer } = this;
    this.before = this.pointer = undefined;
    if (this.snapshots.makeRoom()) for (const old of this.marks) Object.assign(old, { before: undefined, after: undefined, dropped: true });
    const after = await this.snapshots.capture(job, { moment: 'after', secret });
    if (after && after.top === before?.top && after.frames.get(after.top)?.sent === before.frames.get(before.top)?.sent) after.pointer = pointer;
    const mark = Object.assign(this.listening.take(), { before, after, saved });
    mark.requests.push(...requests);
    this.marks.push(mark);
    for (this.keptEvents += countOf(mark); this.keptEvents > KEPT_EVENTS;) {
      const old = this.marks[this.oldestWithEvents++];
      this.keptEvents -= countOf(old);
      Object.assign(old, { omitted: old.omitted + countOf(old), console: [], requests: [], messages: [] });
    }
    return this.marks.length - 1;
  }

  /** @param {Job<'trace_take'>} job */
  async take(job) {
    const { marks: numbers = [], reader: name, now, final_picture: wantsPicture } = job.args;
    const reader = this.readers.get(name ?? '') ?? newReader();
    // One that is forgotten is given everything again.
    if (name) keep(this.readers, name, reader, KEPT_READERS);
    const marks = numbers.map((number) => this.marks[number]);
    if (now) marks.push({ console: [], requests: [], messages: [], omitted: 0, after: await this.snapshots.capture(job, { moment: 'now' }) });
    await job.race(Promise.all([...this.listening.reading, ...this.resources.list.slice(reader.resources).map(({ body }) => body)]), LAST_READS_MS);
    const taken = [];
    for (const [i, mark] of marks.entries()) taken.push(await this.read(mark, reader, i < marks.length - 1 ? numbers[i] : Infinity));
    return { marks: taken, picture: wantsPicture ? await this.draw(job) : undefined };
  }

  /** @type {(mark: Mark, reader: Reader, step: number) => Promise<object>} It brings the resources that had loaded by the end of that step. */
  async read(mark, reader, step) {
    const { snapshots, resources: { list, leftOut } } = this;
    /** @type {Record<number, Part>} */
    const parts = {};
    const [before, after] = [mark.before, mark.after].map((capture) => snapshots.read(capture, reader.parts, parts));
    const resources = [];
    for (; list[reader.resources]?.step <= step; reader.resources++) {
      const { urls, type, body } = list[reader.resources];
      const read = await Promise.race([body, undefined]);
      if (read) resources.push({ urls, type, ...read });
    }
    const tooLarge = leftOut.slice(reader.leftOut).filter((each) => each <= step).length;
    reader.leftOut += tooLarge;
    const notes = [
      mark.dropped && 'Its snapshots were dropped to make room for later ones.', mark.after?.note ?? mark.before?.note,
      tooLarge > 0 && `Images, fonts or style sheets that were too large to keep: ${tooLarge}.`,
    ];
    /** @type {StepSnapshots} */
    const dom = { store: snapshots.id, testid: this.session.testIdAttribute, parts, before, after, note: notes.filter(Boolean).join(' ') || undefined };
    const saved = Object.fromEntries(Object.entries(mark.saved ?? {}).map(([name, text]) => [name, redaction.body(text)]));
    return { ...redacted(mark), saved, snapshots: before || after || dom.note ? dom : undefined, loaded: resources };
  }

  /** @param {Job} job */
  async draw(job) {
    const tab = this.session.current;
    if (!tab || tab.ended || tab.blank || tab.frozen || tab.main.pending) return undefined;
    const shot = await job.race(tab.driver.picture({ format: 'jpeg', quality: QUALITY }).catch(ignore), LAST_READS_MS);
    return shot === TIMED_OUT ? undefined : shot;
  }
}

/** @param {Mark} mark */
const countOf = ({ console, requests, messages }) => console.length + requests.length + messages.length;
