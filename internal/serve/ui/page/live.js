// The page of a paused test, as it is now.

import { h } from '../../../results/view/js/dom.js';
import { storeAt } from '../../../results/view/js/snapshot/store.js';
import { SnapshotViewer } from '../../../results/view/js/snapshot/viewer.js';
import { call, sleep } from './server.js';

const LOOK_MS = 300;
/** Each look builds on those before it, until it begins afresh. */
const CHAINED_LOOKS = 100;

export class LivePage {
  /** @param {() => UIPause | null} pause */
  constructor(pause) {
    this.pause = pause;
    this.viewer = new SnapshotViewer(h('span.badge.paused', {}, 'Live'));
    this.viewer.element.setAttribute('aria-label', 'Live page');
    this.reader = '';
    /** @type {ViewStep[]} */
    this.looks = [];
    this.shown = '';
    this.isFollowing = false;
  }

  /** It goes on for as long as it is in the document. */
  async follow() {
    // A frame that leaves its document loses its content.
    this.shown = '';
    if (this.isFollowing) return;
    this.isFollowing = true;
    for (; this.viewer.element.isConnected; await sleep(LOOK_MS)) {
      const pause = this.pause();
      // A look that fails may have been given parts.
      if (pause && !document.hidden) await this.look(pause).catch(() => (this.looks = []));
    }
    this.isFollowing = false;
  }

  /** @param {UIPause} pause */
  async look(pause) {
    if (!this.looks.length || this.looks.length > CHAINED_LOOKS) Object.assign(this, { looks: [], reader: crypto.randomUUID() });
    const look = await call('look', { pause: pause.id, text: this.reader });
    if (look.snapshots) this.looks.push(look);
    const store = look.snapshots && await storeAt(this.looks, this.looks.length - 1);
    const shown = JSON.stringify(store ? [store.store, store.after, store.note, store.resources.size] : 'nothing');
    if (shown === this.shown) return;
    this.shown = shown;
    if (store?.after) await this.viewer.show(store, store.after);
    else this.viewer.showInstead(h('p.empty', {}, store?.note ?? 'No page is open yet.'));
  }
}
