// Answers the panel. Only the extension's own world in an allowed top document can ask, and only about its own tab.

import { PROBES } from './probes.js';
import { recall, revise } from './store.js';

/** @typedef {{tabId: number, documentId: string, origin: string}} Asker */
/** @typedef {Record<string, (values: any, asker: Asker) => unknown>} Requests */

/**
 * @typedef {object} Home What differs between a person's own Chrome and the browser of `flowctl record`.
 * @property {(sender: chrome.runtime.MessageSender) => Promise<boolean>} allows
 * @property {(asker: Asker) => Promise<object>} greet
 * @property {(tabId: number, command: Command) => Promise<{data?: unknown, failure?: Problem, warnings?: string[]}>} run
 * @property {(asker: Asker, file: string) => Promise<unknown>} load Runs a script in the extension's world.
 * @property {(asker: Asker, func: (...values: any[]) => unknown, args: unknown[]) => Promise<unknown>} callInPage Calls in the page's own.
 * @property {Requests} requests
 */

const COMMANDS = ['netlog', 'plog', 'screenshot'];
const COMMAND_MS = 10000;
const KEPT_RESULTS = 20;

/** @param {Home} home */
export function serveToolbox(home) {
  /** @type {Requests} */
  const requests = {
    ...home.requests,
    greet: async (_, asker) => ({ preferences: await recall('preferences'), ...(await home.greet(asker)) }),
    load: async (_, asker) => void (await home.load(asker, 'toolbox/panel.js')),
    async prefer({ change }, { tabId }) {
      await revise('preferences', (old) => ({ ...old, ...change }));
      for (const { id } of await chrome.tabs.query({})) if (id !== undefined && id !== tabId) void tellTab(id, 'refresh');
    },
    history: async (_, { origin }) => (await recall(`history ${origin}`)) ?? [],
    addHistory: ({ entry }, { origin }) => revise(`history ${origin}`, (old = []) => [entry, ...old].slice(0, KEPT_RESULTS)),
    clearHistory: (_, { origin }) => revise(`history ${origin}`, () => undefined),
    form: ({ path }, { origin }) => recall(`form ${origin} ${path}`),
    saveForm: ({ path, fields }, { origin }) => revise(`form ${origin} ${path}`, () => fields),
    probe: ({ name, values }, asker) => home.callInPage(asker, PROBES[name], values),
    async command({ action, args, target }, { tabId }) {
      if (!COMMANDS.includes(action)) throw new Error(`the toolbox may not send ${action}`);
      const { data, failure, warnings = [] } = await home.run(tabId, { action, args, target, wait_ms: COMMAND_MS, max_ms: COMMAND_MS });
      if (failure) throw new Error(failure.message);
      return { data, warnings };
    },
  };

  /** @type {(message: any, sender: chrome.runtime.MessageSender) => Promise<unknown>} */
  const answer = async (message, sender) => {
    const { tab, frameId, documentId, origin = '' } = sender;
    if (tab?.id === undefined || frameId !== 0 || !documentId || !(await home.allows(sender))) throw new Error('this page is not on the allowlist');
    return requests[message.toolbox](message, { tabId: tab.id, documentId, origin });
  };
  chrome.runtime.onMessage.addListener((message, sender, reply) => {
    if (!Object.hasOwn(requests, message?.toolbox)) return false;
    answer(message, sender).then((value) => reply({ value }), (error) => reply({ error: error.message }));
    return true;
  });
}

/**
 * @param {number} tabId It may have no launcher.
 * @param {'away' | 'flow' | 'refresh'} order
 */
export function tellTab(tabId, order) {
  return chrome.tabs.sendMessage(tabId, { toolbox: order }, { frameId: 0 }).catch(() => {});
}
