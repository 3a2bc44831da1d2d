// Runs the commands sent to one page: attaches on the first, and lets go when they stop coming.

import { requireCapabilities } from '../../worker/capabilities.js';
import { runCommand } from '../../worker/commands.js';
import { GRACE_MS, Job, TIMED_OUT } from '../../worker/job.js';
import { Bids } from '../../worker/live/bids.js';
import { Recorder } from '../../worker/live/recorder.js';
import { Failure, ignore } from '../../worker/problems.js';
import { Session } from '../../worker/session.js';
import { FOREIGN_FRAME } from './foreign-frames.js';
import { Gate, LEFT, TAKEN } from './gate.js';
import { PageRecorder } from './page-recorder.js';
import { allowlist, idleMs } from './policy.js';
import { finishNavigation, mayRunAgain } from './recovery.js';
import { TAB_ACTIONS } from './tabs.js';

/** @typedef {import('./pages.js').Page} Page */
/** @typedef {{url: string, data?: unknown, failure?: Problem, warnings?: string[]}} Reply */

/** A flow may be waiting, and mocks end with the debugger. */
const HELD_IDLE_MS = 10 * 60 * 1000;
/** A dialog that opens this soon after a command is taken to be its doing. */
const AFTERMATH_MS = 1000;
const FRAMES_MS = 2000;

