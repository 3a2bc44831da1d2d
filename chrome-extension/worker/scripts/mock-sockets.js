// Runs in the page's own world, and in workers.

/** @typedef {{matches: (url: string) => boolean, answers?: SocketAnswer[]}} SocketRule With no answers the handshake is refused. */

/**
 * Stands in for the server of some sockets, which then hears nothing of them.
 * @param {SocketRule[]} rules The last match wins.
 * @param {(target: any, event: Event) => void} fire
 * @param {string} binding The function that tells flowctl what they do.
 */
export function mockSockets(rules, fire, binding) {
  const key = Symbol.for('flowctl.sockets');
  const scope = /** @type {any} */ (globalThis);
  const installed = key in scope;
  if (installed || rules.length) Object.defineProperty(scope, key, { value: rules, configurable: true });
  if (installed || !rules.length) return;
  const { CONNECTING, OPEN, CLOSING, CLOSED } = WebSocket;
  

  /** @type {(kind: string, url: string, text?: string) => void} */
  const tell = (kind, url, text = '') => scope[binding]?.(`${kind} ${url} ${text}`);

  /** A message, because the flow may have stopped the clock. */
  const nextTask = () => new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });

  /** @param {any} socket */
  function refuse(socket) {
    socket.readyState = CLOSED;
    fire(socket, new Event('error'));
    fire(socket, new CloseEvent('close', { code: 1006 }));
  }

  /** @type {(socket: any, answers: SocketAnswer[], protocol: string) => void} */
  function serve(socket, answers, protocol) {
    const { url } = socket;
    let queue = nextTask();
    /** @param {() => unknown} task Each has a turn of its own, in order. */
    const later = (task) => (queue = queue.then(task).then(nextTask));
    /** @param {SocketAnswer[]} chosen */
    const answer = async (chosen) => {
      for (const { send } of chosen) {
        await nextTask();
        if (socket.readyState !== OPEN) return;
        tell('received', url, send);
        fire(socket, new MessageEvent('message', { data: send, origin: new URL(url).origin }));
      }
    };
    later(() => {
      if (socket.readyState !== CONNECTING) return undefined;
      Object.assign(socket, { readyState: OPEN, protocol });
      fire(socket, new Event('open'));
      return answer(answers.filter(({ on }) => on === undefined));
    });
    socket.send = (/** @type {any} */ data) => {
      if (socket.readyState === CONNECTING) throw new DOMException("Failed to execute 'send' on 'WebSocket': Still in CONNECTING state.", 'InvalidStateError');
      if (socket.readyState !== OPEN) return;
      const isBinary = data instanceof ArrayBuffer || ArrayBuffer.isView(data);
      const content = isBinary ? new TextDecoder().decode(data) : data instanceof Blob ? data.text() : String(data);
      const told = Promise.resolve(content).then((text) => (tell('sent', url, text), text));
      later(() => told.then((text) => answer(answers.filter(({ on }) => on !== undefined && text.includes(on)))));
    };
    socket.close = (code = 1005, reason = '') => {
      const was = socket.readyState;
      if (was >= CLOSING) return;
      socket.readyState = CLOSING;
      later(() => {
        socket.readyState = CLOSED;
        if (was === CONNECTING) refuse(socket);
        else fire(socket, new CloseEvent('close', { code, reason, wasClean: true }));
      });
    };
  }

  scope.WebSocket = new Proxy(WebSocket, {
    construct(Native, args, kind) {
      const url = URL.parse(String(args[0]), globalThis.document?.baseURI ?? location.href)?.href.replace(/^http/, 'ws');
      const rule = url && /** @type {SocketRule[]} */ (scope[key]).findLast(({ matches }) => matches(url));
      if (!rule) return Reflect.construct(Native, args, kind);
      tell('opened', url);
      const socket = Reflect.construct(EventTarget, [], kind);
      const fields = {
        url, readyState: CONNECTING, protocol: '', extensions: '', bufferedAmount: 0, binaryType: 'blob',
        onopen: null, onmessage: null, onerror: null, onclose: null, send() {}, close() {},
      };
      Object.defineProperties(socket, Object.getOwnPropertyDescriptors(fields));
      if (rule.answers) serve(socket, rule.answers, [args[1] ?? []].flat()[0] ?? '');
      else void nextTask().then(() => refuse(socket));
      return socket;
    },
  });
}
