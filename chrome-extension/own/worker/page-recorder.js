// Keeps a tab's journal from what own/page/capture.js has gathered, which needs no debugger and outlives the worker.

import { Journal } from '../../worker/live/journal.js';
import { Failure, ignore } from '../../worker/problems.js';
import { allowedDocuments } from './injection.js';
import { allowlist } from './policy.js';

/**
 * @typedef {object} Copy How far a page's captures have been read.
 * @property {string} top The id of its top document.
 * @property {Journal} journal
 * @property {Map<string, number>} revisions By document.
 * @property {Map<string, ApiCall>} open The calls that may yet change.
 */

/** @type {WeakMap<import('./pages.js').Page, Copy>} */
const copies = new WeakMap();

export class PageRecorder {
  /**
   * @param {Session} session
   * @param {import('./controller.js').Controller} controller
   */
  constructor(session, controller) {
    this.session = session;
    this.controller = controller;
  }

  async start() {}

  /** Bodies come with their calls. */
  async loadBodies() {}

  /** @param {Tab} tab */
  async read(tab) {
    const page = this.pageOf(tab);
    await page.captured;
    const documents = await allowedDocuments(page.tabId);
    let copy = copies.get(page);
    if (!copy || copy.top !== documents[0]) copies.set(page, (copy = { top: documents[0], journal: new Journal(tab.main.url, copy?.journal), revisions: new Map(), open: new Map() }));
    const { journal, revisions, open } = copy;
    const fresh = await Promise.all(documents.map(async (documentId) => {
      const { revision, records, late } = (await callCapture(page.tabId, documentId, 'since', revisions.get(documentId) ?? 0)) ?? {};
      if (!Array.isArray(records)) return [];
      if (late && documentId === documents[0]) this.session.activity.warn('capture began after this page had loaded; reload it to see everything');
      revisions.set(documentId, Number(revision));
      // A page may change its address without loading, to one that no regex allows.
      return records.filter((record) => record?.page === 'about:srcdoc' || allowlist.allows(record?.page)).map((record) => ({ ...record, key: `${documentId} ${record.key}` }));
    }));
    for (const record of fresh.flat().sort((a, b) => a.ts - b.ts)) {
      if (record.kind) journal.log(logEntryOf(record));
      else if (open.has(record.key)) Object.assign(open.get(record.key) ?? {}, apiCallOf(record));
      else if (/^https?:/.test(record.url)) open.set(record.key, journal.call(apiCallOf(record)));
    }
    const kept = new Set(/** @type {ApiCall[]} */ (journal.calls));
    for (const [key, call] of open) if (!kept.has(call)) open.delete(key);
    return journal;
  }

  /**
   * @param {Tab} tab
   * @param {'logs' | 'calls'} part
   */
  async clear(tab, part) {
    const page = this.pageOf(tab);
    const copy = copies.get(page);
    if (!copy) return;
    copy.journal.clear(part);
    await Promise.all(Array.from(copy.revisions, ([documentId, revision]) => callCapture(page.tabId, documentId, 'clear', part, revision)));
  }

  /** @param {Tab} tab */
  pageOf(tab) {
    const gate = this.controller.gateOf(tab);
    if (!gate) throw new Failure(tab.ended);
    return gate.page;
  }
}

/**
 * @param {number} tabId
 * @param {string} documentId
 * @param {string} method
 * @param {...(string | number)} values
 * @returns {Promise<any>} It comes from the page's own world, so it may be anything.
 */
async function callCapture(tabId, documentId, method, ...values) {
  const results = await chrome.scripting.executeScript({
    target: { tabId, documentIds: [documentId] },
    world: 'MAIN',
    injectImmediately: true,
    func: (/** @type {string} */ name, /** @type {unknown[]} */ given) => Reflect.get(window, Symbol.for('flowctl.capture'))?.[name](...given),
    args: [method, values],
  }).catch(ignore);
  return results?.[0]?.result;
}

/** @param {unknown} value */
function text(value) {
  return typeof value === 'string' ? value : undefined;
}

/** @param {unknown} value */
function number(value) {
  return typeof value === 'number' ? Math.round(value) : undefined;
}

/**
 * @param {any} record
 * @returns {LogEntry}
 */
function logEntryOf({ ts, kind, level, text: words, at, stack }) {
  return { ts: number(ts) ?? 0, kind, level, text: text(words) ?? '', at: text(at), stack: Array.isArray(stack) && stack.length ? stack.map((line) => text(line) ?? '') : undefined };
}

/**
 * @param {any} record
 * @returns {ApiCall}
 */
function apiCallOf(record) {
  /** @param {object | undefined} given */
  const headers = (given) => Object.fromEntries(Object.entries(given ?? {}).map(([name, value]) => [name, text(value) ?? '']));
  const [type = '', method = '', url = '', error, requestBody, requestNote, responseBody, responseNote] = [
    record.type, record.method, record.url, record.error, record.requestBody, record.requestNote, record.responseBody, record.responseNote,
  ].map(text);
  return {
    ts: number(record.ts) ?? 0, type, method, url: /^https?:/.test(url) ? url : '', status: number(record.status), ms: number(record.ms), error,
    requestHeaders: headers(record.requestHeaders), requestBody, requestNote,
    responseHeaders: headers(record.responseHeaders), responseBody, responseNote,
  };
}
