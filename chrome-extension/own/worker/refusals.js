// What would reach past the current page.

import { Failure } from '../../worker/problems.js';
import { allowlist } from './policy.js';

/** @param {string} url */
export function notAllowed(url) {
  return `${url} is not on the allowlist: add it in the extension's popup or options`;
}

/** @type {(cookie: {url?: string, domain?: string}, pageUrl: string) => void} */
export function requireOwnSite({ url, domain }, pageUrl) {
  const host = URL.parse(pageUrl)?.hostname;
  const ownDomain = domain ? `.${host}`.endsWith(`.${domain.replace(/^\./, '')}`) : Boolean(url);
  if (!host || !ownDomain || (url && URL.parse(url)?.hostname !== host)) throw new Failure('in your own Chrome, cookies reaches only the current site');
}

/**
 * Runs in a new document before its own scripts.
 * @param {{host: string, wide: boolean}[]} domains
 * @param {string[]} patterns
 */
function isAllowedHere(domains, patterns) {
  try {
    /** @type {Window} */
    let view = window;
    while (view.location.protocol === 'about:' && view !== view.parent) view = view.parent;
    const url = new URL(view.location.href);
    url.username = url.password = '';
    return domains.some(({ host, wide }) => url.hostname === host || (wide && url.hostname.endsWith(`.${host}`)))
      || patterns.some((pattern) => new RegExp(pattern).test(url.href));
  } catch {
    return false;
  }
}

/**
 * The browser runs a script for new documents in every frame, and in the next page before the debugger can let go.
 * @param {string} source It must parse by itself, so that it cannot close the block.
 */
export function confineScript(source) {
  const rules = JSON.stringify([allowlist.domains, allowlist.patterns.map(({ regex }) => regex.source)]);
  return `if ((${isAllowedHere})(...${rules})) {\n${source}\n}`;
}
