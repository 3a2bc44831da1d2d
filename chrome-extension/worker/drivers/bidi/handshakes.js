// Firefox tells of a socket only when its handshake leaves, which may be long after the page opened it. So the page tells first.

const EARLY_HANDSHAKES = 100;

/**
 * Runs in the page.
 * @param {(text: string) => void} send
 */
function announceSockets(send) {
  const key = Symbol.for('flowctl.handshakes');
  if (key in globalThis) return;
  /** @type {Set<WebSocket>} */
  const open = new Set();
  Object.defineProperty(globalThis, key, { value: () => open.values().some(({ readyState, bufferedAmount }) => readyState === 1 && bufferedAmount > 0) });
  globalThis.WebSocket = new Proxy(WebSocket, {
    construct(Native, args, kind) {
      const socket = Reflect.construct(Native, args, kind);
      // A mock has a state of its own.
      if (Object.hasOwn(socket, 'readyState')) return socket;
      const id = Math.random();
      send(`handshake ${id} ${socket.url}`);
      socket.addEventListener('error', () => send(`handshake ${id}`));
      socket.addEventListener('close', () => open.delete(socket));
      open.add(socket);
      return socket;
    },
  });
}

export const ANNOUNCING_SCRIPT = `${announceSockets}`;

/** Whether a document's sockets have messages that have not left yet. */
export const IS_SENDING = "globalThis[Symbol.for('flowctl.handshakes')]?.()";

export class Handshakes {
  constructor() {
    /** @type {Map<string, {url: string, frameId: string, target: import('./target.js').Target}>} Those that have not left yet, by the engine's id. */
    this.announced = new Map();
    /** @type {{url: string, frameId: string}[]} Those that left before the page's word came. */
    this.early = [];
  }

  /** @type {(text: string, frameId: string, target: import('./target.js').Target) => void} Without an address, it says that the socket has failed. */
  hear(text, frameId, target) {
    const [token, url] = text.split(' ');
    const id = `socket ${token}`;
    if (!url) return this.fail(id, 'net::ERR_FAILED');
    if (target.client.setup.network !== 'bodies') return undefined;
    const early = this.early.findIndex((each) => each.url === url && each.frameId === frameId);
    if (early >= 0) return void this.early.splice(early, 1);
    this.announced.set(id, { url, frameId, target });
    const at = Date.now();
    return target.emit('onRequest', { id, url, frameId, documentId: target.frame(frameId).shown?.documentId, method: 'GET', headers: {}, type: 'WebSocket', time: at / 1000, at });
  }

  /** @type {(url: string, frameId: string) => string | undefined} The id under which a handshake that leaves is known. */
  take(url, frameId) {
    const [id] = this.announced.entries().find(([, each]) => each.url === url && each.frameId === frameId) ?? [];
    if (id) this.announced.delete(id);
    else this.early = [...this.early.slice(-EARLY_HANDSHAKES), { url, frameId }];
    return id;
  }

  /** @param {string} frameId Its document has gone. */
  abandon(frameId) {
    this.early = this.early.filter((each) => each.frameId !== frameId);
    for (const [id, each] of this.announced) if (each.frameId === frameId) this.fail(id, 'net::ERR_ABORTED');
  }

  /** @type {(id: string, error: string) => void} */
  fail(id, error) {
    this.announced.get(id)?.target.emit('onRequestEnd', { id, time: Date.now() / 1000, error, canceled: error === 'net::ERR_ABORTED' });
    this.announced.delete(id);
  }
}
