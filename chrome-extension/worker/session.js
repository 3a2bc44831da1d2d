// One user's tabs, and what applies to all of them.

import { Activity } from './activity.js';
import { Downloads } from './downloads.js';
import { Environment } from './environment.js';
import { EventWindow } from './event-window.js';
import { Leftovers } from './leftovers.js';
import { ignore } from './problems.js';
import { Requests } from './requests.js';
import { Routes } from './routes.js';
import { Sockets } from './sockets.js';
import { learnFrames, Tab } from './tab.js';

/** @typedef {import('./tab.js').Channel} Channel */

const WORKER_MS = 1000;

/**
 * State that only some sessions need.
 * @typedef {object} AddOn
 * @property {Session} session
 * @property {(channel: Channel) => unknown} [prepare] Sets up a later tab or frame.
 * @property {(channel: Channel, method: string, params: any) => void} [hear] Takes every debugger event.
 * @property {() => unknown} [undo] Lifts what it did, before a reset drops it.
 */

export class Session {
  /** @param {boolean} [borrowed] Its tab is a person's own: nothing is emulated unasked, and only the current site's cookies are reached. */
  constructor(borrowed = false) {
    this.borrowed = borrowed;
    /** @type {Tab[]} */
    this.tabs = [];
    /** @type {Tab | undefined} It stays on the last tab when that ends, to say why. */
    this.current = undefined;
    this.tabsOpened = 0;
    /** @type {Set<string>} The origins of all its documents. */
    this.origins = new Set();
    /** @type {Set<string>} Each way in which they were nested, from the top down, with spaces between. Each has storage of its own. */
    this.nestings = new Set();
    /** @type {Set<string>} Its frames, removed ones too: a download may outlive the frame that began it. */
    this.frameIds = new Set();
    /** @type {Set<Channel>} Its shared and service workers. */
    this.backgroundWorkers = new Set();
    /** @type {import('./job.js').Job | undefined} The command in progress. */
    this.job = undefined;
    this.window = new EventWindow(0);
    this.leftovers = new Leftovers();
    this.testIdAttribute = 'data-testid';
    /** @type {string[]} Lines for the page's console, sent with the next call. */
    this.trace = [];
    this.activity = new Activity(this);
    this.requests = new Requests(this);
    this.downloads = new Downloads(this);
    this.sockets = new Sockets(this);
    this.routes = new Routes(this);
    this.environment = new Environment(this);
    /** @type {Set<() => void>} */
    this.watchers = new Set();
    /** @type {Set<(channel: Channel, method: string, params: any) => void>} */
    this.listeners = new Set();
    /** @type {Map<Function, AddOn>} */
    this.addOns = new Map();
  }

  /** Drops what was known of a flow, once a reset has undone it. */
  forgetFlow() {
    for (const known of [this.addOns, this.origins, this.nestings, this.frameIds]) known.clear();
    this.trace = [];
    this.window = new EventWindow(0);
    this.leftovers = new Leftovers();
    this.activity = new Activity(this);
    this.requests = new Requests(this);
    this.downloads = new Downloads(this);
    this.sockets = new Sockets(this);
  }

  /** Lifts a flow's mocks, emulation and scripts. */
  async undoOverrides() {
    await this.routes.clear();
    await Promise.all([this.sockets.clear(), this.environment.clear()]);
  }

  openWindow() {
    this.window = new EventWindow(this.window.number + 1);
  }

  /**
   * The session's one instance of a class, made on first use and dropped by a reset.
   * @template {AddOn} T
   * @param {new (session: Session) => T} Kind
   * @returns {T}
   */
  addOn(Kind) {
    if (!this.addOns.has(Kind)) this.addOns.set(Kind, new Kind(this));
    return /** @type {T} */ (this.addOns.get(Kind));
  }

