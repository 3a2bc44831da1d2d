// What has been logged and requested in a tab since its page loaded.

import { remember } from '../bounded.js';

/** @typedef {LogEntry & {seq: number}} Logged */

const KEPT_LOGS = 1000;
const KEPT_CALLS = 300;

export class Journal {
  /**
   * @param {string} url
   * @param {{url: string, cursor: number, logs: Logged[], earlier: Logged[]}} [previous] The journal of the tab's page before.
   */
  constructor(url, previous) {
    this.url = url;
    /** Names the document, so that a reader can tell that its cursor belongs to an earlier one. */
    this.doc = Math.random().toString(36).slice(2, 10);
    this.cursor = previous?.cursor ?? 0;
    /** @type {Logged[]} The logs of the tab's earlier pages. */
    this.earlier = previous ? [...previous.earlier, ...previous.logs.filter(({ trace }) => !trace).map((entry) => ({ ...entry, page: previous.url }))].slice(-KEPT_LOGS) : [];
    /** @type {Logged[]} */
    this.logs = [];
    this.callCount = 0;
    /** @type {(ApiCall & {id: number})[]} */
    this.calls = [];
  }

  /** @param {'logs' | 'calls'} part */
  clear(part) {
    this[part] = [];
    if (part === 'logs') this.earlier = [];
  }

  /** @param {LogEntry} entry */
  log(entry) {
    // A flood of chatter must not push out the errors.
    if (this.logs.length >= KEPT_LOGS) this.logs.splice(Math.max(0, this.logs.slice(0, KEPT_LOGS / 2).findIndex(({ level }) => level !== 'error')), 1);
    this.logs.push({ seq: ++this.cursor, ...entry });
  }

  /**
   * @param {ApiCall} call
   * @returns {ApiCall} The record, to be completed when the answer comes.
   */
  call(call) {
    const record = Object.assign(call, { id: ++this.callCount });
    remember(this.calls, record, KEPT_CALLS);
    return record;
  }
}
