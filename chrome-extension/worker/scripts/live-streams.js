// Runs in the page's own world, and in workers.

/**
 * Keeps the bodies that a Go handler is still writing, for paceStreams. The worker calls claim, push, fail and ended.
 * @returns {LiveStreams}
 */
export function liveStreams() {
  const key = Symbol.for('flowctl.live');
  const scope = /** @type {any} */ (globalThis);
  if (key in scope) return scope[key];
  /** @type {Set<{url?: string}>} The fetches that have no answer yet. */
  const waiting = new Set();
  /** @type {Map<number, {body: ReadableStream, controller: ReadableByteStreamController, ending: PromiseWithResolvers<unknown>, over?: boolean}>} */
  const streams = new Map();
  /** @type {(id: number, end: (controller: ReadableByteStreamController) => void) => void} */
  const finish = (id, end) => {
    const stream = streams.get(id);
    if (!stream || stream.over) return;
    stream.over = true;
    stream.ending.resolve(true);
    end(stream.controller);
  };

  /** @type {LiveStreams} */
  const live = {
    expect(address, answer) {
      const entry = { url: URL.parse(address, globalThis.document?.baseURI ?? location.href)?.href.replace(/#.*/, '') };
      waiting.add(entry);
      return answer.finally(() => waiting.delete(entry));
    },
    claim(id, url) {
      const entry = Array.from(waiting).find((each) => each.url === url);
      if (!entry) return false;
      waiting.delete(entry);
      /** @type {any} */
      let controller;
      const body = new ReadableStream({ type: 'bytes', start: (given) => void (controller = given), cancel: () => finish(id, () => {}) });
      streams.set(id, { body, controller, ending: Promise.withResolvers() });
      return true;
    },
    take(id, signal) {
      const abort = () => finish(id, (controller) => controller.error(signal?.reason));
      if (signal?.aborted) abort();
      signal?.addEventListener('abort', abort);
      return streams.get(id)?.body;
    },
    push(id, base64, last) {
      const stream = streams.get(id);
      if (base64 && stream && !stream.over) stream.controller.enqueue(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
      if (last) {
        finish(id, (controller) => {
          controller.close();
          controller.byobRequest?.respond(0);
        });
      }
    },
    fail: (id) => finish(id, (controller) => controller.error(new TypeError('network error'))),
    ended: (id) => streams.get(id)?.ending.promise,
  };
  Object.defineProperty(scope, key, { value: live });
  return live;
}
