// The protocol's commands that would reach past the current page.

import { allowlist } from './policy.js';

const PROFILE_WIDE = /^(Storage\.|Network\.(clearBrowser|getAllCookies|setCookies)|Page\.resetNavigationHistory)/;
const OTHER_SITE = 'in your own Chrome, cookies reaches only the current site';

/** @param {string} url */
export function notAllowed(url) {
  return `${url} is not on the allowlist: add it in the extension's popup or options`;
}

/**
 * @param {string} method
 * @param {any} params
 * @param {string} pageUrl
 * @returns {string} Why the command may not be sent, or ''.
 */
export function refusalOf(method, params, pageUrl) {
  if (PROFILE_WIDE.test(method)) return 'that would reach all the sites of your own Chrome';
  if (method === 'Page.navigate') return allowlist.allows(params.url) ? '' : notAllowed(params.url);
  if (!/^Network\.\w+Cookies?$/.test(method)) return '';
  const host = URL.parse(pageUrl)?.hostname;
  /** @type {string[]} */
  const urls = params.urls ?? (params.url ? [params.url] : []);
  const ownDomain = params.domain ? `.${host}`.endsWith(`.${params.domain.replace(/^\./, '')}`) : urls.length > 0;
  return host && ownDomain && urls.every((url) => URL.parse(url)?.hostname === host) ? '' : OTHER_SITE;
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