  /**
   * @param {string} targetId
   * @param {string} [openerId]
   * @param {boolean} [held]
   */
  async adopt(targetId, openerId, held = false) {
    const first = this.tabsOpened === 0;
    const tab = new Tab(this, targetId, ++this.tabsOpened, this.tabs.find((other) => other.targetId === openerId) ?? this.current);
    tab.blank = first && !this.borrowed;
    tab.held = held;
    if (!first) this.leftovers.note('a second tab');
    await tab.attach();
    const prepared = tab.top.prepare();
    tab.prepared = prepared.catch(ignore);
    if (!tab.blank) tab.top.send('Page.getFrameTree').then(({ frameTree }) => learnFrames(tab, frameTree), ignore);
    // The browser answers this one itself, so by then it has taken all that went before.
    await (first && this.borrowed ? prepared : tab.top.send('Page.getNavigationHistory').catch(ignore));
    if (tab.ended) return;
    this.tabs.push(tab);
    this.current ??= tab;
    this.changed();
  }

  /** @param {string} targetId */
  release(targetId) {
    const tab = this.tabs.find((other) => other.targetId === targetId);
    if (tab) tab.held = false;
    this.changed();
  }

  /** @param {Tab} tab */
  remove(tab) {
    this.tabs = this.tabs.filter((other) => other !== tab);
    // A crash is not a way of closing: the flow must not carry on in another tab.
    if (this.current === tab && tab.ended !== 'the tab crashed') {
      let heir = tab.opener;
      while (heir?.ended) heir = heir.opener;
      this.activate(heir ?? this.tabs.at(-1) ?? tab);
    }
    this.changed();
  }

  /** @param {Tab} tab */
  activate(tab) {
    this.current = tab;
    return tab.top.send('Page.bringToFront').catch(ignore);
  }

  /** @param {Channel} channel */
  prepare(channel) {
    return Promise.all([this.requests, this.routes, this.sockets, this.environment, ...this.addOns.values()].map((part) => part.prepare?.(channel)));
  }

  /**
   * Runs something on every channel. One whose frame or tab goes away meanwhile is no failure.
   * @param {(channel: Channel) => unknown} apply
   * @param {boolean} [workersToo] Their answers are not waited for long: one that is asleep or busy gives none.
   */
  everywhere(apply, workersToo) {
    const workers = workersToo ? this.workers().map((channel) => Promise.resolve(apply(channel))) : [];
    const told = workers.length > 0 && Promise.race([Promise.allSettled(workers), new Promise((resolve) => setTimeout(resolve, WORKER_MS))]);
    const channels = this.tabs.flatMap((tab) => Array.from(tab.channels.values()));
    return Promise.all([told, ...channels.map((channel) => Promise.resolve(apply(channel)).catch((error) => {
      if (channel.isTop && channel.tab === this.current) throw error;
    }))]);
  }

  /** @returns {Channel[]} */
  workers() {
    return [...this.tabs.flatMap((tab) => Array.from(tab.workers.values())), ...this.backgroundWorkers];
  }

  /**
   * @param {string} origin
   * @param {import('./frame.js').Frame} frame
   */
  noteOrigin(origin, frame) {
    frame.origin = origin;
    if (!origin || origin === '://') return;
    this.origins.add(origin);
    /** @type {string[]} */
    const chain = [];
    for (let /** @type {typeof frame | undefined} */ at = frame; at; at = frame.tab.frames.get(at.parentId ?? '')) {
      if (at.origin !== chain[0]) chain.unshift(at.origin);
    }
    if (chain.every((each) => each.startsWith('http'))) this.nestings.add(chain.join(' '));
  }

  /**
   * @param {Channel} channel
   * @param {string} method
   * @param {any} params
   */
  hear(channel, method, params) {
    this.activity.hear(channel, method, params);
    this.requests.hear(channel, method, params);
    this.routes.hear(channel, method, params);
    this.sockets.hear(channel, method, params);
    this.leftovers.hear(channel, method, params);
    for (const addOn of this.addOns.values()) addOn.hear?.(channel, method, params);
    for (const listener of this.listeners) listener(channel, method, params);
    this.changed();
  }

  changed() {
    for (const watcher of this.watchers) watcher();
  }
}
