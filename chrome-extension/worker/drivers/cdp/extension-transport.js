// The DevTools protocol through chrome.debugger.

import { ignore } from '../../problems.js';

const REATTACH_MS = 2000;
const REATTACH_PAUSE_MS = 10;
const CLOSED_TO_EXTENSIONS = /^Cannot (access|attach)/;

/** @type {Map<string, TransportClient>} */
const clients = new Map();

chrome.debugger.onEvent.addListener(({ targetId = '', sessionId }, method, params) => clients.get(targetId)?.hear(sessionId, method, params));
chrome.debugger.onDetach.addListener(({ targetId = '' }, reason) => {
  const client = clients.get(targetId);
  clients.delete(targetId);
  client?.detached(reason === 'canceled_by_user');
});

/** @type {Transport} */
export const extensionTransport = {
  async attach(targetId, client) {
    clients.set(targetId, client);
    await chrome.debugger.attach({ targetId }, '1.3').catch((error) => {
      clients.delete(targetId);
      throw error;
    });
  },
  async reattach(targetId, client) {
    for (const deadline = performance.now() + REATTACH_MS; performance.now() < deadline;) {
      const refusal = await this.attach(targetId, client).then(() => '', (error) => error.message);
      if (!CLOSED_TO_EXTENSIONS.test(refusal)) return !refusal;
      await new Promise((resolve) => setTimeout(resolve, REATTACH_PAUSE_MS));
    }
    return false;
  },
  detach: async (targetId) => clients.delete(targetId) && chrome.debugger.detach({ targetId }),
  send: (targetId, sessionId, method, params) => chrome.debugger.sendCommand({ targetId, sessionId }, method, { ...params }).catch(({ message }) => {
    // The protocol's errors arrive as JSON.
    throw new Error(message.startsWith('{') ? JSON.parse(message).message : message);
  }),
  isSharedWorker: async (targetId) => (await chrome.debugger.getTargets()).some(({ id, type }) => id === targetId && type === 'worker'),
  worldName: chrome.runtime.getManifest().name,
  isOwnWorld: ({ origin }) => origin === location.origin,
  pageScriptCommands: [],
  readScript: async (file) => (await fetch(`/${file}`)).text(),
};

/** @type {Transport} In a person's own Chrome a debugger that is taken away stays away, and no shared worker is listened to. */
export const borrowedTransport = {
  ...extensionTransport,
  reattach: undefined,
  isSharedWorker: async () => false,
  send: (targetId, ...command) => extensionTransport.send(targetId, ...command).catch((error) => {
    if (CLOSED_TO_EXTENSIONS.test(error.message)) clients.get(targetId)?.detached();
    throw error;
  }),
};

/** @param {number} tabId */
export async function targetOfTab(tabId) {
  return (await chrome.debugger.getTargets().catch(() => [])).find((target) => target.tabId === tabId && target.type === 'page')?.id;
}

/** A worker that was killed leaves its debuggers attached, and their mocks with them. */
export async function detachLeftovers() {
  const attached = (await chrome.debugger.getTargets()).filter((target) => target.attached && target.type === 'page');
  await Promise.all(attached.map(({ id }) => chrome.debugger.detach({ targetId: id }).catch(ignore)));
}
