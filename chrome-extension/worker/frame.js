// What is known of one frame: its document, its worlds and any navigation on its way.

/** A JavaScript context. */
export class World {
  /**
   * @param {import('./tab.js').Channel} channel
   * @param {{id: number, uniqueId: string}} context
   */
  constructor(channel, { id, uniqueId }) {
    this.channel = channel;
    this.id = id;
    this.uniqueId = uniqueId;
    this.alive = true;
    /** @type {Set<() => void>} Calls in flight, to be failed when the context goes. */
    this.calls = new Set();
    /** The page scripts are known to have run in it. */
    this.ready = false;
    /** The last thing that the page scripts sent through their binding. */
    this.notice = '';
    /** @type {Promise<unknown> | undefined} Set where the page scripts had to be injected. */
    this.injected = undefined;
    /** @type {Map<string, Promise<unknown>>} The further page scripts that it has been given. */
    this.scripts = new Map();
  }

  end() {
    this.alive = false;
    for (const fail of this.calls) fail();
  }
}

export class Frame {
  /**
   * @param {import('./tab.js').Tab} tab
   * @param {string} id
   */
  constructor(tab, id) {
    this.tab = tab;
    this.id = id;
    /** @type {string | undefined} */
    this.parentId = undefined;
    this.url = 'about:blank';
    this.origin = '';
    /** The document is the browser's error page for `url`. */
    this.unreachable = false;
    /** @type {string[]} The loaders of its latest documents. */
    this.loaders = [];
    this.parsed = true;
    this.loaded = true;
    this.idle = false;
    /** It stopped loading with no load event heard. */
    this.mayHaveStopped = false;
    /** @type {{loaderId?: string, status: number, mocked: boolean} | undefined} How its latest document was answered, until that has been judged. */
    this.answer = undefined;
    /** @type {{url: string, started: boolean, loaderId?: string} | undefined} A page may ask for a navigation that never starts. */
    this.pending = undefined;
    /** @type {World | undefined} The page's own world. */
    this.pageWorld = undefined;
    /** @type {World | undefined} Where flowrun.js is. */
    this.world = undefined;
    /** @type {World | undefined} An isolated world that flowrun.js may be injected into. */
    this.spareWorld = undefined;
  }

  /** @param {{url: string, urlFragment?: string, unreachableUrl?: string, loaderId: string, parentId?: string}} document */
  commit({ url, urlFragment, unreachableUrl, loaderId, parentId }) {
    this.url = unreachableUrl ?? (url || 'about:blank') + (urlFragment ?? '');
    this.unreachable = unreachableUrl !== undefined;
    this.loaders = [...this.loaders.slice(-7), loaderId];
    this.parentId = parentId ?? this.parentId;
    this.parsed = this.loaded = this.idle = this.mayHaveStopped = false;
    this.pending = undefined;
  }

  /** @param {(world: World) => boolean} hasEnded */
  dropWorlds(hasEnded) {
    for (const key of /** @type {const} */ (['pageWorld', 'world', 'spareWorld'])) {
      const world = this[key];
      if (!world || !hasEnded(world)) continue;
      world.end();
      this[key] = undefined;
    }
  }
}
