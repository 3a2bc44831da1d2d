// Saves the cookies and storage of a login, and gives them to another session.

import { worldOf } from '../page-calls.js';
import { Failure, quote } from '../problems.js';
import { goBlank } from '../reset.js';
import { loadOriginState, saveOriginState } from '../scripts/origin-state.js';

const STEP_MS = 30000;
const FRAME_MS = 5000;
const EMBEDDED_SITES = 20;
const EMPTY_PATH = '/.flowctl-empty';
const EMPTY_PAGE = { status: 200, headers: [{ name: 'content-type', value: 'text/html' }], base64: btoa('<!doctype html><link rel=icon href=data:,>') };

/**
 * The cookies are added by the browser's pipe, which alone can list them.
 * @param {Job<'state_save'>} job
 */
export async function stateSave(job) {
  /** @type {Record<string, any>} */
  const origins = {};
  const { top = [], embedded = [] } = Object.groupBy(job.session.nestings, (nesting) => (nesting.includes(' ') ? 'embedded' : 'top'));
  if (embedded.length > EMBEDDED_SITES) job.warn(`the login embeds ${embedded.length} sites, and only the storage of the first ${EMBEDDED_SITES} is kept`);
  // Leaving the page first lets its pagehide handlers write.
  for (const nesting of [...top, ...embedded.slice(0, EMBEDDED_SITES)]) {
    const state = await onEmptyPage(job, nesting, `(${saveOriginState})()`).catch((error) => {
      if (!nesting.includes(' ') || job.signal.aborted) throw error;
      // A flow that never needed an advertisement's storage must not fail for it.
      return { warnings: [error.message] };
    });
    for (const warning of state.warnings ?? []) job.warn(warning);
    if (holdsAnything({ ...state, warnings: undefined })) origins[nesting] = state;
  }
  return origins;
}

/**
 * @param {unknown} value
 * @returns {boolean}
 */
function holdsAnything(value) {
  return typeof value === 'object' && value !== null ? Object.values(value).some(holdsAnything) : value !== undefined;
}

/** @param {Job<'state_load'>} job */
export async function stateLoad(job) {
  const { origins, cookies } = job.args.state;
  await Promise.all(cookies.map((cookie) => restoreCookie(job, cookie)));
  if (!Object.keys(origins).length) return;
  for (const [nesting, state] of Object.entries(origins)) await onEmptyPage(job, nesting, `(${loadOriginState})(${JSON.stringify(state)})`);
  await goBlank(job);
  await job.drive((driver) => driver.clearHistory());
}

/**
 * @param {Job} job
 * @param {Cookie} cookie As the browser listed it.
 */
async function restoreCookie(job, cookie) {
  if (!(await job.drive((driver) => driver.restoreCookie(cookie)))) throw new Failure(`the browser refused the login's cookie ${quote(cookie.name)} for ${cookie.domain}`);
}

/**
 * Evaluates on an empty document of an origin, which neither its server nor its service worker hears of.
 * @param {Job} job
 * @param {string} nesting The origin, after those that embed it.
 * @param {string} expression
 */
async function onEmptyPage(job, nesting, expression) {
  const { tab, session: { routes } } = job;
  const [top, ...embedded] = nesting.split(' ');
  const owner = [top, ...embedded].reverse().join(' in ');
  const unreachable = new Failure(`could not reach the storage of ${owner}`);
  const route = await job.answer(tab, routes.add({ url: `**${EMPTY_PATH}`, response: EMPTY_PAGE }));
  try {
    const { documentId = '', error } = await job.drive((driver) => driver.navigate(top + EMPTY_PATH));
    if (error || !(await job.until(() => tab.main.documents.includes(documentId) && tab.main.loaded, STEP_MS))) throw unreachable;
    let frame = tab.main;
    for (const [depth, origin] of embedded.entries()) {
      // The browser refuses a frame that has the address of one around it.
      const url = `${origin}/${depth}${EMPTY_PATH}`;
      const embed = `new Promise((onload) => document.body.append(Object.assign(document.createElement('iframe'), { src: ${JSON.stringify(url)}, onload }))).then(() => {})`;
      await job.answer(tab, tab.driver.evaluate(await worldOf(job, frame, STEP_MS), embed), STEP_MS);
      const inner = () => tab.frames.values().find((each) => each.url === url && each.origin === origin);
      await job.until(inner, FRAME_MS);
      frame = inner() ?? await Promise.reject(unreachable);
    }
    const { value, thrown } = await job.answer(tab, tab.driver.evaluate(await worldOf(job, frame, STEP_MS), expression), STEP_MS);
    if (thrown) throw new Failure(`the storage of ${owner} could not be carried over: ${thrown}`);
    return value;
  } finally {
    await job.answer(tab, routes.remove((each) => each === route));
  }
}
