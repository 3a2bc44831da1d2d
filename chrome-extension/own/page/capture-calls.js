'use strict';
// Adds a page's fetch, XMLHttpRequest and sendBeacon calls to what capture.js keeps.

(() => {
  const capture = Reflect.get(window, Symbol.for('flowctl.capture'));
  if (capture.watchesCalls) return;
  capture.watchesCalls = true;
  const BODY_CHARS = 100000;
  const TEXT_TYPE = /^$|^text\/(?!event-stream)|json|xml|javascript|urlencoded|graphql/;

  /**
   * @param {any} owner
   * @param {string} name
   * @param {(call: () => any, self: any, values: any[]) => any} around
   */
  function wrap(owner, name, around) {
    owner[name] = new Proxy(owner[name], { apply: (original, self, values) => around(() => Reflect.apply(original, self, values), self, values) });
  }

  /**
   * @param {'request' | 'response'} side
   * @param {unknown} body
   */
  function bodyFields(side, body) {
    if (body === undefined || body === null) return {};
    if (typeof body !== 'string' && !(body instanceof URLSearchParams)) return { [`${side}Note`]: 'a form, a file or binary data' };
    const text = String(body);
    return { [`${side}Body`]: text.slice(0, BODY_CHARS), [`${side}Note`]: text.length > BODY_CHARS ? `only the first ${BODY_CHARS} characters were kept` : undefined };
  }

  /** @type {(type: string, method: string, url: string, headers: Record<string, string>, body: unknown) => any} */
  function begin(type, method, url, headers, body) {
    const implied = body instanceof URLSearchParams ? 'application/x-www-form-urlencoded;charset=UTF-8' : typeof body === 'string' && 'text/plain;charset=UTF-8';
    const requestHeaders = { ...(implied && { 'content-type': implied }), ...headers };
    return capture.add('calls', { type, method: method.toUpperCase(), url: new URL(url, document.baseURI).href, requestHeaders, ...bodyFields('request', body) });
  }

  /** @type {(call: any, fields: {status?: number, error?: string, responseHeaders?: object}) => void} */
  function end(call, fields) {
    capture.change(call, { ...fields, ms: capture.now() - call.ts });
    const outcome = fields.error ?? ((fields.status ?? 0) >= 400 && `the server responded with a status of ${fields.status}`);
    if (outcome && outcome !== 'aborted') capture.add('logs', { kind: 'resource', level: 'error', text: `Failed to load resource: ${outcome}: ${call.url}`, at: call.url });
  }

  /**
   * Reads a copy, and no further than is kept.
   * @param {any} call
   * @param {'request' | 'response'} side
   * @param {Request | Response} message
   */
  async function readBody(call, side, message) {
    if (!message.body) return;
    if (!TEXT_TYPE.test(message.headers.get('content-type') ?? '')) {
      capture.change(call, { [`${side}Note`]: 'a stream or binary data' });
      return;
    }
    const reader = /** @type {ReadableStream} */ (message.clone().body).getReader();
    const decoder = new TextDecoder();
    for (let text = ''; text.length <= BODY_CHARS;) {
      const { done, value } = await reader.read();
      if (done) return;
      capture.change(call, bodyFields(side, (text += decoder.decode(value, { stream: true }))));
    }
    await reader.cancel();
  }

  wrap(window, 'fetch', (send, _, [input, init]) => {
    const call = capture.quietly(() => {
      const request = input instanceof Request ? input : undefined;
      const given = init?.headers ?? request?.headers;
      // An iterator can be read only once, and that is for fetch to do.
      const headers = given?.next ? {} : Object.fromEntries(new Headers(given));
      const begun = begin('fetch', init?.method ?? request?.method ?? 'GET', request?.url ?? input, headers, init?.body);
      if (request && init?.body === undefined) readBody(begun, 'request', request).catch(() => {});
      return begun;
    });
    // The page gets a promise that still rejects, so an unhandled failure stays unhandled.
    return !call ? send() : send().then((/** @type {Response} */ response) => {
      capture.quietly(() => {
        end(call, { status: response.status, responseHeaders: Object.fromEntries(response.headers) });
        readBody(call, 'response', response).catch(() => {});
      });
      return response;
    }, (/** @type {Error} */ error) => {
      capture.quietly(() => end(call, { error: error?.name === 'AbortError' ? 'aborted' : String(error) }));
      throw error;
    });
  });

  /** @type {WeakMap<XMLHttpRequest, {method: string, url: string, headers: Record<string, string>, call?: any}>} */
  const opened = new WeakMap();

  /** @this {XMLHttpRequest} */
  function noteXhrEnd() {
    const request = opened.get(this);
    if (this.readyState !== XMLHttpRequest.DONE || !request?.call) return;
    const { call } = request;
    request.call = undefined;
    capture.quietly(() => {
      const headers = this.getAllResponseHeaders().split('\r\n').filter(Boolean).map((line) => line.split(/: (.*)/, 2));
      end(call, this.status ? { status: this.status, responseHeaders: Object.fromEntries(headers) } : { error: 'failed or aborted' });
      capture.change(call, bodyFields('response', this.responseType === 'json' ? JSON.stringify(this.response) : this.response));
    });
  }

  wrap(XMLHttpRequest.prototype, 'open', (open, xhr, [method, url]) => {
    // The page may open it again from a handler that runs before ours.
    noteXhrEnd.call(xhr);
    capture.quietly(() => opened.set(xhr, { method, url, headers: {} }));
    return open();
  });
  wrap(XMLHttpRequest.prototype, 'setRequestHeader', (set, xhr, [name, value]) => {
    capture.quietly(() => Object.assign(opened.get(xhr)?.headers ?? {}, { [name.toLowerCase()]: String(value) }));
    return set();
  });
  wrap(XMLHttpRequest.prototype, 'send', (send, xhr, [body]) => {
    capture.quietly(() => {
      const request = opened.get(xhr);
      if (!request) return;
      request.call = begin('xhr', request.method, request.url, request.headers, body);
      xhr.addEventListener('readystatechange', noteXhrEnd);
    });
    return send();
  });
  wrap(Navigator.prototype, 'sendBeacon', (send, _, [url, body]) => {
    capture.quietly(() => begin('beacon', 'POST', url, {}, body));
    return send();
  });
})();
