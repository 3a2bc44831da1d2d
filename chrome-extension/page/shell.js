// The page scripts' entry point in the headless shell. Without chrome.dom, closed shadow roots come from
// main-world/shadow-hook.js, or from the driver's scan if the parser made them.

import '../flowrun.js';
import { host } from './host.js';
import { askAgainForRoot } from './tree.js';

/** @type {WeakMap<Element, ShadowRoot>} */
const reportedRoots = new WeakMap();
/** @type {Set<string>} By token: a context's id may be reused in another process, so an earlier page's scan can end here. */
const scansUnderWay = new Set();

host.closedRootOf = (element) => reportedRoots.get(element) ?? null;
host.isReady = () => scansUnderWay.size === 0;
host.isForTests = () => true;

/** @param {Node[]} roots */
function keepRoots(roots) {
  for (const root of roots) {
    if (!(root instanceof ShadowRoot)) continue;
    reportedRoots.set(root.host, root);
    askAgainForRoot(root.host);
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
  host.events.dispatchEvent(new Event('ready'));
}

Reflect.set(globalThis, 'flowctlFinishScan', finishScan);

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
