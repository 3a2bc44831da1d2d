// The style sheets, images and fonts that a traced page has loaded.

const TYPES = new Set(['Stylesheet', 'Image', 'Font']);
const RESOURCE_BYTES = 5 * 2 ** 20;
const TEST_BYTES = 50 * 2 ** 20;
const SHARED_BYTES = 64 * 2 ** 20;

/** @typedef {{urls: string[], type: string, step: number, body: Promise<BodyText | undefined>}} Resource */

/** @type {Map<string, Promise<BodyText | undefined>>} Tests load the same files, so those that a server has given a version are read once. */
const shared = new Map();
let sharedBytes = 0;

export class Resources {
  constructor() {
    /** @type {Resource[]} */
    this.list = [];
    /** @type {Set<string>} */
    this.versions = new Set();
    this.bytes = 0;
    /** @type {number[]} The step of each that did not fit. */
    this.leftOut = [];
  }

  /**
   * @param {{id: string, source: Source, type?: string, urls: string[], headers: Record<string, string>, bytes?: number}} loaded `urls` has its redirects too.
   * @param {number} step
   */
  add({ id, source, type = '', urls, headers, bytes = 0 }, step) {
    if (!TYPES.has(type) || !/^(https?|file):/.test(urls[0]) || urls[0].endsWith('/favicon.ico')) return;
    const stamp = headers.etag ?? headers['last-modified'];
    const version = stamp && [...urls, stamp, headers['content-length']].join(' ');
    if (version && this.versions.has(version)) return;
    const size = Number(headers['content-length']) || bytes;
    if (size > RESOURCE_BYTES || this.bytes + size > TEST_BYTES) {
      this.leftOut.push(step);
      return;
    }
    this.bytes += size;
    const body = shared.get(version ?? '') ?? source.responseBody(id).catch(() => undefined);
    this.list.push({ urls, step, body, type: type === 'Stylesheet' ? 'text/css' : headers['content-type']?.split(';')[0] ?? '' });
    if (!version) return;
    this.versions.add(version);
    if (!shared.has(version)) share(version, body);
  }
}

/** @type {(version: string, body: Promise<BodyText | undefined>) => void} */
function share(version, body) {
  shared.set(version, body);
  void body.then((read) => {
    if (!read) shared.delete(version);
    if ((sharedBytes += read?.text.length ?? 0) < SHARED_BYTES) return;
    shared.clear();
    sharedBytes = 0;
  });
}
