// The tabs that show an allowlisted page, and what the broker is told of them.

import { tellTab } from '../../toolbox/worker/service.js';
import { Bids } from '../../worker/live/bids.js';
import { ignore } from '../../worker/problems.js';
import { announce } from './connection.js';
import { Controller } from './controller.js';
import { LEFT } from './gate.js';
import { injectNow, stopCapture } from './injection.js';
import { allowlist } from './policy.js';

/** @typedef {{id: string, mark: string, nextBid: number}} Identity What a tab keeps for life, whatever becomes of the worker. */

const ALPHABET = 'abcdefghjkmnpqrstuvwxyz23456789';

/** @type {Map<number, Page>} By Chrome's tab id. */
export const pages = new Map();

/** @type {Map<number, Identity>} */
const identities = new Map();

/** @param {number} length */
function randomName(length) {
  return Array.from(crypto.getRandomValues(new Uint8Array(length)), (byte) => ALPHABET[byte % ALPHABET.length]).join('');
}

export async function recallIdentities() {
  for (const [key, identity] of Object.entries(await chrome.storage.session.get(null))) if (Number(key)) identities.set(Number(key), /** @type {Identity} */ (identity));
}

export class Page {
  /** @param {number} tabId */
  constructor(tabId) {
    this.identity = identities.get(tabId) ?? { id: randomName(8), mark: randomName(6), nextBid: 1 };
    identities.set(tabId, this.identity);
    this.tabId = tabId;
    this.id = this.identity.id;
    this.mark = this.identity.mark;
    this.url = '';
    this.title = '';
    this.viewport = { width: 0, height: 0 };
    this.evalMode = 'debugger';
    this.bids = new Bids(/** @type {any} */ (undefined));
    this.bids.next = this.identity.nextBid;
    this.controller = new Controller(this);
    /** @type {Controller | undefined} The controller that is attached to the tab: its own, or that of a flow that moved here. */
    this.holder = undefined;
    /** @type {Promise<unknown>} Its last debugger has been let go. */
    this.released = Promise.resolve();
    /** @type {Promise<unknown>} Its documents have the capture script. */
    this.captured = Promise.resolve();
  }

  describe() {
    const { id, mark, url, title, viewport, evalMode } = this;
    return { id, mark, url, title, viewport, eval_mode: evalMode };
  }

  async save() {
    this.identity.nextBid = Math.max(this.identity.nextBid, this.bids.next);
    if (identities.has(this.tabId)) await chrome.storage.session.set({ [this.tabId]: this.identity });
  }

  /** @param {string} mode */
  setEvalMode(mode) {
    if (mode === this.evalMode) return;
    this.evalMode = mode;
    announce('page_update', this.describe());
  }

  /** @param {string} reason */
  async leave(reason) {
    if (pages.get(this.tabId) !== this) return;
    pages.delete(this.tabId);
    void tellTab(this.tabId, 'refresh');
    const held = Array.from(this.holder?.gates ?? []).find((gate) => gate.page === this);
    const closed = Promise.all([held?.close(reason), this.controller.release(reason), this.save()]);
    announce('page_down', { id: this.id, reason });
    await closed;
  }
}

/**
 * Brings the registry and the badge in line with one tab.
 * @param {chrome.tabs.Tab} tab
 * @param {string} [reason] Why it leaves, if it does and has not moved.
 */
export function noteTab({ id: tabId = -1, url = '', title = '', width = 0, height = 0, discarded }, reason) {
  const known = pages.get(tabId);
  const allowed = allowlist.allows(url);
  // Null, unlike '', lets the OFF of the whole browser show.
  if (allowed || known) chrome.action.setBadgeText({ tabId, text: /** @type {string} */ (allowed ? 'W' : null) }).catch(ignore);
  if (!allowed || discarded) {
    if (known && reason) void stopCapture(tabId);
    void known?.leave(discarded ? 'Chrome put the tab to sleep' : reason ?? LEFT);
    return;
  }
  const page = known ?? new Page(tabId);
  const before = JSON.stringify(page.describe());
  Object.assign(page, { url, title, viewport: { width, height } });
  pages.set(tabId, page);
  if (!known) void page.save();
  if (!known || reason) page.captured = injectNow(tabId);
  if (JSON.stringify(page.describe()) !== before) announce(known ? 'page_update' : 'page_up', page.describe());
}

/** @param {number} tabId */
export async function forgetTab(tabId) {
  identities.delete(tabId);
  await Promise.all([pages.get(tabId)?.leave('the tab was closed'), chrome.storage.session.remove(String(tabId))]);
}

/**
 * Chrome gives a tab a new id when it replaces its content, as it may on waking it.
 * @param {number} tabId
 * @param {number} oldId
 */
export function inheritIdentity(tabId, oldId) {
  const identity = identities.get(oldId);
  void forgetTab(oldId);
  if (!identity) return;
  identities.set(tabId, identity);
  void chrome.storage.session.set({ [tabId]: identity });
}
