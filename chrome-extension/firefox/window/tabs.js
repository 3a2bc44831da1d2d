// The window's tabs: their loading, history and looks.

import { contextOf, idOf, isOfFlow, report } from './report.js';

/** @type {Record<string, unknown>} The fields of a top browsing context that every tab gets. */
let overrides = {};
let isHeaded = false;

const { LOCATION_CHANGE_SAME_DOCUMENT, STATE_STOP } = Ci.nsIWebProgressListener;

const progressListener = {
  QueryInterface: ChromeUtils.generateQI(['nsIWebProgressListener', 'nsISupportsWeakReference']),
  /** @type {(progress: any, request: unknown, location: {spec: string}, flags: number) => void} */
  onLocationChange({ browsingContext }, _, location, flags) {
    if (flags & LOCATION_CHANGE_SAME_DOCUMENT) report('window.addressChanged', { context: idOf(browsingContext), url: location.spec });
  },
  /** @type {(progress: any, request: any, flags: number) => void} */
  onStateChange({ browsingContext, isLoadingDocument }, request, flags) {
    if (flags & STATE_STOP && !isLoadingDocument) report('window.stopped', { context: idOf(browsingContext), url: request instanceof Ci.nsIChannel ? request.URI?.spec : undefined });
  },
};

const flowBrowsers = () => gBrowser.browsers.filter((/** @type {any} */ { browsingContext }) => isOfFlow(browsingContext?.originAttributes));

/** A tab behind another would be hidden, and get no animation frames. */
function keepAwake() {
  for (const browser of flowBrowsers()) browser.docShellIsActive = browser.renderLayers = true;
}

/** @type {(...args: any[]) => void} Stands in for the prompt, which nobody would answer. Its second button refuses. */
function refusePermission(...[, id, , , , others]) {
  if (!id.startsWith('webauthn')) queueMicrotask(() => others?.[0]?.callback({}));
}

/** @param {boolean} headed */
export function watchTabs(headed) {
  isHeaded = headed;
  if (!headed) {
    // Drawing the toolbars costs as much as drawing a page, and a menu would take the next click.
    for (const id of ['navigator-toolbox', 'statuspanel']) document.getElementById(id)?.style.setProperty('display', 'none', 'important');
    addEventListener('popupshowing', (event) => event.preventDefault(), true);
  }
  gBrowser.tabContainer.addEventListener('TabOpen', (/** @type {any} */ { target: { linkedBrowser: { browsingContext } } }) => {
    browsingContext.webProgress.addProgressListener(progressListener, Ci.nsIWebProgress.NOTIFY_STATE_WINDOW | Ci.nsIWebProgress.NOTIFY_LOCATION);
    Object.assign(browsingContext, overrides);
    report('window.tabOpening', {});
  });
  /** @type {any} */ (window).PopupNotifications.show = refusePermission;
  // A page that may not read the clipboard would wait for ever at the menu that asks.
  const { ClipboardContextMenu } = ChromeUtils.importESModule('resource://gre/modules/ClipboardContextMenu.sys.mjs');
  ClipboardContextMenu.confirmUserPaste = () => Promise.reject(new Error('nobody is there to ask'));
  // Firefox's own alerts, such as that of a download which broke off, would block the whole window.
  /** @type {any} */ (window).gDialogBox.open = async () => {};
  gBrowser.addEventListener('TabSwitchDone', keepAwake);
  gBrowser.addEventListener('oop-browser-crashed', (/** @type {any} */ { target, isTopFrame }) => isTopFrame && report('window.crashed', { context: idOf(target.browsingContext) }), true);
}

/** @type {(id: string, front: boolean) => void} */
export function show(id, front) {
  const browser = contextOf(id).embedderElement;
  if (front) {
    gBrowser.selectedTab = gBrowser.getTabForBrowser(browser);
    browser.focus();
  }
  keepAwake();
}

/** @param {Record<string, unknown>} fields */
export function overrideTabs(fields) {
  overrides = { ...overrides, ...fields };
  for (const { browsingContext } of flowBrowsers()) Object.assign(browsingContext, fields);
}

/** @param {Record<string, string | number | boolean | null>} values Null brings back the default. */
export function setPreferences(values) {
  const setters = { string: 'setStringPref', number: 'setIntPref', boolean: 'setBoolPref', object: 'clearUserPref' };
  for (const [name, value] of Object.entries(values)) Services.prefs[Reflect.get(setters, typeof value)](name, value);
}

/** @param {{width: number, height: number}} viewport The pointer reaches only what is inside the window. */
export function fitWindow({ width, height }) {
  const room = gBrowser.tabpanels.getBoundingClientRect();
  const [wider, taller] = [width - room.width, height - room.height].map((more) => Math.ceil(isHeaded ? Math.max(more, 0) : more));
  if (wider || taller) resizeBy(wider, taller);
}

/** @param {string} id */
export function stopLoading(id) {
  contextOf(id).stop(Ci.nsIWebNavigation.STOP_NETWORK);
}

/** @param {string} id */
export function history(id) {
  const { sessionHistory: list, currentWindowGlobal } = contextOf(id);
  const entries = Array.from({ length: list.count }, (_, i) => {
    const { URI, title } = list.getEntryAtIndex(i);
    return { id: i, url: URI.spec, title: i === list.index ? currentWindowGlobal?.documentTitle ?? '' : title };
  });
  return { index: list.index, entries };
}

/** @type {(id: string, index: number) => void} */
export function goTo(id, index) {
  contextOf(id).goToIndex(index);
}

/** @param {string} id */
export function clearHistory(id) {
  const { embedderElement, sessionHistory } = contextOf(id);
  embedderElement.purgeSessionHistory();
  // The next page takes its place, as it does that of a new tab's blank page.
  sessionHistory.getEntryAtIndex(0).setTransient();
}
