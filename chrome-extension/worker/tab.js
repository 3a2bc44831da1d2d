// One tab: its frames, and the events that keep them current.

import { Frame, World } from './frame.js';
import { Keyboard, Mouse } from './input.js';

const UNHEARD = 'the browser took the debugger away for a moment, as it does for an address of another app, so requests made just then were neither seen nor mocked';
const WORLD_SLOTS = /** @type {const} */ ({ page: 'pageWorld', own: 'world', spare: 'spareWorld' });

/** @implements {DriverClient} */
export class Tab {
  /**
   * @param {Session} session
   * @param {Driver} driver
   * @param {number} id The `tabId` that flows see.
   * @param {Tab} [opener]
   */
  constructor(session, driver, id, opener) {
    this.session = session;
    this.driver = driver;
    this.setup = session.setup;
    this.id = id;
    this.opener = opener;
    /** Why the tab can no longer be used, or ''. */
    this.ended = '';
    /** Nothing has been opened in it yet. */
    this.blank = false;
    /** @type {Promise<unknown> | undefined} Ends once its renderer reports what it loads. */
    this.prepared = undefined;
    this.interruptions = 0;
    /** Its first script may be paused, and a paused page answers calls halfway through a script and drops input. */
    this.paused = false;
    /** Its last call went unanswered. */
    this.frozen = false;
    /** Counts the navigations of its frames, within a document too, and the refusals to leave one. */
    this.moves = 0;
    /** Counts the navigations of its top frame that have started, whatever came of them. */
    this.starts = 0;
    /** Counts the leave-page prompts that were dismissed. */
    this.refusals = 0;
    /** @type {Map<string, Frame>} */
    this.frames = new Map();
    this.main = this.frame(driver.id);
    this.keyboard = new Keyboard();
    this.mouse = new Mouse(this.keyboard);
    /** @type {Events['onFileChooser'] | undefined} The latest. */
    this.chooser = undefined;
    /** @type {unknown} What a native drag that has been intercepted carries. */
    this.dragged = undefined;
  }

  /** @param {string} reason */
  end(reason) {
    this.ended ||= reason;
    this.driver.stop();
    for (const frame of this.frames.values()) frame.dropWorlds(() => true);
    this.session.remove(this);
  }

  /** Gives a load up. That is not the page stopping itself. */
  stopLoading() {
    this.main.loaded = true;
    return this.driver.stopLoading();
  }

  /** @param {string} id */
  frame(id) {
    let frame = this.frames.get(id);
    if (!frame) this.frames.set(id, (frame = new Frame(this, id)));
    this.session.frameIds.add(id);
    return frame;
  }

  /** @param {string} [worldId] That of flowrun.js in it. */
  frameOfWorld(worldId) {
    return this.frames.values().find(({ world }) => world && world.id === worldId);
  }

  /** @type {DriverClient['hear']} */
  hear(name, event) {
    /** @type {On<typeof name> | undefined} */ (TAB_EVENTS[name])?.(event, this);
    this.session.hear(name, event, this);
  }
}

/** @type {Listener} */
const TAB_EVENTS = {
  onClosed: ({ cause }, tab) => tab.end(cause === 'crashed' ? 'the tab crashed' : 'the tab was closed'),
  onInterrupted: (_, tab) => tab.interruptions++,
  onResumed(_, { frames, session }) {
    for (const frame of frames.values()) frame.pending = undefined;
    session.leftovers.note('a moment with no debugger');
    if (session.requests.enabled) session.activity.warn(UNHEARD);
  },

  onWorld({ frameId, id, kind, origin, source }, tab) {
    const frame = tab.frame(frameId);
    // A driver that comes back tells of them again.
    if ([frame.pageWorld, frame.world].some((world) => world?.id === id)) return;
    if (kind !== 'spare') frame[WORLD_SLOTS[kind]]?.end();
    frame[WORLD_SLOTS[kind]] = new World(frame, id, source);
    if (kind === 'page') tab.session.noteOrigin(origin, frame);
  },
  onWorldsGone({ ids }, tab) {
    for (const frame of tab.frames.values()) frame.dropWorlds(({ id }) => ids.includes(id));
  },
  onMessage({ topic, worldId, text }, tab) {
    const world = topic === 'notice' && tab.frameOfWorld(worldId)?.world;
    if (!world) return;
    if (text === 'acting') tab.session.job?.beginInput();
    else if (text.startsWith('download ')) tab.session.downloads.asked(text.slice('download '.length));
    else world.notice = text;
  },

  onFrame({ frameId, parentId }, tab) {
    const frame = tab.frame(frameId);
    frame.parentId = parentId ?? frame.parentId;
  },
  onFrameGone: ({ frameId }, tab) => removeFrame(tab, frameId),
  onNavigationAsked({ frameId, url, inPlace }, tab) {
    if (!inPlace || url.startsWith('javascript:')) return;
    const frame = tab.frame(frameId);
    // The page and the browser tell of it separately, and the browser may be heard first.
    if (frame.pending?.unasked && frame.pending.url === url) frame.pending.unasked = false;
    else frame.pending = { url, started: false };
  },
  onNavigationStart({ frameId, url, documentId, sameDocument }, tab) {
    if (frameId === tab.main.id) tab.starts++;
    if (sameDocument) return;
    const frame = tab.frame(frameId);
    frame.pending = { url, started: true, documentId, unasked: frame.pending?.started !== false };
  },
  onCommit(commit, tab) {
    const frame = tab.frame(commit.frameId);
    for (const child of tab.frames.values()) if (child.parentId === frame.id) removeFrame(tab, child.id);
    frame.commit(commit);
    if (commit.restored) frame.parsed = frame.loaded = true;
    if (frame.url !== 'about:blank') tab.blank = false;
    tab.moves++;
  },
  onFound(commit, tab) {
    const frame = tab.frame(commit.frameId);
    if (frame.documents.includes(commit.documentId)) return;
    const { pending } = frame;
    frame.commit(commit);
    frame.parsed = frame.loaded = true;
    if (frame.url === 'about:blank') frame.pending = pending;
  },
  onAddress({ frameId, url }, tab) {
    const frame = tab.frame(frameId);
    frame.url = url;
    if (frame.pending?.url === url) frame.pending = undefined;
    tab.moves++;
  },
  onMilestone({ frameId, name, documentId }, tab) {
    const frame = tab.frames.get(frameId);
    if (!frame) return;
    if (name === 'parsed') frame.parsed = true;
    if (name === 'loaded') Object.assign(frame, { loaded: true, mayHaveStopped: false });
    if (name === 'idle' && documentId === frame.documentId) frame.idle = true;
    if (name !== 'stopped') return;
    frame.mayHaveStopped ||= !frame.loaded;
    frame.parsed = frame.loaded = true;
    if (frame.pending?.started) frame.pending = undefined;
  },
  // It came to nothing, as a download does, while the frame goes on loading other things.
  onRequestEnd({ id, canceled }, tab) {
    const frame = canceled && tab.frames.values().find(({ pending }) => pending?.documentId === id);
    if (frame) frame.pending = undefined;
  },

  onPopup(_, { session }) {
    session.window.tabsAnnounced = Math.max(session.window.tabsAnnounced, session.tabsOpened) + 1;
  },
  onFileChooser: (chooser, tab) => (tab.chooser = chooser),
  onDrag: ({ data }, tab) => (tab.dragged = data),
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
