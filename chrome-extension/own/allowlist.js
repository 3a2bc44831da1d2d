// Which addresses may be driven.

/** @typedef {{kind: 'domains' | 'patterns', value: string}} Rule */

const HOST_NAME = /^([a-z\d_-]+\.)*[a-z\d_-]+$/;

/** @param {string} host */
function isAddress(host) {
  return /^(\d+\.){3}\d+$|^\[.*\]$/.test(host);
}

/** @param {URL} url */
function hostOf(url) {
  return url.hostname.replace(/\.$/, '');
}

/**
 * The domain that a host's owner registered, by the browser's public suffix list.
 * Before Chrome 153, which has none to ask, each host stands alone.
 * @param {string} host
 */
export function registrableDomain(host) {
  if (host.endsWith('.localhost')) return 'localhost';
  return isAddress(host) ? host : chrome.publicSuffix?.getDomain(host, { allowUnknownSuffix: true }) ?? host;
}

/** @param {string} domain */
export function coversSubdomains(domain) {
  return !isAddress(domain) && registrableDomain(`a.${domain}`).length <= domain.length;
}

/**
 * @param {string} text A host or a whole address, as a person may type or paste it.
 * @returns {string} The host. It throws what is wrong with it.
 */
export function parseDomain(text) {
  const typed = text.trim().replace(/^\*?\./, '');
  const address = /^[a-z]+:\/\//i.test(typed) ? typed : `http://${/^[\da-f]*:[\da-f]*:[\da-f:]*$/i.test(typed) ? `[${typed}]` : typed}`;
  const url = URL.parse(address);
  const host = url && /^https?:$/.test(url.protocol) ? hostOf(url) : '';
  if (!isAddress(host) && !HOST_NAME.test(host)) throw new Error(`“${text.trim()}” is not a domain or an IP address.`);
  if (!isAddress(host) && chrome.publicSuffix?.isKnownSuffix(host)) {
    throw new Error(`${host} is shared by sites of many owners. Name one of them, such as example.${host}.`);
  }
  return host;
}

/**
 * @param {string} text
 * @returns {string} It throws what is wrong with it.
 */
export function parsePattern(text) {
  const pattern = text.trim();
  if (!pattern) throw new Error('An empty regex would allow every page.');
  new RegExp(pattern);
  return pattern;
}

/**
 * @param {string} address
 * @returns {URL | undefined} Without its user name, which could pose as a host. Undefined if no rule may allow it.
 */
export function drivableUrl(address) {
  const url = URL.parse(address);
  if (!url || !/^(https?|file):$/.test(url.protocol)) return undefined;
  url.username = url.password = '';
  return url;
}

/**
 * @param {string[]} texts
 * @param {(text: string) => string} parse
 * @returns {{text: string, parsed: string}[]} Those that parse. The others allow nothing.
 */
function valid(texts, parse) {
  return texts.flatMap((text) => {
    try {
      return [{ text, parsed: parse(text) }];
    } catch {
      return [];
    }
  });
}

export class Allowlist {
  /** @param {{domains: string[], patterns: string[]}} rules */
  constructor({ domains, patterns }) {
    this.domains = valid(domains, parseDomain).map(({ text, parsed }) => ({ text, host: parsed, wide: coversSubdomains(parsed) }));
    this.patterns = valid(patterns, parsePattern).map(({ text, parsed }) => ({ text, regex: new RegExp(parsed) }));
  }

  get isEmpty() {
    return !this.domains.length && !this.patterns.length;
  }

  /**
   * @param {string} address
   * @returns {Rule[]} Every rule that allows it, domains first.
   */
  rulesFor(address) {
    const url = drivableUrl(address);
    if (!url) return [];
    const own = url.protocol === 'file:' ? '' : hostOf(url);
    // A public suffix between the two, as in bucket.s3.amazonaws.com, marks another owner.
    const covering = this.domains.filter(({ host }) => host === own || (own.endsWith(`.${host}`) && registrableDomain(own).length <= host.length));
    return [
      ...covering.map(({ text }) => /** @type {Rule} */ ({ kind: 'domains', value: text })),
      ...this.patterns.filter(({ regex }) => regex.test(url.href)).map(({ text }) => /** @type {Rule} */ ({ kind: 'patterns', value: text })),
    ];
  }

  /** @param {string | undefined} address */
  allows(address) {
    return this.rulesFor(address ?? '').length > 0;
  }
}
