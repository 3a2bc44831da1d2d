// The socket to the broker: numbered requests in, one reply each out.

const KEEP_ALIVE_MS = 20000;

/** @typedef {Record<string, (params: any, signal: AbortSignal) => unknown>} Methods */

/**
 * @param {string} url
 * @param {Methods} methods
 * @param {() => void} onClose Requests in flight are cancelled first, and never repeated.
 * @returns {WebSocket}
 */
export function connect(url, methods, onClose) {
  const socket = new WebSocket(url);
  /** @type {Map<number, AbortController>} */
  const running = new Map();
  /** @param {object} message */
  const send = (message) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  };
  // Traffic keeps the service worker alive.
  const keepAlive = setInterval(send, KEEP_ALIVE_MS, { event: 'alive' });

  socket.onmessage = async ({ data }) => {
    const { id, method, params, cancel } = JSON.parse(data);
    if (cancel) {
      running.get(cancel)?.abort();
      return;
    }
    const controller = new AbortController();
    running.set(id, controller);
    try {
      send({ id, result: await methods[method](params, controller.signal) });
    } catch (error) {
      send({ id, error: error instanceof Error ? error.message : String(error) });
    }
    running.delete(id);
  };
  socket.onclose = () => {
    clearInterval(keepAlive);
    for (const controller of running.values()) controller.abort();
    onClose();
  };
  return socket;
}
