// Errors of pages and workers. The protocol mixes them with the browser's own complaints, and misses all that shared and service workers say.

import { runInProcesses } from './processes.js';
import { report } from './report.js';

const THROWN = /^(content javascript|Web Worker|DOM Worker|ServiceWorker)/i;
const OF_FIREFOX = /^(chrome:|resource:|moz-|about:(?!srcdoc|blank))/;
const WORKER_LINE = 'flowctl:worker-line';

/**
 * Runs in every process that has pages.
 * @param {string} topic
 */
function passOnWorkerLines(topic) {
  const storage = Cc['@mozilla.org/consoleAPI-storage;1'].getService(Ci.nsIConsoleAPIStorage);
  /** @param {unknown} value */
  const textOf = (value) => (typeof value === 'object' && value && !('message' in value) ? JSON.stringify(value) : String(value));
  storage.addLogEventListener((/** @type {any} */ line) => {
    if (!/^(Shared|Service)Worker$/.test(line.innerID) || !/^(https?|blob|data):/.test(line.filename)) return;
    Services.cpmm.sendAsyncMessage(topic, { level: line.level, parts: Array.from(line.arguments, textOf), url: line.filename });
  }, Services.scriptSecurityManager.getSystemPrincipal());
}

export function watchErrors() {
  // An error does not say which window had it, and one from a promise may have no source.
  Services.console.registerListener((/** @type {any} */ error) => {
    if (!(error instanceof Ci.nsIScriptError) || error.flags & (error.warningFlag | error.infoFlag) || error.isFromChromeContext || OF_FIREFOX.test(error.sourceName)) return;
    const thrown = THROWN.test(error.category);
    if (!thrown && !/^(https?|file):/.test(error.sourceName)) return;
    // An init script also runs in the empty document that a new process starts with, which has no storage.
    if (error.sourceName === 'about:blank' && error.errorMessage.startsWith('SecurityError')) return;
    report('window.error', {
      thrown, category: error.category, text: error.errorMessage, inPromise: error.isPromiseRejection,
      at: { url: error.sourceName, line: error.lineNumber - 1, column: error.columnNumber - 1 },
    });
  });
  Services.ppmm.addMessageListener(WORKER_LINE, (/** @type {{data: object}} */ { data }) => report('window.workerLine', data));
  runInProcesses(passOnWorkerLines, WORKER_LINE);
}
