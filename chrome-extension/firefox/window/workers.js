// Whether pages have workers.

import { runInProcesses } from './processes.js';

const ASK = 'flowctl:has-workers';
const NONE = 'flowctl:no-workers';

/** @type {Map<number, (pid: number) => void>} Hears of each process that has none, by the question's number. */
const asking = new Map();
let questions = 0;

/** @type {(ask: string, none: string) => void} Runs in every process that has pages. */
function answerForWorkers(ask, none) {
  const manager = Cc['@mozilla.org/dom/workers/workerdebuggermanager;1'].getService(Ci.nsIWorkerDebuggerManager);
  Services.cpmm.addMessageListener(ask, (/** @type {{data: number}} */ { data }) => {
    if (Array.from(manager.getWorkerDebuggerEnumerator()).every(({ isChrome }) => isChrome)) Services.cpmm.sendAsyncMessage(none, [data, Services.appinfo.processID]);
  });
}

export function watchWorkers() {
  // While the protocol listens for new workers, some that start a worker of their own hang for good.
  ChromeUtils.importESModule('chrome://remote/content/shared/js-process-actors/WebDriverWorkerListenerActor.sys.mjs').unregisterWebDriverWorkerListenerActor();
  Services.ppmm.addMessageListener(NONE, (/** @type {{data: number[]}} */ { data: [question, pid] }) => asking.get(question)?.(pid));
  runInProcesses(answerForWorkers, ASK, NONE);
}

/**
 * Waits that long, unless every process says that it has no worker.
 * @param {number} ms
 */
export async function giveWorkersTime(ms) {
  const question = ++questions;
  const unanswered = new Set(ChromeUtils.getAllDOMProcesses().flatMap((/** @type {any} */ { remoteType, osPid }) => (remoteType ? osPid : [])));
  await new Promise((resolve) => {
    setTimeout(resolve, ms);
    asking.set(question, (pid) => unanswered.delete(pid) && !unanswered.size && resolve(undefined));
    Services.ppmm.broadcastAsyncMessage(ASK, question);
  });
  asking.delete(question);
}
