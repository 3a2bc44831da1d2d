// Recording in a person's own Chrome. It holds the page as a flow does, so it reaches only what the allowlist allows.

import { Job } from '../../worker/job.js';
import { Failure, ignore } from '../../worker/problems.js';
import { Journal } from '../../worker/record/journal.js';
import { Recording } from '../../worker/record/recording.js';
import { flowYaml } from '../../worker/record/yaml.js';
import { pages } from './pages.js';

const POPUP_POLL_MS = 100;
const START_MS = 5000;

/** @type {Command} */
const START = { action: 'flush', wait_ms: START_MS, max_ms: START_MS };

/** @type {Map<number, Journal>} By tab, until its bar is closed: a recording that was cut off carries on from here. */
const journals = new Map();

chrome.tabs.onRemoved.addListener((tabId) => journals.delete(tabId));

/**
 * Starts recording a page, and resolves once its bar shows.
 * @param {import('./pages.js').Page} page
 */
export async function recordPage(page) {
  const { controller, tabId } = page;
  if ((page.holder ?? controller).session?.addOns.has(Recording)) return;
  if (controller.flow) throw new Failure('a flow is running on this page');
  const flow = (controller.flow = { tabIds: [tabId] });
  const letGo = async () => {
    if (controller.flow !== flow) return;
    controller.flow = undefined;
    await controller.release('');
  };
  try {
    const { failure } = await controller.run(START, new AbortController().signal);
    const { session } = controller;
    if (failure || !session) throw new Failure(failure ?? 'the tab was let go');
    if (controller.currentGate?.refusal) throw new Failure('recording needs the debugger, which Chrome refused for this tab');
    clearTimeout(controller.idleTimer);
    const job = new Job(session, START, new AbortController().signal);
    const recording = session.addOn(Recording);
    recording.journal = journals.get(tabId) ?? new Journal();
    journals.set(tabId, recording.journal);
    recording.keeper = {
      yaml: () => flowYaml(recording.journal.flow()),
      onClose() {
        journals.delete(tabId);
        void recording.catchUp(job, START_MS).then(letGo);
      },
    };
    await recording.start();
    void followPopups(job, controller, flow.tabIds).then(letGo);
    await recording.catchUp(job, START_MS);
  } catch (error) {
    await letGo();
    throw error;
  }
}

/**
 * Takes in the allowed tabs that the recorded ones open, for as long as the session lasts.
 * @param {Job} job
 * @param {import('./controller.js').Controller} controller
 * @param {number[]} tabIds
 */
async function followPopups(job, controller, tabIds) {
  const recording = job.session.addOn(Recording);
  const tried = new WeakSet([controller.page]);
  while (controller.session === job.session) {
    // Another command may have set it, and a person who thinks is not idle.
    clearTimeout(controller.idleTimer);
    for (const page of tabIds.flatMap((tabId) => pages.get(tabId) ?? []).filter((each) => !tried.has(each))) {
      tried.add(page);
      const tab = await controller.adopt(job, page).catch(ignore);
      if (tab) recording.navigations.of(tab).url = tab.main.url;
      recording.showEverywhere();
    }
    await job.pause(POPUP_POLL_MS);
  }
}
