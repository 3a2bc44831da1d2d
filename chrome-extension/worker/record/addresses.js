// What of an address will be the same in a replay.

import { urlForms } from '../../page/strings.js';

const GENERATED_SEGMENT = /^\d+$|\d{3}|(?=[a-f]*\d)[\da-f]{8}|^(?=.*\d)[\w=]{16,}$/i;
/** Stands for what will differ. No address holds it. */
const GAP = '\n';

/**
 * An address without its query, which may hold tokens or a form's password, but with a fragment that is a route.
 * @param {string} address
 * @returns {{origin: string, path: string}}
 */
export function placeOf(address) {
  const url = URL.parse(address);
  if (!url) return { origin: '', path: address };
  const route = url.hash.split('?')[0];
  return { origin: `${url.protocol}//${url.host}`, path: url.pathname + (route.includes('=') ? '' : route) };
}

/**
 * @param {string} from
 * @param {string} to
 */
export function isSamePlace(from, to) {
  return JSON.stringify(placeOf(from)) === JSON.stringify(placeOf(to));
}

/** @param {string} path */
export function looksGenerated(path) {
  return path.split('/').some((segment) => GENERATED_SEGMENT.test(segment));
}

/**
 * The stretches of an address that a replay will have too: all but ids and what is in a query.
 * @param {string} address
 * @param {string} [base] Its origin is left out.
 * @returns {string[]} A single one is the whole address.
 */
function lastingParts(address, base) {
  const [, origin = '', path = '', query = '', fragment = '', routeQuery = ''] = /^([^/]+\/\/[^/?#]*)?([^?#]*)(\?[^#]*)?(#[^?]*)?(\?.*)?$/s.exec(address) ?? [];
  const withoutIds = (/** @type {string} */ text) => text.split('/').map((segment) => (GENERATED_SEGMENT.test(segment) ? GAP : segment)).join('/');
  // An anchor such as #comment-3 ends in an id.
  const anchor = /^#[/!]/.test(fragment) ? fragment : fragment.replace(/\d+$/, GAP);
  return [
    origin === base && !path.startsWith('//') ? '' : origin,
    withoutIds(path),
    query && `?${GAP}`,
    fragment && `#${fragment.includes('=') ? GAP : withoutIds(anchor.slice(1))}`,
    routeQuery && `?${GAP}`,
  ].join('').split(GAP);
}

/**
 * @param {string} address
 * @param {string} part
 */
function contains(address, part) {
  // url_contains reads both forms.
  return urlForms(address).some((form) => form.includes(part));
}

/**
 * A check that holds at one address and not at the one before it. It is empty where only ids or a query tell them apart.
 * @param {string} from
 * @param {string} to
 * @param {string} [base]
 * @returns {{url_is?: string, url_contains?: string, not?: object}}
 */
export function urlExpectation(from, to, base) {
  if (isSamePlace(from, to)) return {};
  const [left, reached] = [lastingParts(from, base), lastingParts(to, base)];
  if (reached.length === 1) return { url_is: reached[0] };
  // "/" and "/?" are in too many addresses.
  const telling = (/** @type {string[]} */ parts) => parts.filter((part) => /[a-z]/i.test(part)).sort((a, b) => b.length - a.length);
  const fresh = telling(reached).find((part) => !contains(from, part));
  if (fresh) return { url_contains: fresh };
  // Without its "?", the part also rules out the same page with another query.
  const gone = telling(left).flatMap((part) => [part.replace(/\?$/, ''), part]).find((part) => !contains(to, part));
  const not = gone ? { url_contains: gone } : left.length === 1 && { url_is: left[0] };
  const [kept] = telling(reached);
  return not ? { ...(kept && { url_contains: kept }), not } : {};
}
