// What allowlisted pages are given as they load. Other pages are given nothing.

import { ignore } from '../../worker/problems.js';
import { drivableUrl } from '../allowlist.js';
import { allowlist } from './policy.js';

/**
 * Each entry reaches every allowlisted document: from its start, or from the moment that it is allowed.
 * A script may arrive twice.
 * @type {{id: string, world: 'MAIN' | 'ISOLATED', js: string[]}[]}
 */
const PAGE_SCRIPTS = [
  { id: 'capture', world: 'MAIN', js: ['own/page/capture.js', 'own/page/capture-calls.js', 'page/main-world/internals.js'] },
  { id: 'relay', world: 'ISOLATED', js: ['own/page/relay.js', 'toolbox/launcher.js'] },
];

const KEPT_ADDRESSES = 100;
const PREFIX_REGEX = /^\^(https\??|http):(?:\\?\/){2}((?:[\w:-]|\\[.-])+)(\\?\/(?:[\w/~%=&-]|\\[./?-])*)(?:\.\*\$?)?$/;

/** @type {Set<string>} Addresses that only a regex allows, as they were met. */
const addresses = new Set();
/** @type {Promise<unknown>} */
let registering = Promise.resolve();
/** @type {string | undefined} */
let registered;

/**
 * A match pattern without a port would match every port.
 * @param {URL} url
 */
function matchPattern({ protocol, hostname, port, pathname, search }) {
  return `${protocol}//${protocol === 'file:' ? '' : `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`}${pathname}${search}`;
}

/**
 * @param {string} source
 * @returns {string[]} The match patterns of a regex that is just the start of an address.
 */
function prefixPatterns(source) {
  const [, scheme, host, path] = PREFIX_REGEX.exec(source) ?? [];
  const schemes = scheme === 'https?' ? ['http', 'https'] : [scheme];
  return scheme ? schemes.flatMap((each) => URL.parse(`${each}://${host}${path}`.replaceAll('\\', '')) ?? []).map((url) => `${matchPattern(url)}*`) : [];
}

/** Has the browser itself inject, which alone comes before a page's own scripts. */
export function registerScripts() {
  registering = registering.catch(console.error).then(async () => {
    const groups = {
      domains: allowlist.domains.map(({ host, wide }) => `*://${wide ? '*.' : ''}${host}/*`),
      patterns: [
        ...allowlist.patterns.flatMap(({ regex }) => prefixPatterns(regex.source)),
        ...Array.from(addresses).filter((address) => allowlist.allows(address)).map((address) => matchPattern(new URL(address))),
      ],
    };
    if (JSON.stringify(groups) === registered) return;
    const wanted = Object.entries(groups).filter(([, matches]) => matches.length).flatMap(([group, matches]) => PAGE_SCRIPTS.map((script) => ({
      ...script, id: `${script.id} ${group}`, matches, allFrames: true, matchOriginAsFallback: group === 'domains', runAt: /** @type {const} */ ('document_start'),
    })));
    // They are changed in place, so that a page that is loading meanwhile misses nothing.
    const present = (await chrome.scripting.getRegisteredContentScripts()).map(({ id }) => id);
    const unwanted = present.filter((id) => !wanted.some((script) => script.id === id));
    if (unwanted.length) await chrome.scripting.unregisterContentScripts({ ids: unwanted });
    await chrome.scripting.updateContentScripts(wanted.filter(({ id }) => present.includes(id)));
    await chrome.scripting.registerContentScripts(wanted.filter(({ id }) => !present.includes(id)));
    registered = JSON.stringify(groups);
  });
  return registering.catch(console.error);
}

/**
 * The browser cannot match a regex, so such an address is registered while its server is being asked.
 * @param {string} address
 */
export function expectAddress(address) {
  const url = drivableUrl(address);
  if (!url || allowlist.rulesFor(address)[0]?.kind !== 'patterns' || matchPattern(url).includes('*')) return;
  addresses.add(url.href);
  if (addresses.size > KEPT_ADDRESSES) addresses.delete(String(addresses.values().next().value));
  void registerScripts();
}

/**
 * @param {number} tabId
 * @returns {Promise<string[]>} The ids of the tab's allowed documents that only allowed ones surround, the top one first.
 */
export async function allowedDocuments(tabId) {
  const frames = (await chrome.webNavigation.getAllFrames({ tabId }).catch(ignore)) ?? [];
  /** @type {(frame: typeof frames[0]) => string[]} */
  const collect = (frame) => (allowlist.allows(frame.url) || (frame.frameId !== 0 && frame.url === 'about:srcdoc')
    ? [frame.documentId, ...frames.filter(({ parentDocumentId }) => parentDocumentId === frame.documentId).flatMap(collect)]
    : []);
  return frames.filter(({ frameId }) => frameId === 0).flatMap(collect);
}

/**
 * For documents that were there before their rule, or that the registration came too late for.
 * @param {number} tabId
 */
export async function injectNow(tabId) {
  await Promise.all((await allowedDocuments(tabId)).flatMap((documentId) => PAGE_SCRIPTS.map(({ world, js }) => (
    chrome.scripting.executeScript({ target: { tabId, documentIds: [documentId] }, world, files: js, injectImmediately: true }).catch(ignore)))));
}

/**
 * Has a page whose rule was taken away forget what was captured, and capture no more.
 * @param {number} tabId
 */
export async function stopCapture(tabId) {
  await chrome.tabs.sendMessage(tabId, 'stop').catch(ignore);
}
