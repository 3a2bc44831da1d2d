// Saves the cookies and storage of a login, and gives them to another session.

import { evaluate, worldOf } from '../page-calls.js';
import { Failure } from '../problems.js';
import { goBlank } from '../reset.js';
import { loadOriginState, saveOriginState } from '../scripts/origin-state.js';
import { allCookies } from './cookies.js';

/** @typedef {import('../job.js').Job} Job */

const STEP_MS = 30000;
const EMPTY_PAGE = { status: 200, headers: [{ name: 'content-type', value: 'text/html' }], base64: btoa('<!doctype html><link rel=icon href=data:,>') };

/** @param {Job} job */
export async function stateSave(job) {
  /** @type {Record<string, any>} */
  const origins = {};
  // Leaving the page first lets its pagehide handlers write.
  for (const origin of Array.from(job.session.topOrigins).filter((each) => each.startsWith('http'))) {
    const state = await onEmptyPage(job, origin, `(${saveOriginState})()`);
    for (const warning of state.warnings ?? []) job.warn(warning);
    if (holdsAnything({ ...state, warnings: undefined })) origins[origin] = state;
  }
  return { origins, cookies: await allCookies(job) };
}

/**
 * @param {unknown} value
 * @returns {boolean}
 */
function holdsAnything(value) {
  return typeof value === 'object' && value !== null ? Object.values(value).some(holdsAnything) : value !== undefined;
}

/** @param {Job} job */
export async function stateLoad(job) {
  const { origins, cookies } = job.args.state;
  const settable = cookies.map((/** @type {any} */ cookie) => ({ ...cookie, expires: cookie.session ? undefined : cookie.expires }));
  if (settable.length) await job.send('Network.setCookies', { cookies: settable });
  if (!Object.keys(origins).length) return;
  for (const [origin, state] of Object.entries(origins)) await onEmptyPage(job, origin, `(${loadOriginState})(${JSON.stringify(state)})`);
  await goBlank(job);
  await job.send('Page.resetNavigationHistory');
}

/**
 * Evaluates on an empty document of an origin, which neither its server nor its service worker hears of.
 * @param {Job} job
 * @param {string} origin
 * @param {string} expression
 */
async function onEmptyPage(job, origin, expression) {
  const { tab, session: { routes } } = job;
  const url = `${origin}/.flowctl-empty`;
  const route = await job.answer(tab, routes.add({ url, response: EMPTY_PAGE }));
  try {
    const { loaderId, errorText } = await job.send('Page.navigate', { url });
    if (errorText || !(await job.until(() => tab.main.loaders.includes(loaderId) && tab.main.loaded, STEP_MS))) {
      throw new Failure(`could not reach the storage of ${origin}`);
    }
    const world = await worldOf(job, tab.main, STEP_MS);
    const { result, exceptionDetails } = await job.answer(tab, evaluate(world, expression), STEP_MS);
    if (exceptionDetails) throw new Failure(`the storage of ${origin} could not be carried over: ${exceptionDetails.exception?.description}`);
    return result.value;
  } finally {
    await job.answer(tab, routes.remove((each) => each === route));
  }
}
