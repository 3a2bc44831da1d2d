// The page scripts' entry point in Firefox, where they run in a sandbox of WebDriver BiDi.

import '../flowrun.js';
import { host } from './host.js';
import { OPERATIONS, state } from './state.js';
import { afterRender, nextFrame } from './wait.js';

const VERDICT_MS = 3000;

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
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return moveCaretIntoLastLine(field);
  const { value } = field;
  if (field.selectionStart !== null) field.setSelectionRange(value.length, value.length);
  // An e-mail or number field has no other way, and tells nobody of this.
  else for (const each of ['', value]) field.value = each;
  return undefined;
};

/** @param {Element} editor Firefox cannot move to a document's boundary. At the editor's own end, text would land after its last block. */
function moveCaretIntoLastLine(editor) {
  const isEditable = (/** @type {Node} */ node) => (node instanceof HTMLElement ? node.isContentEditable && node.hasChildNodes() : node instanceof Text);
  /** @type {Node} */
  let last = editor;
  for (;;) {
    const child = Array.from(last.childNodes).findLast((node) => node instanceof Element || (node instanceof Text && /[^ \t\n]/.test(node.data)));
    if (!child || !isEditable(child)) break;
    last = child;
  }
  getSelection()?.collapse(last, last instanceof Text ? last.length : last.childNodes.length);
}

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

/** @param {{point: Point}} call Brings it into the part of the viewport that a phone's screen shows, and says which part that is. */
OPERATIONS.panTo = async ({ point: { x, y } }) => {
  const view = /** @type {VisualViewport} */ (visualViewport);
  if (x < view.offsetLeft || x > view.offsetLeft + view.width || y < view.offsetTop || y > view.offsetTop + view.height) {
    document.elementFromPoint(x, y)?.scrollIntoView({ behavior: 'instant', block: 'nearest', inline: 'nearest' });
    await afterRender();
    await afterRender();
  }
  return { left: view.offsetLeft, top: view.offsetTop, scale: view.scale };
};

OPERATIONS.awaitVerdict = async () => {
  for (const deadline = performance.now() + VERDICT_MS; state.guard && !state.guard.verdict && performance.now() < deadline;) await nextFrame();
};
