// What is gathered after a failure.

import { TIMED_OUT } from './job.js';
import { callPage, loadScript } from './page-calls.js';
import { failurePicture } from './picture.js';
import { ignore, shorten } from './problems.js';
import { isUnanswered, isWorkerScript } from './requests.js';
import { framesOf, reach } from './targets.js';

/** @typedef {{job: Job<Partial<Claims & Args['drag'] & Args['scroll']>>, problem: Problem}} Failed */

const INSPECT_MS = 4000;
const LISTED = 5;
/** After so many more actions, a text that was set without keys is an unlikely cause. */
const KEYLESS_ACTIONS = 2;
const KEYLESS_NOTE = 'an earlier text was set without key events; if the page listens for keys, add keys: true where it is typed';
const URL_CHARS = 2000;

/** The little that must be known of earlier commands. */
class History {
  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    /** @type {Failed | undefined} Set while the latest command is one that failed. */
    this.failed = undefined;
    this.tabsOpened = session.tabsOpened;
    /** The last click opened a dialog or a tab. */
    this.clickWasFelt = false;
    /** @type {{documentId?: string, actionsSince: number} | undefined} The last text that was set without key events. */
    this.keyless = undefined;
  }
}

/**
 * Hears of every command as it ends.
 * @param {Job<any>} job
 * @param {Problem | undefined} problem
 */
export function noteCommand(job, problem) {
  const { session, command: { action } } = job;
  const history = session.addOn(History);
  if (problem || action !== 'flush') history.failed = problem && { job, problem };
  if (action === 'click' || action === 'tap') history.clickWasFelt = false;
  history.clickWasFelt ||= session.window.dialogs.items.length > 0 || session.tabsOpened !== history.tabsOpened;
  history.tabsOpened = session.tabsOpened;
  if (problem || !job.command.begins) return;
  if (action === 'type' && job.args.text && !job.args.keys && !job.args.delay_ms) history.keyless = { documentId: session.current?.main.documentId, actionsSince: 0 };
  else if (history.keyless && ++history.keyless.actionsSince > KEYLESS_ACTIONS) history.keyless = undefined;
}

/**
 * Each part is gathered as far as the page allows.
 * @param {Job} job
 */
export async function gatherEvidence(job) {
  const { session } = job;
  const { failed, clickWasFelt, keyless } = session.addOn(History);
  const tab = session.current;
  const readable = tab && !tab.ended && !tab.blank && !tab.frozen;
  const [png, inspected] = await Promise.all([
    failurePicture(job),
    readable ? job.race(inspect(job, failed, clickWasFelt).catch(ignore), INSPECT_MS) : undefined,
  ]);
  const page = (inspected !== TIMED_OUT && inspected) || { dialogs: [] };
  const { errors } = session.activity;
  // A locator with one clear successor has a likelier cause.
  const mayNeedKeys = failed && keyless && keyless.documentId === tab?.main.documentId && !('successor' in page && page.successor);
  const found = {
    ...page,
    png,
    notes: [...(page.notes ?? []), ...(mayNeedKeys ? [KEYLESS_NOTE] : [])],
    log: failed?.job.log.map(({ text, ms }) => `${ms} ms: ${text}`),
    dialogs: [...page.dialogs, ...session.window.dialogs.items.slice(-LISTED).map(({ text }) => `the browser's dialog ${JSON.stringify(shorten(text, URL_CHARS))}, now closed`)],
    console: latest(errors.filter(({ kind }) => kind !== 'network').map(describeError)),
    requests: latest(errors.filter(({ kind }) => kind === 'network').map(describeFailedLoad)),
  };
  return { ...found, open: openRequests(session).slice(-LISTED) };
}

/**
 * @param {Job} job
 * @param {Failed | undefined} failed
 * @param {boolean} clickWasFelt
 */
async function inspect(job, failed, clickWasFelt) {
  const attempt = { waitMs: 0, last: false, thorough: true, number: 0 };
  const sought = soughtBy(failed);
  const inFrame = await reach(job, sought.locators[0], attempt).catch(ignore);
  const { world } = inFrame ?? (await reach(job, undefined, attempt));
  await loadScript(job, world, 'page/evidence/inspect.js');
  // A locator that the page refuses, such as bad CSS, still leaves the rest to tell.
  const around = (/** @type {object} */ call) => callPage(job, world, 'inspectTarget', { locators: [], ...call });
  const target = await around(inFrame ? sought : {}).catch(() => around({}));
  const whole = await callPage(job, world, 'inspectDocument', { clickWasFelt });
  const mendable = failed?.job.command.target && failed.problem.kind === 'missing' && !failed.problem.details?.length;
  return { ...target, ...whole, notes: [...target.notes, ...whole.notes], successor: mendable ? target.successor : undefined };
}

/**
 * What the failed command looked for, and whether to suggest what it may have meant.
 * @param {Failed | undefined} failed
 * @returns {{locators: Locator[], text?: string, suggest?: boolean}}
 */
function soughtBy(failed) {
  if (!failed) return { locators: [] };
  const { job: { command, args }, problem: { check, key, details } } = failed;
  // The failure may already say in which frame it is.
  const suggest = !details?.some((detail) => detail.startsWith('it is in'));
  const claims = args.claims?.filter((claim) => claim.check === check);
  if (!claims?.length) {
    const locators = [command.target, args.to, args.until].flatMap((locator) => locator ?? []).filter((locator) => Object.keys(locator).some((name) => name !== 'frame'));
    const frames = (/** @type {Locator} */ locator) => JSON.stringify(framesOf(locator));
    return { locators: locators.filter((locator) => frames(locator) === frames(locators[0])), suggest };
  }
  const asserted = claims.filter(({ negated }) => !negated);
  const wants = Object.fromEntries(asserted.map((claim) => [claim.key, claim.want]));
  if (key === 'text') return { locators: [], text: wants.text, suggest };
  if (key === 'no_text') return { locators: [{ text: wants.no_text }] };
  if (key === 'selector' || key === 'no_selector') return { locators: [{ selector: wants[key] }], suggest };
  return { locators: asserted.flatMap(({ locator }) => locator ?? []).slice(0, 1), suggest: suggest && key !== 'not' && wants.visible !== false && wants.count !== 0 };
}

/** @param {Session} session */
function openRequests({ requests }) {
  // The answer to a worker's script goes to the worker, which may have had it before anyone listened.
  return Array.from(requests.open.values()).filter((exchange) => isUnanswered(exchange) && !isWorkerScript(exchange))
    .map(({ method, url, began }) => `${method} ${shorten(url, URL_CHARS)} has not been answered after ${Math.round(performance.now() - began)} ms`);
}

/**
 * The last few lines, each once.
 * @param {string[]} lines
 */
function latest(lines) {
  return lines.filter((line, i) => lines.lastIndexOf(line) === i).slice(-LISTED);
}

/** @param {{kind: string, text: string, url?: string}} error */
function describeError({ kind, text, url }) {
  const [message, frame] = text.split(/\n\s+at /);
  const place = frame?.match(/[^\s(]+:\d+:\d+/)?.[0] ?? url;
  return `${kind === 'page_error' ? 'uncaught ' : ''}${message}${place ? ` (${shorten(place, URL_CHARS)})` : ''}`;
}

/** @param {{text: string, url?: string}} error */
export function describeFailedLoad({ text, url = '' }) {
  const status = text.match(/status of (\d+)/)?.[1];
  return `${shorten(url, URL_CHARS)} ${status ? `answered ${status}` : `failed: ${text.replace('Failed to load resource: ', '')}`}`;
}
