// A user context's cookies.

/** @typedef {import('./user-context.js').UserContext} UserContext */

const LOOPBACK = /^(localhost|.*\.localhost|127\.[\d.]+|\[::1\])$/;
/** @type {Record<string, number>} As nsICookie numbers them. */
const SAME_SITE = { none: 0, lax: 1, strict: 2, unset: 256 };
const [HTTP, HTTPS] = [1, 2];

/** @type {(context: UserContext, url: string) => Promise<Cookie[]>} Those that a page there would be sent, in their order. */
export async function cookiesFor(context, url) {
  const { protocol, hostname, pathname } = new URL(url);
  /** @param {any} cookie */
  const isSent = ({ domain, path, isSecure, isSession, expiry, partitionKey }) => (domain.startsWith('.') ? `.${hostname}`.endsWith(domain) : domain === hostname.replace(/[[\]]/g, ''))
    && `${pathname}/`.startsWith(path.endsWith('/') ? path : `${path}/`)
    && (!isSecure || protocol === 'https:' || LOOPBACK.test(hostname))
    && (isSession || expiry > Date.now())
    && (!partitionKey || `.${hostname}`.endsWith(`.${partitionKey.split(/[,)]/)[1]}`));
  return (await context.cookies()).filter(isSent).sort((a, b) => b.path.length - a.path.length);
}

/** @type {(context: UserContext, cookie: NewCookie) => Promise<boolean>} */
export async function setCookie(context, { url, name, value, domain, path, secure, httpOnly, sameSite, expires }) {
  const host = url && new URL(url).hostname;
  const bare = domain?.replace(/^\./, '');
  if (host && bare && !`.${host}`.endsWith(`.${bare}`)) return false;
  // The protocol's own command encodes a value that is not ASCII twice.
  return context.connection.inWindow('restoreCookie', context.current?.id ?? '', {
    name, value, domain: host && bare && /[a-z]/i.test(bare) ? `.${bare}` : domain ?? host, path: path ?? '/', isSecure: Boolean(secure), isHttpOnly: Boolean(httpOnly),
    isSession: !expires, expiry: expires ? Math.round(expires * 1000) : Number.MAX_SAFE_INTEGER, sameSite: SAME_SITE[sameSite?.toLowerCase() ?? 'unset'], schemeMap: secure ? HTTPS : HTTP,
  }).then(() => true, () => false);
}

/** @type {(context: UserContext, cookie?: Cookie) => Promise<unknown>} With no cookie it deletes all. */
export function deleteCookies({ connection, id }, cookie) {
  const filter = cookie && { name: cookie.name, domain: cookie.domain, path: cookie.path };
  return connection.send('storage.deleteCookies', { filter, partition: { type: 'storageKey', userContext: id } });
}
