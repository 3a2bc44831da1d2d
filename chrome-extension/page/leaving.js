// The navigations that a page begins.

import { host, notifyWorker } from './host.js';

/** @type {AbortController | undefined} */
let staying;

/**
 * @param {(event: any) => void} listener
 * @param {AbortSignal} [signal]
 */
function onNavigate(listener, signal) {
  /** @type {any} */ (globalThis).navigation?.addEventListener('navigate', listener, { signal });
}

/** The browser tells of a download only once its server has answered. */
export function watchForDownloads() {
  onNavigate((event) => {
    if (event.downloadRequest !== null) notifyWorker(`download ${event.destination.url.slice(0, 2000)}`);
  });
}

/** Setting out for an address such as tel: would cost the tab its debugger, and the browser of a test has no other app to open. */
export function stayInBrowser() {
  onNavigate((event) => {
    if (!/^(https?|file|about|blob|data|filesystem|javascript):/.test(event.destination.url) && host.isForTests()) event.preventDefault();
  });
}

/**
 * While a step takes the tab elsewhere, a redirect or reload by this page would cancel that.
 * @param {{ms: number}} call
 */
export function stayPut({ ms }) {
  mayLeave();
  staying = new AbortController();
  onNavigate((event) => {
    if (!event.destination.sameDocument && event.navigationType !== 'traverse' && event.downloadRequest === null) event.preventDefault();
  }, AbortSignal.any([staying.signal, AbortSignal.timeout(ms)]));
}

export function mayLeave() {
  staying?.abort();
}
