// The cookies action, and the jar that http steps share with the tab.

import { Failure, quote } from '../problems.js';

/** @param {Job<'cookies'>} job */
export async function cookies(job) {
  const { op, name, domain, path } = job.args;
  if (job.session.borrowed && domain !== undefined && !covers(domain, new URL(job.page.main.url).hostname)) {
    throw new Failure('in your own Chrome, cookies reaches only the current site');
  }
  if (op === 'set') return setCookies(job, [{ ...job.args, value: storable(job.args.value ?? ''), url: domain === undefined ? job.page.main.url : undefined, path: path ?? '/' }]);
  if (op === 'clear' && name === undefined && domain === undefined && !job.session.borrowed) {
    await job.drive((driver) => driver.clearCookies());
    return undefined;
  }
  const found = (await cookiesInScope(job)).filter((cookie) => (name ?? cookie.name) === cookie.name && (path ?? cookie.path) === cookie.path);
  if (op !== 'clear') return name === undefined ? Object.fromEntries(found.map((cookie) => [cookie.name, cookie.value])) : found[0]?.value ?? null;
  await Promise.all(found.map((cookie) => job.drive((driver) => driver.deleteCookie(cookie))));
  return undefined;
}

/**
 * URL-encodes a value that the browser would refuse. Any other stays as it is: it may be encoded already.
 * @param {string} value
 */
function storable(value) {
  return /[^ -~\u0080-\uffff]|;|^ | $/.test(value) ? encodeURIComponent(value.toWellFormed()) : value;
}

/**
 * @param {string} domain
 * @param {string} host
 */
function covers(domain, host) {
  return `.${host}`.endsWith(`.${domain.replace(/^\./, '')}`);
}

/**
 * @param {Job<'cookies'>} job
 * @returns {Promise<Cookie[]>}
 */
async function cookiesInScope(job) {
  const { domain, path } = job.args;
  if (domain === undefined || job.session.borrowed) {
    const { url } = job.page.main;
    return job.drive((driver) => driver.cookies(path === undefined ? url : new URL(path, url).href));
  }
  return (job.args.all ?? []).filter((cookie) => covers(cookie.domain, domain.replace(/^\./, '')));
}

/**
 * @param {Job} job
 * @param {(FlowArgs['cookies'] & {url?: string})[]} list
 * @param {boolean} [lenient] Pass over those that the browser refuses, as it does with a server's.
 */
async function setCookies(job, list, lenient) {
  for (const { url, name = '', value = '', domain, path, secure, http_only: httpOnly, same_site: sameSite, expires } of list) {
    const cookie = { url, name, value, domain, path, secure, httpOnly, sameSite, expires: secondsOf(expires) };
    if (!(await job.drive((driver) => driver.setCookie(cookie))) && !lenient) {
      throw new Failure({ message: `the browser refused the cookie ${quote(name)}`, details: ['check its domain and value; same_site: none needs secure: true'] });
    }
  }
}

/** @param {string | number | undefined} expires Seconds since the epoch, or a date. */
function secondsOf(expires) {
  if (expires === undefined) return undefined;
  const seconds = Number.isNaN(Number(expires)) ? Date.parse(String(expires)) / 1000 : Number(expires);
  if (Number.isNaN(seconds)) throw new Failure(`expires must be a date or seconds since 1970, not ${quote(expires)}`);
  // To the browser -1 means a session cookie, and 0 none given.
  return seconds === -1 ? undefined : Math.max(seconds, 1);
}

/** @param {Job<'jar_get'>} job */
export async function jarGet(job) {
  const { url } = job.args;
  if (job.session.borrowed && new URL(url).hostname !== new URL(job.page.main.url).hostname) return [];
  return (await job.drive((driver) => driver.cookies(url))).map(({ name, value }) => ({ name, value }));
}

/** @param {Job<'jar_set'>} job */
export function jarSet(job) {
  const list = job.args.cookies;
  const own = ({ url = '' }) => !job.session.borrowed || new URL(url).hostname === new URL(job.page.main.url).hostname;
  return setCookies(job, list.filter(own), true);
}
