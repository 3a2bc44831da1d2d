// What is known of one frame: its document, its worlds and any navigation on its way.

import { documentGone, Failure } from './problems.js';

/** A JavaScript context. */
export class World {
  /**
   * @param {Frame} frame
   * @param {string} id
   * @param {Source} source
   */
  constructor(frame, id, source) {
    this.frame = frame;
    this.driver = frame.tab.driver;
    this.id = id;
    this.source = source;
    this.alive = true;
    /** @type {Set<() => void>} Calls in flight, to be failed when the context goes. */
    this.calls = new Set();
    /** The page scripts are known to have run in it. */
    this.ready = false;
    /** The last thing that the page scripts told the worker. */
    this.notice = '';
    /** @type {Promise<unknown> | undefined} Set where the page scripts had to be injected. */
    this.injected = undefined;
    /** @type {Map<string, Promise<unknown>>} The page scripts that it has been given. */
    this.scripts = new Map();
  }

  /** @type {<T>(call: () => Promise<T>) => Promise<T>} It fails with an obstacle when the world ends first. */
  whileAlive(call) {
    return new Promise((resolve, reject) => {
      if (!this.alive) throw documentGone();
      const fail = () => reject(documentGone());
      this.calls.add(fail);
      void call().then(resolve, reject).finally(() => this.calls.delete(fail));
    });
  }

  /** @param {string} file */
  load(file) {
    const loading = this.scripts.get(file) ?? this.driver.load(this, file);
    this.scripts.set(file, loading);
    return loading;
  }

  /** @type {(operation: string, call?: object, element?: ElementRef) => Promise<any>} An operation that waits for nothing, with no deadline. */
  async call(operation, call, element) {
    const { value, problem } = await this.driver.call(this, operation, { testIdAttribute: this.frame.tab.session.testIdAttribute, ...call }, element);
    if (problem) throw new Failure(problem);
    return value;
  }

  end() {
    this.alive = false;
    for (const fail of this.calls) fail();
  }
}

export class Frame {
  /**
   * @param {Tab} tab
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
    /** @type {string[]} The ids of its latest documents. */
    this.documents = [];
    this.parsed = true;
    this.loaded = true;
    this.idle = false;
    /** It stopped loading with no load event heard. */
    this.mayHaveStopped = false;
    /** @type {{documentId?: string, status: number, mocked: boolean} | undefined} How its latest document was answered, until that has been judged. */
    this.answer = undefined;
    /** @type {{url: string, started: boolean, documentId?: string, unasked?: boolean} | undefined} A page may ask for a navigation that never starts. */
    this.pending = undefined;
    /** @type {World | undefined} The page's own world. */
    this.pageWorld = undefined;
    /** @type {World | undefined} Where flowrun.js is. */
    this.world = undefined;
    /** @type {World | undefined} An isolated world that flowrun.js may be injected into. */
    this.spareWorld = undefined;
  }

  get documentId() {
    return this.documents.at(-1);
  }

  get parent() {
    return this.tab.frames.get(this.parentId ?? '');
  }

  /** @param {Commit} commit */
  commit({ url, unreachable = false, documentId, parentId = this.parentId }) {
    Object.assign(this, { url, unreachable, parentId, documents: [...this.documents.slice(-7), documentId] });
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
