// The page scripts' entry point in Firefox, where they run in a sandbox of WebDriver BiDi.

import '../flowrun.js';
import { host } from './host.js';
import { OPERATIONS } from './state.js';

const sandbox = /** @type {any} */ (globalThis);

/** @type {{closedRootOf: typeof host.closedRootOf, sendMarker: (ended: (value?: unknown) => void) => void} | undefined} From firefox/content.js. */
let powers;

addEventListener('flowctl-powers', (event) => {
  powers = /** @type {any} */ (event).wrappedJSObject.detail;
}, { once: true });

host.closedRootOf = (element) => {
  const root = powers?.closedRootOf(element);
  // It comes as the page would see it, and would equal none of our own views of its nodes.
  return root ? sandbox.XPCNativeWrapper(root) : null;
};
host.isForTests = () => true;
host.moveCaretToEnd = (field) => {
  const { value } = field;
  if (field.selectionStart !== null) field.setSelectionRange(value.length, value.length);
  // An e-mail or number field has no other way, and tells nobody of this.
  else for (const each of ['', value]) field.value = each;
};

// The protocol would take these lines for the page's own.
sandbox.console = Object.fromEntries(['debug', 'error', 'info', 'log', 'warn'].map((type) => [type, (/** @type {string[]} */ ...args) => {
  sandbox.flowctlSend('console', JSON.stringify({ type, text: args.at(-1), argumentCount: args.length }));
}]));
sandbox.flowctlNotify = (/** @type {string} */ text) => sandbox.flowctlSend('notice', text);

// The browser tells of a navigation only once it has begun, which may be after the step has ended.
sandbox.navigation?.addEventListener('navigate', (/** @type {any} */ event) => {
  if (event.destination.sameDocument || event.downloadRequest !== null) return;
  queueMicrotask(() => !event.defaultPrevented && sandbox.flowctlSend('leaving', event.destination.url));
});

addEventListener('securitypolicyviolation', ({ isTrusted, disposition, blockedURI }) => {
  if (isTrusted && disposition === 'enforce' && /^(http|ws)s?:/.test(blockedURI)) sandbox.flowctlSend('refused', blockedURI);
}, true);

/** Requests are reported from another process, a while after they were made. They keep their order, so one more shows when that is done. */
OPERATIONS.awaitRequestsHeard = () => powers && new Promise((resolve) => powers?.sendMarker(resolve));
