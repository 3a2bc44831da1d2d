// Drives a tab's top document where Chrome refuses the debugger: with scripting, tabs and webNavigation, and DOM events for input.

import { documentGone, Failure, ignore, isGone, lacking } from '../../problems.js';
import { evaluateInPage } from './evaluate.js';
import { TopDocument } from './top-document.js';

/** These are asked for in case they are needed, so a session does without them. */
const OPTIONAL_SETUP = new Set(['network', 'wholeLines']);

/** @type {(id: string, tabId: number, refusal: string) => Driver} `refusal` is what Chrome said. */
export function domDriver(id, tabId, refusal) {
  const top = new TopDocument(id, tabId);
  const refuse = (what = 'this step') => () => Promise.reject(lacking(driver, what));
  const nothing = async () => {};
  /** @type {Driver} */
  const driver = {
    id,
    capabilities: [],
    missing: `the debugger, which Chrome refused: ${refusal}`,
    attach: async (client) => top.listen(client),
    start: () => top.find(),
    apply: async (keys) => keys.some((key) => top.client.setup[key] && !OPTIONAL_SETUP.has(key)) && refuse()(),
    framesStarted: nothing,
    reconnecting: () => undefined,
    stop: () => top.stop(),
    detach: nothing,
    explain: () => undefined,

    call: (world, operation, call) => world.whileAlive(() => top.call(operation, call)),
    load: (world, file) => world.whileAlive(() => top.load(file)),
    hasEngine: async () => true,
    evaluate: (world, expression) => (world === world.frame.pageWorld ? world.whileAlive(() => evaluateInPage(top.target, expression)) : Promise.reject(documentGone())),
    workersIdle: nothing,

    async perform(events) {
      const { problem } = await top.call('dispatchDomInput', { events }).catch((error) => {
        // Some of it may have been delivered, so this is no obstacle to wait out.
        throw isGone(error) ? new Failure('the page navigated as the input was sent') : error;
      });
      if (problem) throw new Failure(problem);
    },

    navigate: (url) => top.navigate(url),
    reload: () => chrome.tabs.reload(tabId),
    stopLoading: nothing,
    address: async () => (await chrome.webNavigation.getFrame({ tabId, frameId: 0 }))?.url ?? '',
    async history() {
      // An extension cannot read a tab's history, only step through it.
      const { url = '', title = '' } = await chrome.tabs.get(tabId);
      return { index: 1, entries: [-1, 0, 1].map((step) => ({ id: step, url, title })) };
    },
    // tabs.goBack would skip the entries that no real gesture made.
    goTo: (step) => top.inject({ func: (/** @type {number} */ by) => history.go(by), args: [step] }),
    bringToFront: () => chrome.tabs.update(tabId, { active: true }),

    // Frames cannot be told apart here, so all are hidden.
    async picture({ format }) {
      const { documentId } = top;
      await top.call('hideEveryFrame', { hidden: true });
      let switched = false;
      const noteSwitch = () => (switched = true);
      chrome.tabs.onActivated.addListener(noteSwitch);
      try {
        const before = await chrome.tabs.get(tabId);
        const picture = await chrome.tabs.captureVisibleTab(before.windowId, { format });
        // It captures whichever tab is in front.
        if (!before.active || !(await chrome.tabs.get(tabId)).active || switched || documentId !== top.documentId) throw new Error('another page came to the front');
        return picture.slice(picture.indexOf(',') + 1);
      } finally {
        chrome.tabs.onActivated.removeListener(noteSwitch);
        if (documentId === top.documentId) await top.call('hideEveryFrame', { hidden: false }).catch(ignore);
      }
    },

    element: refuse('reaching into a frame'),
    layout: refuse('a picture of an element or of the whole page'),
    createWorld: refuse(), keepFunction: refuse(), syntaxError: refuse(), frameElement: refuse(), setFiles: refuse(), interceptDrags: refuse(),
    watchIdle: refuse(), clearHistory: refuse(), close: refuse(), cookies: refuse(), setCookie: refuse(), restoreCookie: refuse(),
    deleteCookie: refuse(), clearCookies: refuse(), clearStorage: refuse(), clearClipboard: refuse(),
  };
  return driver;
}
