// What has been logged and requested in a tab since its page loaded.

import { remember } from '../bounded.js';

const KEPT_LOGS = 1000;
const KEPT_CALLS = 300;

export class Journal {
  constructor() {
    /** Names the document, so that a reader can tell that its cursor belongs to an earlier one. */
    this.doc = Math.random().toString(36).slice(2, 10);
    this.cursor = 0;
    /** @type {(LogEntry & {seq: number})[]} */
    this.logs = [];
    this.callCount = 0;
    /** @type {(ApiCall & {id: number})[]} */
    this.calls = [];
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
