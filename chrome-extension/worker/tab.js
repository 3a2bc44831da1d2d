// One tab: its debugger channels, its frames, and the events that keep them current.

import { WholeLines } from './console.js';
import { Frame, World } from './frame.js';
import * as host from './host.js';
import { Keyboard, Mouse } from './input.js';
import { ignore } from './problems.js';

export const BINDING = 'flowctlNotify';
export const SPARE_WORLD_NAME = 'flowctl-spare';

const AUTO_ATTACH = { autoAttach: true, waitForDebuggerOnStart: true, flatten: true, filter: [{ type: 'iframe' }, { type: 'worker' }] };
const UNHEARD = 'the browser took the debugger away for a moment, as it does for an address of another app, so requests made just then were neither seen nor mocked';

/** @type {Map<string, Pick<Tab, 'hear' | 'detached'>>} The tabs and background workers that the debugger is attached to. */
export const targets = new Map();

host.listen(
  ({ targetId, sessionId }, method, params) => targets.get(targetId)?.hear(sessionId, method, params),
  (targetId) => targets.get(targetId)?.detached(),
);

/** The connection to a tab, to one of its frames that runs in another process, or to a worker. */
export class Channel {
  /**
   * @param {Tab} tab
   * @param {import('./host.js').Address} address
   * @param {boolean} [isWorker] Only its requests, console lines and errors are heard.
   */
  constructor(tab, address, isWorker = false) {
    this.tab = tab;
    this.address = address;
    this.isWorker = isWorker;
    this.isTop = !isWorker && address.sessionId === undefined;
    /** A worker's script, once the worker is listened to. */
    this.workerUrl = '';
    this.closed = false;
    this.intercepts = false;
    /** @type {Map<string, Promise<string | undefined>>} The ids of its scripts for new documents, by purpose. */
    this.scripts = new Map();
  }

  /**
   * @param {string} method
   * @param {Record<string, unknown>} [params]
   */
  send(method, params) {
    const { reattaching } = this.tab;
    return reattaching && this.isTop ? reattaching.then(() => host.send(this.address, method, params)) : host.send(this.address, method, params);
  }

  /** Sends everything at once: a target that waits to start answers only afterwards. */
  prepare() {
    return Promise.all([
      this.send('Page.enable'),
      this.send('Runtime.addBinding', { name: BINDING, executionContextName: host.WORLD_NAME }),
      this.send('Runtime.addBinding', { name: BINDING, executionContextName: SPARE_WORLD_NAME }),
      this.send('Runtime.enable'),
      this.send('Log.enable'),
      this.send('Target.setAutoAttach', AUTO_ATTACH),
      this.send('Emulation.setFocusEmulationEnabled', { enabled: true }),
      ...host.pageScriptCommands().map(([method, params]) => this.send(method, params)),
      this.tab.session.prepare(this),
    ]);
  }

  /** A worker that waits to start may never answer, so nothing is awaited. */
  prepareWorker() {
    const { requests, routes, sockets, environment, addOns } = this.tab.session;
    const sent = [this.send('Runtime.enable'), ...[requests, routes, sockets, environment, addOns.get(WholeLines)].map((part) => part?.prepare?.(this))];
    if (this.address.sessionId) sent.push(this.send('Target.setAutoAttach', AUTO_ATTACH));
    void Promise.allSettled(sent);
  }

  resume() {
    return this.send('Runtime.runIfWaitingForDebugger').catch(ignore);
  }
}

export class Tab {
  /**
   * @param {import('./session.js').Session} session
   * @param {string} targetId
   * @param {number} id The `tabId` that flows see.
   * @param {Tab} [opener]
   */
  constructor(session, targetId, id, opener) {
    this.session = session;
    this.targetId = targetId;
    this.id = id;
    this.opener = opener;
    /** Why the tab can no longer be used, or ''. */
    this.ended = '';
    /** Nothing has been opened in it yet. */
    this.blank = false;
    /** @type {Promise<unknown> | undefined} Ends once its renderer reports what it loads. */
    this.prepared = undefined;
    /** @type {Promise<unknown> | undefined} Set while the debugger is on its way back. */
    this.reattaching = undefined;
    this.detachments = 0;
    /** Its first script may be paused, and a paused page answers calls halfway through a script and drops input. */
    this.held = false;
    /** Its last call went unanswered. */
    this.frozen = false;
    /** Counts the navigations of its frames, within a document too, and the refusals to leave one. */
    this.moves = 0;
    /** Counts the navigations of its top frame that have started, whatever came of them. */
    this.starts = 0;
    /** Counts the leave-page prompts that were dismissed. */
    this.refusals = 0;
    this.top = new Channel(this, { targetId });
    /** @type {Map<string | undefined, Channel>} */
    this.channels = new Map([[undefined, this.top]]);
    /** @type {Map<string | undefined, Channel>} Its web workers. */
    this.workers = new Map();
    /** @type {Map<string, Frame>} */
    this.frames = new Map();
    this.main = this.frame(targetId);
    this.keyboard = new Keyboard(this);
    this.mouse = new Mouse(this);
    /** @type {{channel: Channel, frameId: string, backendNodeId: number, mode: string} | undefined} */
    this.chooser = undefined;
  }

