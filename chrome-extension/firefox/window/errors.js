// Errors of pages and workers. The protocol mixes them with the browser's own complaints, and misses those of shared and service workers.

import { idOf, report } from './report.js';

const THROWN = /^(content javascript|Web Worker|DOM Worker|ServiceWorker)/i;

export function watchErrors() {
  Services.console.registerListener((/** @type {any} */ error) => {
    if (!(error instanceof Ci.nsIScriptError) || error.flags & (error.warningFlag | error.infoFlag) || error.isFromChromeContext) return;
    const context = /** @type {any} */ (globalThis).WindowGlobalParent.getByInnerWindowId(error.innerWindowID)?.browsingContext;
    const thrown = THROWN.test(error.category);
    // A page that has just been left is no longer known by its id.
    if (!context?.isContent && !(thrown && /^(https?|file|blob|data):/.test(error.sourceName))) return;
    report('window.error', {
      context: context && idOf(context), thrown, category: error.category, text: error.errorMessage, inPromise: error.isPromiseRejection,
      at: { url: error.sourceName, line: error.lineNumber - 1, column: error.columnNumber - 1 },
    });
  });
}
