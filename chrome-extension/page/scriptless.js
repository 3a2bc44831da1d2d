// Loaded where a flow or a sandbox has turned the page's scripts off. Ours still run, but the browser drops their timers too.

import { SILENT_TAGS } from './aria-name.js';
import { TEXTLESS_TAGS } from './text.js';

for (const tags of [SILENT_TAGS, TEXTLESS_TAGS]) tags.delete('noscript');

/** A new tab, or a frame in another process, hears of the setting just after its parser was made. That leaves noscript's markup as text. */
function parseNoscripts() {
  const all = Array.from(document.querySelectorAll('noscript'));
  if (all.some((each) => each.childElementCount)) return;
  for (const noscript of all.reverse()) {
    try {
      noscript.innerHTML = noscript.textContent;
    } catch {
      // Trusted Types forbid it, and markup must not pass for what the page says.
      noscript.replaceChildren();
    }
    if (noscript.parentNode === document.head && noscript.hasChildNodes()) document.body?.prepend(noscript);
  }
}

if (document.readyState === 'loading') document.addEventListener('readystatechange', parseNoscripts, { once: true });
else parseNoscripts();

/** @type {Set<number>} */
const running = new Set();
let lastId = 0;

Object.assign(globalThis, {
  /** @type {(callback: (...values: unknown[]) => void, delay?: number, ...values: unknown[]) => number} */
  setTimeout(callback, delay = 0, ...values) {
    const id = ++lastId;
    running.add(id);
    /** @type {any} */ (globalThis).scheduler.postTask(() => running.delete(id) && callback(...values), { delay: Math.max(0, Math.ceil(delay)) });
    return id;
  },
  /** @param {number} id */
  clearTimeout: (id) => running.delete(id),
});
