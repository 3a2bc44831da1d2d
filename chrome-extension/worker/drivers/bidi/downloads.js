// A user context's downloads, which the broker asks for.

export class DownloadList {
  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    /** @type {{name: string, savedAs: string, url: string, window: number, path?: string, finished?: boolean, cancelled?: boolean}[]} */
    this.files = [];
    this.revision = 0;
    this.change = Promise.withResolvers();
  }

  /** @type {(method: string, params: any) => void} */
  hear(method, { url, suggestedFilename: savedAs, status, filepath }) {
    if (method === 'browsingContext.downloadWillBegin') {
      // Firefox numbers a name that is taken.
      const unnumbered = savedAs.replace(/\(\d+\)(?=(\.[^()]*)?$)/, '');
      const name = this.files.some((each) => each.savedAs === unnumbered) ? unnumbered : savedAs;
      this.session.leftovers.note('a download');
      this.files.push({ name, savedAs, url, window: this.session.downloads.begun(url) });
    } else {
      const arriving = this.files.filter((each) => each.url === url && !each.finished && !each.cancelled);
      const file = arriving.find((each) => filepath?.endsWith(each.savedAs)) ?? arriving[0];
      Object.assign(file ?? {}, { path: filepath, finished: status === 'complete', cancelled: status !== 'complete' });
    }
    this.announce();
  }

  /** @param {string} url Firefox begins no download when its request fails. */
  refuse(url) {
    const name = new URL(url).pathname.split('/').at(-1) ?? '';
    this.files.push({ name, savedAs: '', url, window: this.session.downloads.begun(url), cancelled: true });
    this.announce();
  }

  announce() {
    this.revision++;
    this.change.resolve(true);
    this.change = Promise.withResolvers();
  }

  /** @type {(revision: number, signal: AbortSignal) => Promise<object>} Answers once the list is another than that. */
  async changed(revision, signal) {
    if (revision === this.revision) await Promise.race([this.change.promise, new Promise((resolve) => signal.addEventListener('abort', resolve))]);
    return { revision: this.revision, files: this.files };
  }
}
