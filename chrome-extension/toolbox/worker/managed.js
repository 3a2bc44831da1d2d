// The service worker's entry point under `flowctl record`, where every page has the toolbox.

import '../../worker/main.js';
import { runCommand } from '../../worker/commands.js';
import { sessions } from '../../worker/sessions.js';
import { serveToolbox } from './service.js';

serveToolbox({
  allows: async () => true,
  greet: async () => ({ state: 'shown', own: false }),
  requests: {},
  async run(tabId, command) {
    const targetIds = (await chrome.debugger.getTargets()).filter((target) => target.tabId === tabId).map(({ id }) => id);
    const tab = sessions.values().flatMap(({ tabs }) => tabs).find(({ targetId }) => targetIds.includes(targetId));
    if (!tab) throw new Error('this tab is not part of the recording');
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
