// The event window that each download belongs to.

import { remember } from './bounded.js';

const KEPT_WINDOWS = 100;
/** A data: URL holds the whole file. */
const URL_CHARS = 2000;

export class Downloads {
  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    /** @type {import('./event-window.js').EventWindow[]} Those in which one was asked for. */
    this.windows = [];
  }

  /**
   * The page has asked for a download, which begins once the server answers.
   * @param {string} url
   */
  asked(url) {
    url = url.slice(0, URL_CHARS);
    const { window, leftovers } = this.session;
    leftovers.note('a download');
    const early = window.downloads.find((each) => !each.asked && each.url === url);
    if (early) early.asked = true;
    else window.downloads.push({ url, asked: true, begun: false });
    if (!this.windows.includes(window)) remember(this.windows, window, KEPT_WINDOWS);
  }

  /**
   * @param {string} url It differs from what was asked for after a redirect.
   * @returns {number} The download's window.
   */
  begun(url) {
    url = url.slice(0, URL_CHARS);
    const { session } = this;
    const awaited = this.windows.flatMap((window) => window.downloads.filter(({ begun }) => !begun).map((download) => ({ window, download })));
    const match = awaited.find(({ download }) => download.url === url) ?? awaited.find(({ window }) => window === session.window);
    if (match) match.download.begun = true;
    else session.window.downloads.push({ url, asked: false, begun: true });
    session.changed();
    return (match?.window ?? session.window).number;
  }
}
