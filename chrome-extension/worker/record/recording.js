// One recording: gives every document the page scripts, and writes what they and the debugger tell into a journal.

import * as host from '../host.js';
import { Job } from '../job.js';
import { evaluate, loadScripts, worldOf } from '../page-calls.js';
import { ignore } from '../problems.js';
import { SPARE_WORLD_NAME } from '../tab.js';
import { callOnNode } from '../targets.js';
import { Journal } from './journal.js';
import { Travels } from './travels.js';

/** @typedef {import('../frame.js').Frame} Frame */
/** @typedef {import('../tab.js').Channel} Channel */
/** @typedef {import('../tab.js').Tab} Tab */

const BINDING = 'flowctlRecord';
const SCRIPTS = ['steps', 'locators', 'resting', 'presses', 'idle-clicks', 'scrolls', 'hovers', 'entries', 'assertions', 'bar', 'listen']
  .map((name) => `page/record/${name}.js`);
const HEARTBEAT_MS = 1000;
const WORLD_MS = 1000;
const DIALOG_CHARS = 100;
/** Signs that the page has answered a click, which its own scripts may not live to report. */
const ANSWERS = /^Page\.(windowOpen|frameRequestedNavigation|javascriptDialogOpening|fileChooserOpened)$/;

/** @type {Record<string, RecordingView['mode']>} */
const MODES = { pause: 'paused', resume: 'recording', assert: 'asserting', stop: 'stopped' };

export class Recording {
  /** @param {import('../session.js').Session} session */
  constructor(session) {
    this.session = session;
    this.journal = new Journal();
    this.travels = new Travels(this);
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
    await session.everywhere((channel) => this.prepare(channel));
    if (session.current) this.travels.openAt(session.current);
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

  /** @param {Channel} channel */
  prepare(channel) {
    return Promise.all([
      ...[host.WORLD_NAME, SPARE_WORLD_NAME].map((executionContextName) => channel.send('Runtime.addBinding', { name: BINDING, executionContextName })),
      channel.send('Page.enable', { enableFileChooserOpenedEvent: true }),
    ]);
  }

  /**
   * @param {Channel} channel
   * @param {string} method
   * @param {any} params
   */
  hear(channel, method, params) {
    if (this.closed) return;
    const { tab } = channel;
    if (ANSWERS.test(method) && this.journal.last) this.journal.last.idle = false;
    if (method === 'Runtime.bindingCalled' && params.name === BINDING) {
      const world = tab.isolatedWorld(channel, params.executionContextId);
      const frame = world && tab.frames.values().find((each) => each.world === world);
      if (frame) this.take(frame, JSON.parse(params.payload));
    } else if (method === 'Runtime.executionContextCreated') {
      const frame = tab.frames.get(params.context.auxData?.frameId);
      if (frame) this.show(frame);
      return;
    } else if (method === 'Page.javascriptDialogOpening') {
      this.dialog = { ...params, entry: this.isOn ? this.journal.last : undefined };
    } else if (method === 'Page.javascriptDialogClosed') {
      this.noteAnswer(params);
    } else if (method === 'Page.fileChooserOpened') {
      this.noteChooser(tab.frames.get(params.frameId), params.backendNodeId);
    } else if (method.startsWith('Page.')) {
      this.travels.hear(tab, method, params);
    } else {
      return;
    }
    this.changed();
  }

  /**
   * @param {Frame} frame
   * @param {RecordingMessage} message
   */
  take(frame, { id, step, onlyFocuses, idle, leavesField, answered, control, traverses }) {
    if (control) this.control(control, frame.tab);
    if (traverses) this.travels.of(frame.tab).byPage = true;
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
    this.travels.enter(tab);
    return this.journal.add({ startedAt: this.travels.of(tab).url, ...entry });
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
    if (before === 'paused' && this.isOn && this.pausedAt.get(tab) !== tab.main.url) this.travels.openAt(tab);
  }

  /** @param {{result: boolean, userInput: string}} closed */
  noteAnswer({ result, userInput }) {
    const { type, message = '', entry } = this.dialog ?? {};
    this.dialog = undefined;
    if (!entry?.step.do || (type === 'beforeunload' && result)) return;
    /** @type {unknown} */
    let answer = result ? 'accept' : 'dismiss';
    if (type === 'prompt' && result) answer = /passw|密码/i.test(message) ? { password: true } : { text: userInput };
    // A step has one answer, and an alert needs none.
    if (type === 'alert') answer = entry.dialog?.answer;
    entry.dialog = { answer, message: Array.from(message.trim().split('\n')[0]).slice(0, DIALOG_CHARS).join('') };
  }

  /**
   * @param {Frame | undefined} frame
   * @param {number | undefined} backendNodeId
   */
  noteChooser(frame, backendNodeId) {
    const { last } = this.journal;
    if (!this.isOn || !backendNodeId || !frame?.world) return;
    if (last?.step.do === 'click' || last?.step.do === 'press') last.opensChooser = true;
    this.track(callOnNode(frame.world, backendNodeId, 'function () { watchChooser(this); }').catch(ignore));
  }

  /**
   * @param {Frame} frame
   * @returns {Promise<Locator[]>}
   */
  async findPath(frame) {
    if (frame === frame.tab.main) return [];
    const parent = frame.tab.frames.get(frame.parentId ?? '');
    if (!parent?.world) throw new Error('the frame was removed from the page');
    const { backendNodeId } = await parent.world.channel.send('DOM.getFrameOwner', { frameId: frame.id });
    const own = await callOnNode(parent.world, backendNodeId, 'function () { beginLook(); return this.isConnected && uniqueLocator(this); }');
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
    const world = frame.world?.scripts.has(SCRIPTS[0]) ? frame.world : await worldOf(this.job, frame, WORLD_MS);
    await loadScripts(this.job, world, SCRIPTS);
    const view = this.closed ? undefined : {
      mode: this.mode, steps: isTop ? this.journal.flow().steps.length : 0, atTop: this.barAtTop, yaml: isTop ? this.keeper?.yaml() : undefined,
    };
    await evaluate(world, `showRecording(${JSON.stringify({ view, testIdAttribute: this.session.testIdAttribute })})`);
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
