// Gives sockets and downloads the events of an ordinary request, so that all who listen to requests hear of them.

const now = () => performance.now() / 1000;

export class ReportedRequest {
  /**
   * @param {<N extends keyof Events>(name: N, event: Events[N]) => void} emit
   * @param {string} id
   * @param {'WebSocket' | 'Download' | 'Other'} type
   * @param {Partial<Outgoing> & {url: string}} request
   */
  constructor(emit, id, type, request) {
    this.emit = emit;
    this.id = id;
    this.wasSent = false;
    emit('onRequest', { id, type, time: now(), at: Date.now(), method: 'GET', headers: {}, ...request });
  }

  /** @param {Record<string, string>} headers */
  sent(headers) {
    this.wasSent = true;
    this.emit('onRequestSent', { id: this.id, headers });
  }

  /** @type {(status: number, headers?: Record<string, string>) => void} */
  answered(status, headers = {}) {
    this.emit('onResponse', { id: this.id, time: now(), status, headers });
    this.emit('onRequestEnd', { id: this.id, time: now(), bytes: 0 });
  }

  /** @type {(error: string, statusHidden?: boolean) => void} */
  failed(error, statusHidden) {
    this.emit('onRequestEnd', { id: this.id, time: now(), error, statusHidden, canceled: error === 'net::ERR_ABORTED' });
  }
}
