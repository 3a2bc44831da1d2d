// The socket to Firefox: the commands of WebDriver BiDi, and the calls of the script in its window.

/** @typedef {import('../../../firefox/window/main.js').WindowOperations} WindowOperations */

export class Connection {
  /** @type {(url: string) => Promise<Connection>} */
  static open(url) {
    return new Promise((resolve, reject) => {
      const socket = new WebSocket(url);
      socket.onopen = () => resolve(new Connection(socket));
      socket.onerror = () => reject(new Error('WebDriver BiDi refused the extension'));
    });
  }

  /** @param {WebSocket} socket */
  constructor(socket) {
    this.socket = socket;
    this.lastId = 0;
    /** @type {Map<number, {resolve: (result: any) => void, reject: (error: Error) => void}>} */
    this.pending = new Map();
    /** @type {(method: string, params: any) => void} */
    this.hear = () => {};
    /** The id of Firefox's own window. */
    this.window = '';
    /** The timer of the next empty frame. */
    this.nudge = 0;
    socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
  }

  /** @param {any} message */
  receive({ id, method, params, result, error, message }) {
    this.acknowledge();
    if (method === 'script.message' && params.channel === 'window') ({ method, params } = JSON.parse(params.data.value));
    if (method) {
      this.hear(method, params);
      return;
    }
    const caller = this.pending.get(id);
    this.pending.delete(id);
    if (error) caller?.reject(new Error(`${error}: ${message}`));
    else caller?.resolve(result);
  }

  /** Firefox holds a message back until the last has been acknowledged, which the system puts off for 40 ms unless something is sent. */
  acknowledge() {
    if (this.window) this.nudge ||= setTimeout(() => this.transmit(''));
  }

  /** @param {string} text */
  transmit(text) {
    clearTimeout(this.nudge);
    this.nudge = 0;
    this.socket.send(text);
  }

  /** @type {(method: string, params?: object) => Promise<any>} */
  send(method, params = {}) {
    return new Promise((resolve, reject) => {
      this.pending.set(++this.lastId, { resolve, reject });
      this.transmit(JSON.stringify({ id: this.lastId, method, params }));
    });
  }

  /** @param {string} script firefox/window, joined. */
  async enterWindow(script) {
    [{ context: this.window }] = (await this.send('browsingContext.getTree', { 'moz:scope': 'chrome', maxDepth: 0 })).contexts;
    const { exceptionDetails } = await this.send('script.callFunction', {
      functionDeclaration: `(tellWorker) => {${script}}`, arguments: [channel('window')], target: { context: this.window }, awaitPromise: false,
    });
    if (exceptionDetails) throw new Error(exceptionDetails.text);
  }

  /** @type {<N extends keyof WindowOperations>(name: N, ...args: Parameters<WindowOperations[N]>) => Promise<Awaited<ReturnType<WindowOperations[N]>>>} */
  async inWindow(name, ...args) {
    const expression = `flowctl('${name}', ${JSON.stringify(args)})`;
    const { result, exceptionDetails } = await this.send('script.evaluate', { expression, target: { context: this.window }, awaitPromise: true });
    if (exceptionDetails) throw new Error(exceptionDetails.text.replace(/^Error: /, ''));
    return result.value && JSON.parse(result.value);
  }
}

/** @param {string} name An argument that becomes a function, whose calls come back as script.message. */
export function channel(name) {
  return { type: 'channel', value: { channel: name } };
}

/** @param {string} file One of the extension's. */
export async function readScript(file) {
  return (await fetch(`/${file}`)).text();
}
