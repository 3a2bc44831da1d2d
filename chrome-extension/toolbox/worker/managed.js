// The service worker's entry point under `flowctl record`, where every page has the toolbox.

import '../../worker/main.js';
import { runCommand } from '../../worker/commands.js';
import { targetOfTab } from '../../worker/drivers/cdp/extension-transport.js';
import { sessions } from '../../worker/sessions.js';
import { serveToolbox } from './service.js';

/** @param {number} tabId */
async function tabOf(tabId) {
  const id = await targetOfTab(tabId);
  const tab = sessions.values().map((session) => session.tabOf(id)).find(Boolean);
  if (!tab) throw new Error('this tab is not part of the recording');
  return tab;
}

/**
 * chrome.scripting does not know the tabs of a browser context that the debugger made.
 * @param {World | undefined} world
 * @param {string} code
 */
async function runIn(world, code) {
  if (!world) throw new Error('the page is still loading');
  const { value, thrown } = await world.driver.evaluate(world, code);
  if (thrown) throw new Error(thrown);
  return value;
}

serveToolbox({
  allows: async () => true,
  greet: async () => ({ state: 'shown', own: false }),
  requests: {},
  load: async ({ tabId }, file) => runIn((await tabOf(tabId)).main.world, await (await fetch(`/${file}`)).text()),
  callInPage: async ({ tabId }, func, args) => runIn((await tabOf(tabId)).main.pageWorld, `(${func})(...${JSON.stringify(args)})`),
  async run(tabId, command) {
    const tab = await tabOf(tabId);
    const { session } = tab;
    const before = session.current;
    session.current = tab;
    try {
      return await runCommand(session, command, new AbortController().signal);
    } finally {
      if (session.current === tab && before && !before.ended) session.current = before;
    }
  },
});
