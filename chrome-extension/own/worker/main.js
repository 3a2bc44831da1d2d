// The service worker's entry point in a person's own Chrome. Its listeners are added at once, as they are what wakes it.

import { runWithoutToolbox, serveOwnToolbox } from '../../toolbox/worker/own.js';
import { detachLeftovers } from '../../worker/drivers/cdp/extension-transport.js';
import { ignore } from '../../worker/problems.js';
import { followSettings } from '../settings.js';
import { addViewer, announce, dial } from './connection.js';
import { expectAddress, injectNow, registerScripts } from './injection.js';
import { forgetTab, inheritIdentity, noteTab, pages, recallIdentities } from './pages.js';
import { allowlist, applyPolicy } from './policy.js';

/** Chrome allows an unpacked extension so short a period. */
const WAKE_MINUTES = 2 / 60;

/** @type {import('./connection.js').Client} */
const client = {
  methods: {
    do({ session: id, command }, signal) {
      const page = pages.values().find((each) => each.id === id);
      return page ? runWithoutToolbox(page, command, signal) : { url: '', failure: { message: 'the page is closed, or no longer on the allowlist' } };
    },
  },
  onOpen() {
    for (const page of pages.values()) announce('page_up', page.describe());
  },
  onClose() {
    for (const { controller } of pages.values()) {
      controller.flow = controller.configuration = undefined;
      void controller.release('the broker went away');
    }
  },
};

const recalled = Promise.all([recallIdentities(), detachLeftovers().catch(ignore)]);

const started = followSettings(async (settings) => {
  await recalled;
  const before = allowlist;
  applyPolicy(settings);
  const kept = new Set([...allowlist.domains, ...allowlist.patterns].map(({ text }) => text));
  if ([...before.domains, ...before.patterns].some(({ text }) => !kept.has(text))) {
    // A script for new documents carries the rules that it was installed under.
    for (const { controller } of pages.values()) if (controller.session?.setup.scripts) void controller.release('the allowlist changed');
  }
  await registerScripts();
  const tabs = await chrome.tabs.query({});
  for (const tab of tabs) noteTab(tab, settings.enabled ? 'the page was taken off the allowlist' : 'the extension was switched off');
  for (const { url } of pages.values()) expectAddress(url);
  // With nothing allowed there is nothing to offer, and no port is dialled.
  dial(settings.enabled ? (allowlist.isEmpty && 'unused') || { port: settings.port, token: settings.token } : 'off', client);
  await Promise.all([chrome.action.setBadgeText({ text: settings.enabled ? '' : 'OFF' }), keepAwake()]);
});

/** @type {boolean | undefined} */
let awake;

/** While there are pages an alarm restarts a worker that was stopped. Otherwise it may sleep until a tab changes. */
async function keepAwake() {
  if (awake === pages.size > 0) return;
  awake = pages.size > 0;
  await (awake ? chrome.alarms.create('wake', { periodInMinutes: WAKE_MINUTES }) : chrome.alarms.clear('wake'));
}

/**
 * @template {unknown[]} Values
 * @param {(...values: Values) => unknown} listener
 * @returns {(...values: Values) => void}
 */
function onceStarted(listener) {
  return (...values) => void started.then(() => listener(...values)).then(keepAwake);
}

/** @param {number} tabId */
async function lookAtTab(tabId) {
  const tab = await chrome.tabs.get(tabId).catch(ignore);
  if (tab) noteTab(tab);
}

chrome.tabs.onUpdated.addListener(onceStarted((tabId) => lookAtTab(tabId)));
chrome.tabs.onRemoved.addListener(onceStarted((tabId) => forgetTab(tabId)));
chrome.tabs.onReplaced.addListener(onceStarted((tabId, oldId) => {
  inheritIdentity(tabId, oldId);
  return lookAtTab(tabId);
}));
chrome.windows.onBoundsChanged.addListener(onceStarted(() => Promise.all(Array.from(pages.keys(), lookAtTab))));
chrome.webNavigation.onBeforeNavigate.addListener(onceStarted(({ url }) => expectAddress(url)));
chrome.webNavigation.onCommitted.addListener(onceStarted(({ tabId, url }) => allowlist.rulesFor(url)[0]?.kind === 'patterns' && injectNow(tabId)));
chrome.webNavigation.onCompleted.addListener(onceStarted(({ tabId, frameId, url }) => {
  const page = pages.get(tabId);
  if (page && frameId === 0 && allowlist.allows(url)) announce('page_event', { id: page.id, event: { type: 'load', url } });
}));
chrome.webNavigation.onCreatedNavigationTarget.addListener(({ sourceTabId, tabId }) => {
  for (const { controller: { flow } } of pages.values()) if (flow?.tabIds.includes(sourceTabId)) flow.tabIds.push(tabId);
});
chrome.runtime.onConnect.addListener((viewer) => (viewer.sender?.origin === location.origin ? addViewer(viewer) : viewer.disconnect()));
serveOwnToolbox(started);
chrome.runtime.onStartup.addListener(ignore);
chrome.alarms.onAlarm.addListener(ignore);

// The token and the allowlist are none of a page's business.
chrome.storage.local.setAccessLevel?.({ accessLevel: 'TRUSTED_CONTEXTS' }).catch(ignore);
