// Runs in the page's own world, and in workers.

/**
 * Makes sockets to some addresses fail as a refused handshake does, without reaching their server.
 * @param {((url: string) => boolean)[]} matchers
 * @param {string} binding The function that tells flowctl of each.
 */
export function refuseSockets(matchers, binding) {
  const key = Symbol.for('flowctl.sockets');
  const scope = /** @type {any} */ (globalThis);
  const installed = key in scope;
  Object.defineProperty(scope, key, { value: matchers, configurable: true });
  if (installed) return;
  scope.WebSocket = new Proxy(WebSocket, {
    construct(Native, args, kind) {
      const url = URL.parse(String(args[0]), globalThis.document?.baseURI ?? location.href)?.href.replace(/^http/, 'ws');
      if (!url || !scope[key].some((/** @type {typeof matchers[0]} */ matches) => matches(url))) return Reflect.construct(Native, args, kind);
      scope[binding]?.(url);
      const socket = Reflect.construct(EventTarget, [], kind);
      const fields = {
        url, readyState: Native.CONNECTING, protocol: '', extensions: '', bufferedAmount: 0, binaryType: 'blob',
        onopen: null, onmessage: null, onerror: null, onclose: null, send() {}, close() {},
      };
      Object.defineProperties(socket, Object.getOwnPropertyDescriptors(fields));
      // A message, because the flow may have stopped the clock.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => {
        port1.close();
        socket.readyState = Native.CLOSED;
        for (const event of [new Event('error'), new CloseEvent('close', { code: 1006 })]) {
          socket.addEventListener(event.type, socket[`on${event.type}`]);
          socket.dispatchEvent(event);
        }
      };
      port2.postMessage(null);
      return socket;
    },
  });
}
