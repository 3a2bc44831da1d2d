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
import { Tab } from './tab.js';

/** @typedef {Listener & {session: Session, hear?: Session['hear'], undo?: () => unknown}} AddOn State that only some sessions need. `hear` takes every event. `undo` lifts what it did, before a reset drops it. */

/** An extension cannot take its debugger off a worker that has ended, so they add up over resets. */
const KEPT_WORKERS = 50;

export class Session {
  /** @param {boolean} [borrowed] Its tab is a person's own: nothing is emulated unasked, and only the current site's cookies are reached. */
  constructor(borrowed = false) {
    this.borrowed = borrowed;
    /** @type {Tab[]} */
    this.tabs = [];
    /** @type {Tab | undefined} It stays on the last tab when that ends, to say why. */
    this.current = undefined;
    this.tabsOpened = 0;
    /** @type {Set<Tab>} Those that are counted as opened, but are not yet among the tabs. */
    this.joining = new Set();
    /** @type {Set<string>} The origins of all its documents. */
    this.origins = new Set();
    /** @type {Set<string>} Each way in which they were nested, from the top down, with spaces between. Each has storage of its own. */
    this.nestings = new Set();
    /** @type {Set<string>} Its frames, removed ones too: a download may outlive the frame that began it. */
    this.frameIds = new Set();
    /** @type {Set<Driver>} Its shared and service workers that are running. */
    this.backgroundWorkers = new Set();
    this.workersAdopted = 0;
    /** @type {Job | undefined} The command in progress. */
    this.job = undefined;
    this.window = new EventWindow(0);
    this.leftovers = new Leftovers(borrowed ? "a person's own tab" : '');
    this.testIdAttribute = 'data-testid';
    /** @type {string[]} Lines for the page's console, sent with the next call. */
    this.trace = [];
    /** @type {import('./trace/tracer.js').Tracer | undefined} Set in a traced run. */
    this.tracer = undefined;
    this.activity = new Activity(this);
    this.requests = new Requests(this);
    this.downloads = new Downloads(this);
    this.sockets = new Sockets(this);
    this.routes = new Routes(this);
    this.environment = new Environment(this);
    /** @type {Set<() => void>} */
    this.watchers = new Set();
    /** @type {Setup} A tab that may be reset is always listened to, since the reset must know of every request. */
    this.setup = { ...this.environment.effective(), network: borrowed ? undefined : 'events' };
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
    await Promise.all([this.ensure('mockScript', undefined), this.environment.clear()]);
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

  /** @param {string} [id] */
  tabOf(id) {
    return this.tabs.find(({ driver }) => driver.id === id);
  }

  /**
   * @param {Driver} driver
   * @param {string} [openerId]
   * @param {boolean} [paused]
   */
  async adopt(driver, openerId, paused = false) {
    const first = this.tabsOpened === 0;
    const tab = new Tab(this, driver, ++this.tabsOpened, this.tabOf(openerId) ?? this.current);
    tab.blank = first && !this.borrowed;
    tab.paused = paused;
    if (!first) this.leftovers.note('a second tab');
    this.joining.add(tab);
    await driver.attach(tab).catch((error) => {
      tab.end('the tab was closed');
      throw error;
    });
    const prepared = driver.start(!tab.blank);
    tab.prepared = prepared.catch(ignore);
    // Once the browser has answered, it has taken all that went before.
    await (first && this.borrowed ? prepared : driver.history().catch(ignore));
    if (tab.ended) return;
    this.joining.delete(tab);
    this.tabs.push(tab);
    this.current ??= tab;
    this.changed();
  }

  /**
   * @param {Driver} driver That of a shared or service worker which is waiting to start.
   * @param {boolean} shared It may end with its last page.
   */
  async adoptWorker(driver, shared) {
    if (!shared) this.leftovers.note('a service worker');
    if (++this.workersAdopted > KEPT_WORKERS) this.leftovers.note('too many workers');
    const { current, setup } = this;
    if (!current) return;
    await driver.attach({
      setup,
      hear: (name, event) => {
        if (name === 'onWorkerRestart') this.backgroundWorkers.add(driver);
        if (name === 'onWorkerEnd' || name === 'onClosed') this.backgroundWorkers.delete(driver);
        if (name === 'onClosed') driver.stop();
        // What it does counts for whichever tab the flow is in.
        this.hear(name, event, this.current ?? current);
      },
    });
    this.backgroundWorkers.add(driver);
    await driver.start(false);
  }

  /** @param {string} id */
  resumed(id) {
    const tab = this.tabOf(id);
    if (tab) tab.paused = false;
    this.changed();
  }

  /** @param {Tab} tab */
  remove(tab) {
    this.joining.delete(tab);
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
    return tab.driver.bringToFront().catch(ignore);
  }

  get drivers() {
    return [...this.tabs.map(({ driver }) => driver), ...this.backgroundWorkers];
  }

  /** @param {Setup} changes A tab that goes away meanwhile is no failure, unless it is the current one. */
  configure(changes) {
    Object.assign(this.setup, changes);
    const keys = /** @type {(keyof Setup)[]} */ (Object.keys(changes));
    return Promise.all(this.drivers.map((driver) => driver.apply(keys).catch((error) => {
      if (driver === this.current?.driver) throw error;
    })));
  }

  /** @type {<K extends keyof Setup>(key: K, value: Setup[K]) => Promise<unknown>} Sends nothing if it is so already. */
  async ensure(key, value) {
    return this.setup[key] !== value && this.configure({ [key]: value });
  }

  /** The own world of every page that is shown. */
  pageWorlds() {
    return this.tabs.flatMap((tab) => (tab.blank ? [] : Array.from(tab.frames.values()).flatMap(({ pageWorld }) => pageWorld ?? [])));
  }

  /**
   * @param {string} origin
   * @param {Frame} frame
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

  /** @type {<N extends keyof Events>(name: N, event: Heard<N>, tab: Tab) => void} */
  hear(name, event, tab) {
    /** @type {Listener[]} */
    const listeners = [this.activity, this.requests, this.routes, this.routes.handlers, this.sockets, this.environment, this.leftovers, ...this.addOns.values()];
    for (const listener of listeners) /** @type {On<typeof name> | undefined} */ (listener[name])?.call(listener, event, tab);
    for (const addOn of this.addOns.values()) addOn.hear?.(name, event, tab);
    this.changed();
  }

  changed() {
    for (const watcher of this.watchers) watcher();
  }
}
