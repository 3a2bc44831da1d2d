// Takes a tab to an address.

import { Failure } from '../../problems.js';
import { networkError } from './errors.js';

/** @typedef {import('./target.js').Target} Target */

/** The session may open Firefox's own pages too, where a flow's script would have all its privileges. */
const FOR_PAGES = /^(https?:|file:|data:|about:(blank|srcdoc)([?#]|$))/;

/** @type {(target: Target, url: string) => Promise<Navigated>} */
export async function navigate(target, url) {
  const { href = url } = URL.parse(url) ?? {};
  if (!FOR_PAGES.test(href)) return { error: 'net::ERR_UNKNOWN_URL_SCHEME' };
  if (href.startsWith('file:') && target.context.firefox.options.refuseFiles) {
    throw new Failure('Firefox cannot be kept to the files that flows may read, so it opens none here; serve the folder, or use Chromium');
  }
  /** @type {import('./target.js').Navigation | undefined} */
  let navigation;
  const arrived = new Promise((resolve) => {
    target.awaitsNavigation = (started) => (navigation = Object.assign(started, { onArrival: () => resolve(undefined) }));
  });
  // The command is never answered if the old page finishes loading as it is left.
  const answered = target.connection.send('browsingContext.navigate', { context: target.id, url: href, wait: 'none' });
  const refusal = await Promise.race([answered, arrived]).then(() => '', (error) => error.message);
  target.awaitsNavigation = undefined;
  if (/^(invalid argument|no such frame)/.test(refusal)) throw new Error(refusal);
  const { documentId, committed, status, error } = navigation ?? {};
  if (!refusal) return { documentId, isDownload: Boolean(navigation) && !committed && status !== undefined };
  return { documentId, error: /^net::ERR_(?!ABORTED)/.test(error ?? '') ? error : /NS_/.test(refusal) ? networkError(refusal) : 'net::ERR_ABORTED' };
}
