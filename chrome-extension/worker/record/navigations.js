// Navigations and moves between tabs, as steps or as what a step is expected to lead to.

import { ignore } from '../problems.js';
import { isSamePlace, looksGenerated, placeOf } from './addresses.js';

/**
 * @typedef {object} TabHistory
 * @property {string} url
 * @property {boolean} [byPage] The page asked for the navigation that is under way.
 * @property {Events['onNavigationStart']} [start] It has the address from before any redirect.
 * @property {Pick<TabHistory, 'byPage' | 'start'>} [dropped] What seemed to have come to nothing.
 * @property {number} index Its place in the history.
 * @property {Set<number>} visited The history entries that a replay will have too.
 */

const HISTORY_TRIES = 25;
const HISTORY_PAUSE_MS = 20;

export class Navigations {
  /** @param {import('./recording.js').Recording} recording */
  constructor(recording) {
    this.recording = recording;
    /** @type {Map<Tab, TabHistory>} Closed tabs too. */
    this.tabs = new Map();
    /** @type {Tab | undefined} The one that a replay would be in. */
    this.current = undefined;
  }

  /** @param {Tab} tab */
  of(tab) {
    const known = this.tabs.get(tab) ?? { url: 'about:blank', index: 0, visited: new Set() };
    this.tabs.set(tab, known);
    return known;
  }

  /**
   * Records that a tab is where it is, at the start or after a pause.
   * @param {Tab} tab
   */
  openAt(tab) {
    this.current ??= tab;
    const { url } = tab.main;
    this.of(tab).url = url;
    if (url === 'about:blank') return;
    this.recording.add(tab, { step: { do: 'nav', url } });
    this.readHistory(tab);
  }

  /**
   * Records a move to another tab, if this is one.
   * @param {Tab} tab
   */
  enter(tab) {
    if (tab === this.current) return;
    this.current = tab;
    const { path } = placeOf(tab.main.url);
    const shared = this.tabs.entries().some(([other, { url }]) => other !== tab && url.includes(path));
    const index = tab.session.tabs.indexOf(tab);
    const byAddress = index !== 0 && path.startsWith('/') && !shared && !looksGenerated(path) && !tab.main.url.includes('#');
    this.recording.journal.add({ step: { do: 'tab_activate', ...(byAddress ? { url_contains: path } : { index }) } });
  }

  /**
   * @param {Tab} tab
   * @param {Events['onNavigationStart']} start
   */
  begin(tab, start) {
    const where = this.of(tab);
    // An address that is typed while a link's page is on its way is the user's own.
    if (where.start && where.start.url !== start.url && tab.main.pending?.unasked) where.byPage = undefined;
    where.start = start;
  }

  /** @param {Tab} tab Its navigation came to nothing, as a download does. */
  stopped(tab) {
    const where = this.of(tab);
    if (!where.start) return;
    where.dropped = { byPage: where.byPage, start: where.start };
    where.byPage = where.start = undefined;
  }

  /**
   * @param {Tab} tab
   * @param {boolean} newDocument
   */
  arrive(tab, newDocument) {
    const where = this.of(tab);
    const from = where.url;
    // The last page may report that it has stopped loading after the next navigation has begun.
    const { byPage, start } = (newDocument && !where.start && where.dropped) || where;
    const { url } = tab.main;
    // A page may rewrite its address while another navigation is on its way.
    const mine = newDocument || start?.sameDocument;
    where.url = url;
    if (mine || !tab.main.pending) where.byPage = where.start = where.dropped = undefined;
    const { recording } = this;
    const opening = from === 'about:blank';
    if (!recording.isOn || url === 'about:blank' || (opening && recording.journal.last)) {
      this.readHistory(tab, undefined, recording.isOn);
    } else if (opening || (mine && start && !byPage)) {
      const step = start?.cause === 'reload' ? { do: 'reload' } : { do: 'nav', url: start?.url || url };
      const entry = recording.add(tab, { step });
      this.readHistory(tab, start?.cause === 'history' ? entry : undefined);
    } else {
      if (tab === this.current) this.expect(tab, from, url);
      this.readHistory(tab);
    }
  }

  /**
   * @param {Tab} tab
   * @param {string} from
   * @param {string} url
   */
  expect(tab, from, url) {
    const { last } = this.recording.journal;
    if (last) last.idle = false;
    // A page may add or drop a query once it has arrived.
    if (isSamePlace(from, url) && !last?.arrivedAt) return;
    // An assertion was about the page before.
    if (last?.step.do || last?.arrivedAt) Object.assign(last, { startedAt: last.startedAt ?? from, arrivedAt: url });
    else this.recording.add(tab, { step: {}, startedAt: from, arrivedAt: url });
  }

  /**
   * @param {Tab} tab
   * @param {import('./journal.js').Entry} [traversal] A nav, which becomes back or forward if a replay can take that way.
   * @param {boolean} [replayed]
   */
  readHistory(tab, traversal, replayed = true) {
    const where = this.of(tab);
    this.recording.track(this.history(tab).then(({ index, entries }) => {
      const { id } = entries[index];
      if (traversal && where.visited.has(id) && Math.abs(index - where.index) === 1) traversal.step = { do: index < where.index ? 'back' : 'forward' };
      else if (traversal || !replayed) where.visited.clear();
      where.index = index;
      where.visited.add(id);
    }, ignore));
  }

  /**
   * The page tells of its new document before the browser has entered it in the history.
   * @param {Tab} tab
   */
  async history(tab) {
    const { url } = tab.main;
    for (let tries = 0; tries < HISTORY_TRIES && !tab.ended; tries++) {
      const history = await tab.driver.history().catch(ignore);
      if (history?.entries[history.index]?.url === url) return history;
      await this.recording.job.pause(HISTORY_PAUSE_MS);
    }
    throw new Error('the tab has moved on');
  }
}