  async attach() {
    targets.set(this.targetId, this);
    await host.attach(this.targetId).catch((error) => {
      this.end('the tab was closed');
      throw error;
    });
  }

  /** The browser takes an extension's debugger away from a tab that closes, but also from one that sets out for an address such as tel:. */
  detached() {
    this.detachments++;
    this.reattaching ??= this.reattach().finally(() => {
      this.reattaching = undefined;
    });
    this.session.changed();
  }

  async reattach() {
    if (!(await host.reattach(this.targetId))) {
      this.end('the tab was closed');
      return;
    }
    for (const sessionId of [...this.channels.keys(), ...this.workers.keys()]) if (sessionId) this.hear(undefined, 'Target.detachedFromTarget', { sessionId });
    for (const frame of this.frames.values()) frame.pending = undefined;
    this.top.scripts.clear();
    this.top.intercepts = false;
    this.session.leftovers.note('a moment with no debugger');
    if (this.session.requests.enabled) this.session.activity.warn(UNHEARD);
    this.reattaching = undefined;
    this.top.prepare().catch(ignore);
    this.top.send('Page.getFrameTree').then(({ frameTree }) => learnFrames(this, frameTree), ignore);
  }

  /** @param {string} reason */
  end(reason) {
    this.ended ||= reason;
    if (targets.get(this.targetId) === this) targets.delete(this.targetId);
    this.dropWorlds(() => true);
    this.session.remove(this);
  }

  /** Gives a load up. That is not the page stopping itself. */
  stopLoading() {
    this.main.loaded = true;
    return this.top.send('Page.stopLoading');
  }

  /** @param {string} id */
  frame(id) {
    let frame = this.frames.get(id);
    if (!frame) this.frames.set(id, (frame = new Frame(this, id)));
    this.session.frameIds.add(id);
    return frame;
  }

  /** @param {(world: World) => boolean} hasEnded */
  dropWorlds(hasEnded) {
    for (const frame of this.frames.values()) frame.dropWorlds(hasEnded);
  }

  /**
   * @param {Channel} channel
   * @param {number} contextId
   * @returns {World | undefined} Undefined for the page's own world.
   */
  isolatedWorld(channel, contextId) {
    return Array.from(this.frames.values(), (frame) => frame.world).find((world) => world?.channel === channel && world.id === contextId);
  }

  /**
   * @param {string | undefined} sessionId
   * @param {string} method
   * @param {any} params
   */
  hear(sessionId, method, params) {
    const worker = this.workers.get(sessionId);
    const channel = worker ?? this.channels.get(sessionId);
    if (!channel) return;
    if (!worker || method.startsWith('Target.')) TAB_EVENTS[method]?.(this, params, channel);
    this.session.hear(channel, method, params);
  }
}

