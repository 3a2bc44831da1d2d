// Gives sockets and downloads the events of an ordinary request, so that all who listen to requests hear of them.

export class ReportedRequest {
  /**
   * @param {import('./tab.js').Channel} channel
   * @param {string} id
   * @param {'WebSocket' | 'Download'} type
   * @param {{url: string, method?: string, headers?: Record<string, string>}} request
   */
  constructor(channel, id, type, request) {
    this.channel = channel;
    this.id = id;
    this.wasSent = false;
    this.emit('Network.requestWillBeSent', { type, wallTime: Date.now() / 1000, request: { method: 'GET', headers: {}, ...request } });
  }

  /**
   * @param {string} method
   * @param {object} params
   */
  emit(method, params) {
    this.channel.tab.session.hear(this.channel, method, { requestId: this.id, timestamp: performance.now() / 1000, ...params });
  }

  /** @param {Record<string, string>} headers */
  sent(headers) {
    this.wasSent = true;
    this.emit('Network.requestWillBeSentExtraInfo', { headers });
  }

  /**
   * @param {number} status
   * @param {Record<string, string>} [headers]
   */
  answered(status, headers = {}) {
    this.emit('Network.responseReceived', { response: { status, headers } });
    this.emit('Network.loadingFinished', { encodedDataLength: 0 });
  }

  /**
   * @param {string} errorText
   * @param {boolean} [statusHidden] The server may have answered, with any status.
   */
  failed(errorText, statusHidden) {
    this.emit('Network.loadingFailed', { errorText, statusHidden, canceled: errorText === 'net::ERR_ABORTED' });
  }
}
