// Carries the DevTools protocol to one tab through chrome.debugger.

import { ignore } from '../../worker/problems.js';
import { isOwnWorld, pageScriptSource } from './host.js';

/** Chrome gives one reason for both. */
export const TAKEN = 'the tab was closed, or Chrome took its debugger away';

/** @type {Map<string, DebuggerLine>} */
const lines = new Map();

chrome.debugger.onEvent.addListener(({ targetId = '', sessionId }, method, params) => lines.get(targetId)?.hear(sessionId, method, params));
chrome.debugger.onDetach.addListener(({ targetId = '' }, reason) => {
  lines.get(targetId)?.onLost(reason === 'canceled_by_user' ? 'debugging was cancelled in the browser' : TAKEN);
});

/** A worker that was killed leaves its debuggers attached, and their mocks with them. */
export async function detachLeftovers() {
  const attached = (await chrome.debugger.getTargets()).filter((target) => target.attached && target.type === 'page');
  await Promise.all(attached.map(({ id }) => chrome.debugger.detach({ targetId: id }).catch(ignore)));
}

export class DebuggerLine {
  /** @param {string} targetId */
  constructor(targetId) {
    this.targetId = targetId;
    /** @type {(sessionId: string | undefined, method: string, params: any) => void} */
    this.onEvent = ignore;
    /** @type {(reason: string) => void} */
    this.onLost = ignore;
    /** @type {Map<string, Promise<unknown> | undefined>} The extension's worlds, and the loading of the page scripts into each. */
    this.worlds = new Map();
  }

  async open() {
    await chrome.debugger.attach({ targetId: this.targetId }, '1.3');
    lines.set(this.targetId, this);
  }

  async close() {
    if (lines.get(this.targetId) !== this) return;
    lines.delete(this.targetId);
    await chrome.debugger.detach({ targetId: this.targetId }).catch(ignore);
  }

  /**
   * @param {string | undefined} sessionId
   * @param {string} method
   * @param {any} params
   */
  hear(sessionId, method, params) {
    if (method === 'Runtime.executionContextCreated' && isOwnWorld(params.context)) this.worlds.set(params.context.uniqueId, undefined);
    if (method === 'Runtime.executionContextDestroyed') this.worlds.delete(params.executionContextUniqueId);
    this.onEvent(sessionId, method, params);
  }

  /**
   * @param {string | undefined} sessionId
   * @param {string} method
   * @param {any} params
   * @returns {Promise<any>}
   */
  async send(sessionId, method, params) {
    if (method === 'Runtime.evaluate' && this.worlds.has(params.uniqueContextId)) await this.equip(sessionId, params.uniqueContextId);
    return this.call(sessionId, method, params);
  }

  /**
   * Gives a world the page scripts, unless it has them from an earlier attachment.
   * @param {string | undefined} sessionId
   * @param {string} uniqueContextId
   */
  equip(sessionId, uniqueContextId) {
    /** @param {string} expression */
    const run = (expression) => this.call(sessionId, 'Runtime.evaluate', { expression, uniqueContextId, silent: true });
    const equipped = this.worlds.get(uniqueContextId)
      ?? run('typeof flowrun').then(async ({ result }) => result.value === 'function' || run(await pageScriptSource()));
    this.worlds.set(uniqueContextId, equipped);
    return equipped;
  }

  /**
   * @param {string | undefined} sessionId
   * @param {string} method
   * @param {any} params
   * @returns {Promise<any>}
   */
  call(sessionId, method, params) {
    return chrome.debugger.sendCommand({ targetId: this.targetId, sessionId }, method, params).catch((/** @type {Error} */ error) => {
      if (/^Cannot (access|attach)/.test(error.message)) this.onLost(TAKEN);
      // The protocol's errors arrive as JSON.
      throw new Error(error.message.startsWith('{') ? JSON.parse(error.message).message : error.message);
    });
  }
}