/** @type {Record<string, (tab: Tab, params: any, channel: Channel) => void>} */
const TAB_EVENTS = {
  'Target.attachedToTarget'(tab, { sessionId, targetInfo }) {
    const channel = new Channel(tab, { targetId: tab.targetId, sessionId }, targetInfo.type === 'worker');
    if (channel.isWorker) {
      tab.workers.set(sessionId, channel);
      channel.workerUrl = targetInfo.url;
      channel.prepareWorker();
      void channel.resume();
      return;
    }
    tab.channels.set(sessionId, channel);
    const frame = tab.frame(targetInfo.targetId);
    frame.parentId ??= targetInfo.parentFrameId;
    channel.prepare().catch(ignore);
    void channel.resume();
    // The frame may have committed before its new channel was listening.
    channel.send('Page.getFrameTree').then(({ frameTree }) => learnFrames(tab, frameTree), ignore);
  },
  'Target.detachedFromTarget'(tab, { sessionId }) {
    const channel = tab.channels.get(sessionId) ?? tab.workers.get(sessionId);
    if (channel) channel.closed = true;
    tab.channels.delete(sessionId);
    tab.workers.delete(sessionId);
    tab.dropWorlds((world) => world.channel === channel);
  },
  'Inspector.targetCrashed'(tab, _, channel) {
    if (channel.isTop) tab.end('the tab crashed');
  },

  'Runtime.executionContextCreated'(tab, { context }, channel) {
    const { frameId, isDefault } = context.auxData ?? {};
    if (!frameId) return;
    const frame = tab.frame(frameId);
    // A debugger that comes back is told of them again.
    if ([frame.pageWorld, frame.world].some((world) => world?.uniqueId === context.uniqueId)) return;
    if (isDefault) {
      frame.pageWorld?.end();
      frame.pageWorld = new World(channel, context);
      tab.session.noteOrigin(context.origin, frame);
    } else if (host.isOwnWorld(context)) {
      frame.world?.end();
      frame.world = new World(channel, context);
    } else if (context.name === SPARE_WORLD_NAME) {
      frame.spareWorld = new World(channel, context);
    }
  },
  'Runtime.executionContextDestroyed': (tab, { executionContextUniqueId }) => tab.dropWorlds((world) => world.uniqueId === executionContextUniqueId),
  'Runtime.executionContextsCleared': (tab, _, channel) => tab.dropWorlds((world) => world.channel === channel),
  'Runtime.bindingCalled'(tab, { name, payload, executionContextId }, channel) {
    const world = tab.isolatedWorld(channel, executionContextId);
    if (!world || name !== BINDING) return;
    if (payload === 'acting') tab.session.job?.beginInput();
    else if (payload.startsWith('download ')) tab.session.downloads.asked(payload.slice('download '.length));
    else world.notice = payload;
  },

  'Page.frameAttached'(tab, { frameId, parentFrameId }) {
    tab.frame(frameId).parentId = parentFrameId;
  },
  'Page.frameDetached'(tab, { frameId, reason }) {
    if (reason !== 'swap') removeFrame(tab, frameId);
  },
  'Page.frameRequestedNavigation'(tab, { frameId, url, disposition }) {
    if (disposition === 'currentTab' && !url.startsWith('javascript:')) tab.frame(frameId).pending = { url, started: false };
  },
  'Page.frameStartedNavigating'(tab, { frameId, url, loaderId, navigationType }) {
    if (frameId === tab.main.id) tab.starts++;
    if (!/samedocument/i.test(navigationType)) tab.frame(frameId).pending = { url, started: true, loaderId };
  },
  'Page.frameNavigated'(tab, { frame: document, type }) {
    const frame = tab.frame(document.id);
    for (const child of tab.frames.values()) if (child.parentId === frame.id) removeFrame(tab, child.id);
    frame.commit(document);
    if (type === 'BackForwardCacheRestore') frame.parsed = frame.loaded = true;
    if (frame.url !== 'about:blank') tab.blank = false;
    tab.moves++;
  },
  'Page.navigatedWithinDocument'(tab, { frameId, url }) {
    const frame = tab.frame(frameId);
    frame.url = url;
    if (frame.pending?.url === url) frame.pending = undefined;
    tab.moves++;
  },
  'Page.domContentEventFired'(tab, _, channel) {
    if (channel.isTop) tab.main.parsed = true;
  },
  'Page.loadEventFired'(tab, _, channel) {
    if (channel.isTop) Object.assign(tab.main, { loaded: true, mayHaveStopped: false });
  },
  'Page.lifecycleEvent'(tab, { frameId, loaderId, name }) {
    const frame = tab.frame(frameId);
    if (name === 'networkIdle' && loaderId === frame.loaders.at(-1)) frame.idle = true;
  },
  'Page.frameStoppedLoading'(tab, { frameId }) {
    const frame = tab.frames.get(frameId);
    if (!frame) return;
    frame.mayHaveStopped ||= !frame.loaded;
    frame.parsed = frame.loaded = true;
    if (frame.pending?.started) frame.pending = undefined;
  },
  // It came to nothing, as a download does, while the frame goes on loading other things.
  'Network.loadingFailed'(tab, { requestId, canceled }) {
    const frame = canceled && tab.frames.values().find(({ pending }) => pending?.loaderId === requestId);
    if (frame) frame.pending = undefined;
  },
  'Page.windowOpen'({ session }) {
    session.window.tabsAnnounced = Math.max(session.window.tabsAnnounced, session.tabsOpened) + 1;
  },
  'Page.fileChooserOpened'(tab, params, channel) {
    tab.chooser = { ...params, channel };
  },
};

/**
 * @param {Tab} tab
 * @param {string} id
 */
function removeFrame(tab, id) {
  const frame = tab.frames.get(id);
  if (!frame || frame === tab.main) return;
  frame.dropWorlds(() => true);
  frame.pending = undefined;
  tab.frames.delete(id);
  for (const child of tab.frames.values()) if (child.parentId === id) removeFrame(tab, child.id);
}

/**
 * Catches up with documents that were there before the debugger.
 * @param {Tab} tab
 * @param {{frame: any, childFrames?: any[]}} tree
 */
export function learnFrames(tab, { frame: document, childFrames = [] }) {
  const frame = tab.frame(document.id);
  if (document.url && document.url !== ':' && !frame.loaders.includes(document.loaderId)) {
    const { pending } = frame;
    frame.commit(document);
    frame.parsed = frame.loaded = true;
    if (frame.url === 'about:blank') frame.pending = pending;
  }
  for (const child of childFrames) learnFrames(tab, child);
  tab.session.changed();
}
