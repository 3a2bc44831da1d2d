// A user context's cookies.

/** @typedef {import('./user-context.js').UserContext} UserContext */

const LOOPBACK = /^(localhost|.*\.localhost|127\.[\d.]+|\[::1\])$/;

/** @type {(context: UserContext, method: string, params: object) => Promise<unknown>} */
const send = ({ connection, id }, method, params) => connection.send(method, { ...params, partition: { type: 'storageKey', userContext: id } });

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
  const cookie = {
    name, value: { type: 'string', value }, domain: host && bare && /[a-z]/i.test(bare) ? `.${bare}` : domain ?? host, path, secure, httpOnly,
    sameSite: sameSite?.toLowerCase(), expiry: expires && Math.round(expires),
  };
  return send(context, 'storage.setCookie', { cookie }).then(() => true, () => false);
}

/** @type {(context: UserContext, cookie?: Cookie) => Promise<unknown>} With no cookie it deletes all. */
export function deleteCookies(context, cookie) {
  return send(context, 'storage.deleteCookies', { filter: cookie && { name: cookie.name, domain: cookie.domain, path: cookie.path } });
}
