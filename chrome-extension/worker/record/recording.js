// One recording: gives every document the page scripts, and writes what they and the driver tell into a journal.

import { Job } from '../job.js';
import { loadScript, worldOf } from '../page-calls.js';
import { ignore } from '../problems.js';
import { callOnFrameElement } from '../targets.js';
import { Journal } from './journal.js';
import { Navigations } from './navigations.js';

const SCRIPT = 'page/record/listen.js';
const HEARTBEAT_MS = 1000;
const WORLD_MS = 1000;
const DIALOG_CHARS = 100;

/** @type {Record<string, RecordingView['mode']>} */
const MODES = { pause: 'paused', resume: 'recording', assert: 'asserting', stop: 'stopped' };

export class Recording {
  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.journal = new Journal();
    this.navigations = new Navigations(this);
    /** @type {RecordingView['mode']} */
    this.mode = 'recording';
    this.barAtTop = false;
    this.closed = false;
    /** Grows with every change. */
    this.revision = 0;
    /** @type {{yaml: () => string, onClose: () => void} | undefined} Set where the bar is the only way to get the flow. */
    this.keeper = undefined;
    /** @type {Map<Tab, string>} Where the tabs were when the pause began. */
    this.pausedAt = new Map();
    /** @type {WeakMap<Frame, Locator[]>} */
    this.paths = new WeakMap();
    /** @type {Map<Frame, {again: boolean}>} The frames that are being told the view. */
    this.telling = new Map();
    /** @type {Set<Promise<unknown>>} */
    this.unfinished = new Set();
    /** @type {{type: string, message: string, entry?: import('./journal.js').Entry} | undefined} */
    this.dialog = undefined;
    this.heartbeat = 0;
    this.job = new Job(session, { action: 'record', wait_ms: WORLD_MS, max_ms: WORLD_MS }, new AbortController().signal);
  }

  get isOn() {
    return this.mode === 'recording' || this.mode === 'asserting';
  }

  async start() {
    const { session } = this;
    session.activity.attended = true;
    await session.configure({ recording: true });
    if (session.current) this.navigations.openAt(session.current);
    this.heartbeat = setInterval(() => (session.tabs.length ? this.showEverywhere() : this.undo()), HEARTBEAT_MS);
    this.showEverywhere();
  }

  undo() {
    clearInterval(this.heartbeat);
    this.session.activity.attended = false;
    this.closed = true;
    this.mode = 'stopped';
    this.changed();
  }

  /** @type {Listener} */
  events = {
    onMessage: ({ topic, worldId, text }, tab) => {
      const frame = topic === 'record' && tab.frameOfWorld(worldId);
      if (frame) this.take(frame, JSON.parse(text));
    },
    onPopup: () => this.answered(),
    onDialog: ({ type, message }) => {
      this.answered();
      this.dialog = { type, message, entry: this.isOn ? this.journal.last : undefined };
    },
    onDialogClosed: (closed) => this.noteAnswer(closed),
    onFileChooser: ({ frameId, input }, tab) => {
      this.answered();
      this.noteChooser(tab.frames.get(frameId), input);
    },
    onNavigationAsked: ({ frameId, inPlace }, tab) => {
      this.answered();
      if (inPlace && frameId === tab.main.id) this.navigations.of(tab).byPage = true;
    },
    onNavigationStart: (start, tab) => start.frameId === tab.main.id && this.navigations.begin(tab, start),
    onMilestone: ({ frameId, name }, tab) => frameId === tab.main.id && name === 'stopped' && this.navigations.stopped(tab),
    onCommit: ({ frameId }, tab) => frameId === tab.main.id && this.navigations.arrive(tab, true),
    onAddress: ({ frameId }, tab) => frameId === tab.main.id && this.navigations.arrive(tab, false),
  };

  /** @type {Session['hear']} */
  hear(name, event, tab) {
    const listener = /** @type {On<typeof name> | undefined} */ (this.events[name]);
    if (this.closed || !listener) return;
    listener(event, tab);
    this.changed();
  }

  /** @type {On<'onWorld'>} */
  onWorld({ frameId }, tab) {
    if (!this.closed) this.show(tab.frame(frameId));
  }

  /** The page has answered a click, which its own scripts may not live to report. */
  answered() {
    if (this.journal.last) this.journal.last.idle = false;
  }

  /**
   * @param {Frame} frame
   * @param {RecordingMessage} message
   */
  take(frame, { id, step, onlyFocuses, idle, leavesField, answered, control, traverses }) {
    if (control) this.control(control, frame.tab);
    if (traverses) this.navigations.of(frame.tab).byPage = true;
    if (id && answered) this.journal.keep(id);
    if (!id || answered || this.journal.rewrite(id, step) || !step || !this.isOn) return;
    const entry = this.add(frame.tab, { id, step, onlyFocuses, idle, leavesField });
    if (frame === frame.tab.main) return;
    // The step may remove its own frame, and then the way found earlier must do.
    entry.frames = this.paths.get(frame) ?? null;
    this.track(this.findPath(frame).then((path) => (entry.frames = path), ignore));
  }

  /**
   * @param {Tab} tab
   * @param {import('./journal.js').Entry} entry
   */
  add(tab, entry) {
    this.navigations.enter(tab);
    return this.journal.add({ startedAt: this.navigations.of(tab).url, ...entry });
  }

  /**
   * @param {string} button
   * @param {Tab} tab
   */
  control(button, tab) {
    const before = this.mode;
    if (button === 'move') this.barAtTop = !this.barAtTop;
    if (button === 'close') {
      this.undo();
      this.keeper?.onClose();
    }
    if (before !== 'stopped') this.mode = MODES[button] ?? before;
    if (button === 'pause') this.pausedAt = new Map(this.session.tabs.map((each) => [each, each.main.url]));
    if (before === 'paused' && this.isOn && this.pausedAt.get(tab) !== tab.main.url) this.navigations.openAt(tab);
  }

  /** @param {Events['onDialogClosed']} closed */
  noteAnswer({ accepted, text }) {
    const { type, message = '', entry } = this.dialog ?? {};
    this.dialog = undefined;
    if (!entry?.step.do || (type === 'beforeunload' && accepted)) return;
    /** @type {unknown} */
    let answer = accepted ? 'accept' : 'dismiss';
    if (type === 'prompt' && accepted) answer = /passw|密码/i.test(message) ? { password: true } : { text };
    // A step has one answer, and an alert needs none.
    if (type === 'alert') answer = entry.dialog?.answer;
    entry.dialog = { answer, message: Array.from(message.trim().split('\n')[0]).slice(0, DIALOG_CHARS).join('') };
  }

  /**
   * @param {Frame | undefined} frame
   * @param {ElementRef | undefined} input
   */
  noteChooser(frame, input) {
    const { last } = this.journal;
    if (!this.isOn || !input || !frame?.world) return;
    if (last?.step.do === 'click' || last?.step.do === 'press') last.opensChooser = true;
    this.track(frame.world.call('watchChooser', {}, input).catch(ignore));
  }

  /**
   * @param {Frame} frame
   * @returns {Promise<Locator[]>}
   */
  async findPath(frame) {
    if (frame === frame.tab.main) return [];
    const { parent } = frame;
    if (!parent?.world) throw new Error('the frame was removed from the page');
    const own = await callOnFrameElement(parent.world, frame, 'locatorOfElement');
    if (!own) throw new Error('the frame was removed from the page');
    const path = [...(await this.findPath(parent)), own];
    this.paths.set(frame, path);
    return path;
  }

  /** @param {Promise<unknown>} work It never fails, and may change the journal. */
  track(work) {
    this.unfinished.add(work);
    void work.then(() => {
      this.unfinished.delete(work);
      this.revision++;
      this.session.changed();
    });
  }

  changed() {
    this.revision++;
    this.session.changed();
    this.showEverywhere();
  }

  showEverywhere() {
    for (const tab of this.session.tabs) for (const frame of tab.frames.values()) this.show(frame);
  }

  /**
   * Tells a frame the view, one call at a time: a page with an open dialog answers none.
   * @param {Frame} frame
   */
  show(frame) {
    const running = this.telling.get(frame);
    if (running) {
      running.again = true;
      return;
    }
    const state = { again: true };
    this.telling.set(frame, state);
    void (async () => {
      while (state.again) {
        state.again = false;
        // The document may be on its way out, or not allowed; the heartbeat tries again.
        await this.tell(frame).catch(ignore);
      }
      this.telling.delete(frame);
      this.session.changed();
    })();
  }

  /** @param {Frame} frame */
  async tell(frame) {
    const isTop = frame === frame.tab.main;
    if (frame.tab.blank || !frame.pageWorld) return;
    const world = frame.world?.scripts.has(SCRIPT) ? frame.world : await worldOf(this.job, frame, WORLD_MS);
    await loadScript(this.job, world, SCRIPT);
    const view = this.closed ? undefined : {
      mode: this.mode, steps: isTop ? this.journal.flow().steps.length : 0, atTop: this.barAtTop, yaml: isTop ? this.keeper?.yaml() : undefined,
    };
    await world.call('showRecording', { view });
    if (!this.paths.has(frame)) await this.findPath(frame);
  }

  /**
   * Waits until every document listens, and has said all that it has to.
   * @param {Job} job
   * @param {number} ms
   */
  async catchUp(job, ms) {
    this.showEverywhere();
    await job.until(() => !this.telling.size && !this.unfinished.size, ms);
  }
}
