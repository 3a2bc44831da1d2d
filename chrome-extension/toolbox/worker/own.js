// The toolbox in a person's own Chrome: on allowlisted pages, and out of the way while one is driven.

import { askBroker } from '../../own/worker/connection.js';
import { pages } from '../../own/worker/pages.js';
import { allowlist } from '../../own/worker/policy.js';
import { recordPage } from '../../own/worker/recording.js';
import { Recording } from '../../worker/record/recording.js';
import { serveToolbox, tellTab } from './service.js';

/** @typedef {import('../../own/worker/pages.js').Page} Page */

/** These neither look at a page nor send it input. */
const UNSEEING_ACTIONS = /^(ping|plog|netlog|watch|undo)$/;
/** Commands come in runs, and the button should not blink between them. */
const RETURN_MS = 1000;
const LEAVE_MS = 1000;
const STATUS_WAIT_MS = 10000;

/** @type {Map<number, {commands: number, timer: number}>} The tabs whose toolbox has been sent away. */
const absences = new Map();

/** @param {number} tabId A recording holds a tab as a flow does, but it is the person who acts. */
function isInFlow(tabId) {
  return pages.values().some(({ controller }) => controller.flow?.tabIds.includes(tabId) && !controller.session?.addOns.has(Recording));
}

/** @param {number} tabId */
function absenceOf(tabId) {
  const absence = absences.get(tabId) ?? { commands: 0, timer: 0 };
  absences.set(tabId, absence);
  clearInterval(absence.timer);
  absence.timer = setInterval(() => {
    if (absence.commands || isInFlow(tabId)) return;
    clearInterval(absence.timer);
    absences.delete(tabId);
    void tellTab(tabId, 'refresh');
  }, RETURN_MS);
  return absence;
}

/**
 * Runs a broker's command with the toolbox out of the page, so that it is in no snapshot or picture and under no click.
 * @param {Page} page
 * @param {Command} command
 * @param {AbortSignal} signal
 */
export async function runWithoutToolbox({ tabId, controller }, command, signal) {
  const beginsFlow = command.action === 'watch' && Boolean(command.args?.flow);
  if (UNSEEING_ACTIONS.test(command.action) && !beginsFlow) return controller.run(command, signal);
  const wasAway = absences.has(tabId);
  const absence = absenceOf(tabId);
  absence.commands++;
  try {
    // A page that shows a dialog does not answer.
    if (beginsFlow || !wasAway) await Promise.race([tellTab(tabId, beginsFlow ? 'flow' : 'away'), new Promise((resolve) => setTimeout(resolve, LEAVE_MS))]);
    return await controller.run(command, signal);
  } finally {
    absenceOf(tabId).commands--;
  }
}

/** @param {import('./service.js').Asker} asker */
function targetOf({ tabId, documentId }) {
  return { tabId, documentIds: [documentId] };
}

/** @param {number} tabId */
function pageOf(tabId) {
  const page = pages.get(tabId);
  if (!page) throw new Error('this page is not on the allowlist');
  return page;
}

/** @param {number} tabId The run is remembered, as it may take the tab to another document. */
async function runOf(tabId) {
  return /** @type {string | undefined} */ ((await chrome.storage.session.get(`run ${tabId}`))[`run ${tabId}`]);
}

/** @param {Promise<unknown>} started The allowlist is in force. */
export function serveOwnToolbox(started) {
  chrome.tabs.onRemoved.addListener((tabId) => void chrome.storage.session.remove([`run ${tabId}`, `pasted ${tabId}`, `runs pasted ${tabId}`]));
  serveToolbox({
    // The tab's address follows history.pushState, which a regex may care about.
    allows: ({ tab, origin }) => started.then(() => allowlist.allows(tab?.url) && (URL.parse(tab?.url ?? '')?.origin === origin || origin === 'file://')),
    async greet({ tabId }) {
      const hasRun = Boolean(await runOf(tabId));
      if (isInFlow(tabId)) absenceOf(tabId);
      return { state: absences.has(tabId) ? 'away' : 'shown', own: true, hasRun };
    },
    run: (tabId, command) => pageOf(tabId).controller.run(command, new AbortController().signal),
    load: (asker, file) => chrome.scripting.executeScript({ target: targetOf(asker), files: [file], injectImmediately: true }),
    callInPage: async (asker, func, args) => (await chrome.scripting.executeScript({ target: targetOf(asker), world: 'MAIN', func, args, injectImmediately: true }))[0].result,
    requests: {
      mark: (_, { tabId }) => pageOf(tabId).mark,
      record: (_, { tabId }) => recordPage(pageOf(tabId)),
      flows: () => askBroker('/flows'),
      async startRun({ name, yaml }, { tabId }) {
        if (yaml !== undefined) await chrome.storage.session.set({ [`pasted ${tabId}`]: yaml });
        const { run_id: id } = await askBroker('/flows/run', { name, yaml, page: pageOf(tabId).id, mode: 'async' });
        await chrome.storage.session.set({ [`run ${tabId}`]: id, [`runs pasted ${tabId}`]: name === undefined });
      },
      async pasted(_, { tabId }) {
        const kept = await chrome.storage.session.get([`pasted ${tabId}`, `runs pasted ${tabId}`]);
        return { yaml: kept[`pasted ${tabId}`] ?? '', ran: Boolean(kept[`runs pasted ${tabId}`]) };
      },
      async awaitRun(_, { tabId }) {
        const id = await runOf(tabId);
        return id && askBroker(`/flows/status?run_id=${id}&wait_ms=${STATUS_WAIT_MS}`);
      },
      forgetRun: (_, { tabId }) => chrome.storage.session.remove(`run ${tabId}`),
    },
  });
}
