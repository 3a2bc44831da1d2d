// What a user context has stored.

import { contextOf } from './report.js';

const { CLEAR_ALL_CACHES, CLEAR_DOM_QUOTA, CLEAR_DOM_STORAGES, CLEAR_HSTS } = Ci.nsIClearDataService;

/** @type {(id: string, origin?: string) => Promise<unknown>} */
export async function clearStorage(id, origin) {
  if (!origin) return;
  const principal = Services.scriptSecurityManager.createContentPrincipal(Services.io.newURI(origin), contextOf(id).originAttributes);
  const failed = await Promise.all([
    new Promise((resolve) => Services.clearData.deleteDataFromPrincipal(principal, true, CLEAR_DOM_QUOTA | CLEAR_DOM_STORAGES, resolve)),
    // They are partitioned by more than the principal.
    new Promise((resolve) => Services.clearData.deleteData(CLEAR_ALL_CACHES, resolve)),
  ]);
  if (failed.some(Boolean)) throw new Error(`the storage of ${origin} could not be cleared`);
}

/** All user contexts share these. */
export function forgetHosts() {
  return new Promise((resolve) => Services.clearData.deleteData(CLEAR_HSTS, resolve));
}

export function clearClipboard() {
  Services.clipboard.emptyClipboard(Ci.nsIClipboard.kGlobalClipboard);
}

/** @type {(a: any, b: any) => number} A page is sent them in this order. */
const byAge = (a, b) => a.creationTime - b.creationTime;

/** @param {string} id Unlike the protocol's list, it says which site each is partitioned by. */
export function cookies(id) {
  const { userContextId } = contextOf(id).originAttributes;
  return Services.cookies.getCookiesWithOriginAttributes(JSON.stringify({ userContextId })).sort(byAge).map((/** @type {any} */ cookie) => {
    const { name, value, host: domain, path, isSecure, isHttpOnly, isSession, expiry, sameSite, schemeMap, isPartitioned, originAttributes: { partitionKey } } = cookie;
    return { name, value, domain, path, isSecure, isHttpOnly, isSession, expiry: Math.min(expiry, Number.MAX_SAFE_INTEGER), sameSite, schemeMap, isPartitioned, partitionKey };
  });
}

/** @type {(id: string, cookie: any) => void} Takes one as `cookies` listed it. */
export function restoreCookie(id, { name, value, domain, path, isSecure, isHttpOnly, isSession, expiry, sameSite, schemeMap, isPartitioned, partitionKey }) {
  const { userContextId } = contextOf(id).originAttributes;
  const { result } = Services.cookies.add(domain, path, name, value, isSecure, isHttpOnly, isSession, expiry, { userContextId, partitionKey }, sameSite, schemeMap, isPartitioned);
  if (result !== Ci.nsICookieValidation.eOK) throw new Error('the cookie is not valid');
}
