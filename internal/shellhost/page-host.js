'use strict';
// Takes the place of page/host.js. Without chrome.dom, closed shadow roots come from shadow-hook.js,
// or from the worker's scan if the parser made them.

/** @type {WeakMap<Element, ShadowRoot>} */
const reportedRoots = new WeakMap();
const hostEvents = new EventTarget();
/** @type {Set<string>} By token: a context's id may be reused in another process, so an earlier page's scan can end here. */
const scansUnderWay = new Set();

/**
 * @param {Element} element
 * @returns {ShadowRoot | null}
 */
function closedShadowRootOf(element) {
  return reportedRoots.get(element) ?? null;
}

function hostIsReady() {
  return scansUnderWay.size === 0;
}

function hostIsForTests() {
  return true;
}

/** @param {string} message */
function notifyWorker(message) {
  /** @type {any} */ (globalThis).flowctlNotify?.(message);
}

/** @param {Node[]} roots */
function keepRoots(roots) {
  for (const root of roots) {
    if (!(root instanceof ShadowRoot)) continue;
    reportedRoots.set(root.host, root);
    rootlessElements.delete(root.host);
  }
}

function requestScan() {
  const { flowctlScan } = /** @type {any} */ (globalThis);
  if (!flowctlScan) return;
  const token = String(Math.random());
  scansUnderWay.add(token);
  flowctlScan(token);
}

/**
 * @param {string} token
 * @param {Node[]} roots
 */
function finishScan(token, roots) {
  keepRoots(roots);
  scansUnderWay.delete(token);
  hostEvents.dispatchEvent(new Event('ready'));
}

// Listeners on `performance` outlive document.open.
performance.addEventListener('flowctl-shadow', (event) => {
  const roots = /** @type {InputEvent} */ (event).getTargetRanges().map((range) => range.startContainer);
  if (roots.length) keepRoots(roots);
  else requestScan();
});

if (location.href !== 'about:blank') {
  if (document.readyState === 'loading') document.addEventListener('readystatechange', requestScan, { once: true });
  else requestScan();
}