export class Controller {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    /** @type {Session | undefined} */
    this.session = undefined;
    /** @type {Set<Gate>} The page's own, and those of the tabs that its flow has moved to. */
    this.gates = new Set();
    /** @type {{tabIds: number[], broken?: string} | undefined} While a flow runs: its tab and those opened from it. */
    this.flow = undefined;
    /** @type {Command | undefined} Each new session is given it again. */
    this.configuration = undefined;
    /** @type {Set<string>} */
    this.warnings = new Set();
    this.signal = new AbortController().signal;
    this.metForeignFrame = false;
    /** The current command has sent input, or run code in the page's own world. */
    this.acted = false;
    /** Chrome has taken the debugger away, and DOM events stand in until the tab is next let go. */
    this.demoted = false;
    this.drivingUntil = 0;
    this.idleTimer = 0;
    /** @type {Promise<unknown>} A cancelled command may still be winding up when the next arrives. */
    this.queue = Promise.resolve();
  }

  get isDriving() {
    return this.flow !== undefined || performance.now() < this.drivingUntil;
  }

  get currentGate() {
    return this.gateOf(this.session?.current);
  }

  /** @param {Tab} [tab] */
  gateOf(tab) {
    return this.gates.values().find((gate) => tab && gate.tab === tab);
  }

  get hasOverrides() {
    if (!this.session) return false;
    const { routes, environment, setup } = this.session;
    return routes.list.length > 0 || Boolean(routes.credentials) || Boolean(setup.scripts) || Object.keys(environment.settings).length > 0;
  }

  /** @param {string} warning */
  warn(warning) {
    this.warnings.add(warning);
  }

  warnOfFallback() {
    const refusal = this.currentGate?.refusal;
    if (refusal) this.warn(`Chrome refused the debugger (${refusal}), so DOM events stand in for real input`);
  }

  /**
   * @param {Command} command
   * @param {AbortSignal} signal
   */
  run(command, signal) {
    const reply = this.queue.then(() => this.runNow(command, signal));
    this.queue = reply.catch(ignore);
    return reply;
  }

  /**
   * @param {Command} command
   * @param {AbortSignal} signal
   */
  async runNow(command, signal) {
    clearTimeout(this.idleTimer);
    Object.assign(this, { signal, metForeignFrame: false, acted: false, drivingUntil: Infinity });
    /** @type {(error: any) => Reply} */
    const failed = (error) => ({ url: '', failure: error.problem ?? { message: error.message } });
    const { demoted } = this;
    const tab = this.session?.current;
    const before = tab?.main.documentId;
    /** @type {Reply} */
    let reply = await this.perform(command).catch(failed);
    if (this.demoted && !demoted) {
      if (command.action === 'nav' && tab?.main.documentId !== before) reply = await this.resumeNavigation(command).catch(failed);
      else if (reply.failure && mayRunAgain(command, this.acted)) reply = await this.perform(command).catch(failed);
    }
    this.drivingUntil = performance.now() + AFTERMATH_MS;
    this.idleTimer = setTimeout(() => this.release('the tab was idle'), this.flow || this.hasOverrides ? Math.max(idleMs, HELD_IDLE_MS) : idleMs);
    const warnings = [...this.warnings, ...(reply.warnings ?? [])];
    this.warnings.clear();
    return { ...reply, warnings };
  }

  /** @param {Command} command */
  async perform(command) {
    const { action } = command;
    const { page } = this;
    if (page.holder && page.holder !== this) throw new Failure(`the flow that runs on page ${page.holder.page.id} is using this tab`);
    if (action === 'watch' || action === 'undo') return this.beginOrEnd(command);
    if (action === 'state_save' || action === 'state_load') throw new Failure('a login cannot be saved from or loaded into your own Chrome');
    if (this.flow?.broken) throw new Failure(this.flow.broken);
    if (action === 'configure') this.configuration = command;

    const session = await this.open(command);
    /** @type {Job<any>} */
    const job = new Job(session, command, this.signal);
    job.requireLive();
    const gate = this.currentGate;
    for (const each of this.gates) each.events.releaseDialog();
    this.warnOfFallback();
    if (action === 'init_script' && !gate?.refusal) await requireParses(job);
    const tabAction = Object.hasOwn(TAB_ACTIONS, action) ? TAB_ACTIONS[action] : undefined;
    const reply = await runCommand(session, tabAction ? { ...command, action: 'flush' } : command, this.signal);
    if (tabAction) return { ...reply, data: await tabAction(job, this), url: session.current?.main.url ?? '' };

    // The browser and the debugger learn of a navigation in either order.
    const now = gate && await chrome.tabs.get(gate.page.tabId).catch(ignore);
    if (now && !allowlist.allows(now.url)) await gate.close(LEFT);
    if (now && gate.closed && !gate.closed.startsWith('the tab was closed')) throw new Failure(gate.closed);
    if (reply.failure?.kind === 'gone' && this.metForeignFrame) reply.failure = { ...reply.failure, message: FOREIGN_FRAME, seen: undefined };
    if (action === 'ping' && reply.data) Object.assign(reply.data, { eval_mode: (gate?.page ?? page).evalMode });
    if (action === 'snapshot') await page.save();
    return reply;
  }

  /** @param {Command} command */
  async resumeNavigation(command) {
    const job = new Job(await this.open(command), command, this.signal);
    requireCapabilities(job);
    this.warnOfFallback();
    const data = await finishNavigation(job, this.page.tabId);
    return { data, url: data.url };
  }

  /**
   * Neither needs the debugger: the page has been watched since it loaded.
   * @param {Command} command
   */
  async beginOrEnd(command) {
    const { session, page } = this;
    if (command.action === 'watch' && !command.args?.flow) return { url: page.url };
    const undone = command.action === 'undo' && session ? await runCommand(session, command, this.signal) : undefined;
    // Letting go lifts everything, gives back the tabs that a flow moved to, and has a refused debugger tried again.
    if (session && (session.tabsOpened > 1 || undone?.failure || this.currentGate?.refusal)) await this.release('');
    this.demoted = false;
    this.flow = command.action === 'watch' ? { tabIds: [page.tabId] } : undefined;
    return { url: page.url, warnings: undone?.warnings };
  }

  /**
   * @param {Command} command
   * @returns {Promise<Session>}
   */
  async open(command) {
    if (this.session) return this.session;
    const session = (this.session = new Session(true));
    this.page.bids.session = session;
    session.addOns.set(Bids, this.page.bids).set(Recorder, new PageRecorder(session, this));
    try {
      await this.adopt(new Job(session, command, this.signal), this.page);
      if (this.configuration && this.configuration !== command) await runCommand(session, { ...this.configuration, trace: undefined }, this.signal);
    } catch (error) {
      await this.release('');
      throw error;
    }
    return session;
  }

  /**
   * Brings a page's tab into the session.
   * @param {Job} job
   * @param {Page} page
   */
  async adopt(job, page) {
    const held = Array.from(this.gates).find((gate) => gate.page === page)?.tab;
    if (held) return held;
    if (page !== this.page) {
      if (page.holder?.flow || page.controller.flow || page.controller.drivingUntil === Infinity) throw new Failure(`page ${page.id} is busy with another run`);
      await page.controller.release('a flow took the tab over');
    }
    await page.released;
    const gate = new Gate(this, job.session, page);
    // A new debugger would not have heard what an expectation may look back on.
    const guarded = await gate.open(this.demoted ? "it was taken away, as it is when another extension's frame appears" : '');
    this.gates.add(gate);
    page.holder = this;
    try {
      if (this.session !== job.session) throw new Failure('the tab was let go');
      if ((await job.race(job.session.adopt(guarded), GRACE_MS * 2)) === TIMED_OUT) throw new Failure('the page is not responding: it may be showing a dialog');
      await job.race(guarded.framesStarted(), FRAMES_MS);
      if (gate.closed || !gate.tab) throw new Failure(gate.closed);
      return gate.tab;
    } catch (error) {
      await gate.close(/** @type {Error} */ (error).message);
      throw new Failure(gate.closed);
    }
  }

  /**
   * Hears from a gate that it has closed.
   * @param {Gate} gate
   * @param {string} reason
   */
  lose(gate, reason) {
    const { page, tab } = gate;
    const wasCurrent = tab !== undefined && tab === this.session?.current;
    this.gates.delete(gate);
    if (page.holder === this) page.holder = undefined;
    // When a popup closes, its opener carries on. Anything else must not let a flow carry on elsewhere, or without its mocks.
    const ends = page === this.page || (wasCurrent && !reason.startsWith('the tab was closed'));
    const demoted = ends && reason === TAKEN && this.session?.tabsOpened === 1 && !this.hasOverrides && !/** @type {Args['configure']} */ (this.configuration?.args ?? {}).faults?.length;
    if (ends) void this.release(demoted ? '' : reason);
    this.demoted ||= demoted;
    tab?.end(reason);
  }

  /**
   * Lets go of every tab.
   * @param {string} reason '' when nothing is lost by it.
   */
  async release(reason) {
    if (!this.session) return;
    if (reason && this.flow) this.flow.broken ??= reason;
    else if (reason && this.hasOverrides) this.warn(`mocks, emulation and init scripts were lifted: ${reason}`);
    this.session = undefined;
    this.demoted = false;
    await Promise.all(Array.from(this.gates, (gate) => gate.close(reason || 'the tab was let go')));
  }
}

/** @param {Job<Args['init_script']>} job */
async function requireParses(job) {
  const error = await job.drive((driver) => driver.syntaxError(job.args.code));
  if (error) throw new Failure(`the code does not parse: ${error}`);
}
