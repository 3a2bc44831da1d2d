// What of an address will be the same in a replay.

const GENERATED_SEGMENT = /^\d+$|\d{3}|(?=[a-f]*\d)[\da-f]{8}|^(?=.*\d)[\w=]{16,}$/i;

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
 * It never uses url_contains: "/products" would already hold on /products/new.
 * @param {string} address
 * @param {string} [base]
 * @returns {{url_is: string} | {url_matches: string}}
 */
export function urlExpectation(address, base) {
  const { origin, path } = placeOf(address);
  if (address === origin + path && !looksGenerated(path)) return { url_is: origin === base && !path.startsWith('//') ? path : address };
  const escape = (/** @type {string} */ text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const pattern = path.split('#').map((part) => part.split('/').map((segment) => (GENERATED_SEGMENT.test(segment) ? '[^/]+' : escape(segment))).join('/'));
  return { url_matches: `^${origin === base ? '[^/]+//[^/]+' : escape(origin)}${pattern.join('(\\?[^#]*)?#')}([?#]|$)` };
}
