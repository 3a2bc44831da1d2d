// A session's user context: its tabs, and which of them an event belongs to.

import { ignore } from '../../problems.js';
import { CONSOLE_EVENTS } from './console.js';
import { DownloadList } from './downloads.js';
import { bidiDriver } from './driver.js';
import { Network } from './network.js';
import { PAGE_EVENTS } from './page-events.js';
import { Target } from './target.js';

const HEARD_MS = 2000;
const EARLY_EVENTS = 1000;

export class UserContext {
  /**
   * @param {import('./firefox.js').Firefox} firefox
   * @param {string} id
   * @param {Session} session
   * @param {import('./settings.js').Settings} settings
   */
  constructor(firefox, id, session, settings) {
    this.firefox = firefox;
    this.connection = firefox.connection;
    this.id = id;
    this.session = session;
    this.settings = settings;
    /** @type {Map<string, Target>} By the id of each of its frames. */
    this.targets = new Map();
    /** @type {[string, any][]} The events of frames that the browser has not yet told of. */
    this.early = [];
    /** @type {Target | undefined} The tab that has focus. */
    this.front = undefined;
    /** @type {Map<string, Promise<unknown>>} */
    this.adoptions = new Map();
    this.opening = 0;
    this.network = new Network(this);
    this.downloads = new DownloadList(session);
  }

  /** The tab that answers for what belongs to none. */
  get current() {
    return this.targets.get(this.session.current?.main.id ?? '');
  }

  async openTab() {
    this.opening++;
    const { context } = await this.connection.send('browsingContext.create', { type: 'tab', userContext: this.id, background: true }).finally(() => this.opening--);
    await this.adoptions.get(context);
    return /** @type {string} */ (context);
  }

  /** @returns {Promise<Cookie[]>} */
  async cookies() {
    return this.current ? this.connection.inWindow('cookies', this.current.id) : [];
  }

  /** A page that is stuck is found out by the command that follows. */
  awaitRequestsHeard() {
    const worlds = this.session.tabs.flatMap(({ frames, frozen }) => (frozen ? [] : Array.from(frames.values()).flatMap(({ world }) => world ?? [])));
    return Promise.race([Promise.allSettled(worlds.map((world) => world.call('awaitRequestsHeard'))), new Promise((resolve) => setTimeout(resolve, HEARD_MS))]);
  }

  /** @type {(method: string, params: any) => void} */
  hear(method, params) {
    const frameId = params.source ? params.source.context : params.context;
    const target = frameId ? this.targets.get(frameId) : undefined;
    if (method === 'browsingContext.downloadWillBegin') target?.retractNavigation(frameId, params.url);
    if (method === 'browsingContext.contextCreated') this.meet(params);
    else if (method.startsWith('browsingContext.download')) this.downloads.hear(method, params);
    else if (method === 'window.tabOpening') this.announceTab();
    else if (frameId && !target && !this.network.knows(params)) this.early = [...this.early.slice(-EARLY_EVENTS), [method, params]];
    else if (method.startsWith('network.')) this.network.hear(method, params, target);
    else if (target ?? this.current) (PAGE_EVENTS[method] ?? CONSOLE_EVENTS[method])?.(params, /** @type {Target} */ (target ?? this.current));
  }

  announceTab() {
    if (!this.opening) this.current?.emit('onPopup', {});
  }

  /** @param {{context: string, parent: string | null, userContext: string, originalOpener: string | null}} created */
  meet({ context: frameId, parent, userContext, originalOpener }) {
    if (userContext !== this.id || this.targets.has(frameId)) return;
    const target = parent ? this.targets.get(parent) : new Target(this, frameId);
    if (!target) return;
    this.targets.set(frameId, target);
    if (parent) target.emit('onFrame', { frameId, parentId: parent });
    else this.adoptions.set(frameId, this.session.adopt(bidiDriver(target), this.targets.get(originalOpener ?? '')?.id).catch(ignore));
    for (const event of this.early.splice(0)) this.hear(...event);
  }
}
