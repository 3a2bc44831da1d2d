// Runs in the page's own world, and in workers.

/**
 * The browser can only hand a mock over whole, so this deals it out to fetch and EventSource piece by piece.
 * @param {((url: string) => boolean)[]} matchers For the addresses that have such a mock.
 * @param {(target: any, event: Event) => void} fire
 * @param {string} planHeader It lists the pieces, each as BYTES:DELAY.
 * @param {string} liveHeader It has the number of a body that is still being written.
 * @param {() => LiveStreams} liveStreams
 */
export function paceStreams(matchers, fire, planHeader, liveHeader, liveStreams) {
  const key = Symbol.for('flowctl.streams');
  const scope = /** @type {any} */ (globalThis);
  const installed = key in scope;
  if (installed || matchers.length) Object.defineProperty(scope, key, { value: matchers, configurable: true });
  if (installed || !matchers.length) return;
  const [CONNECTING, OPEN, CLOSED] = [0, 1, 2];
  const RECONNECT_MS = 3000;
  const live = liveStreams();

  /** @param {number} delay A flow's clock does not stop this timer. */
  const pause = (delay) => scope.scheduler.postTask(() => {}, { delay });

  /** @type {(response: Response, plan: string, controller: ReadableByteStreamController) => Promise<void>} It throws once the reader has left. */
  async function dealOut(response, plan, controller) {
    const bytes = new Uint8Array(await response.arrayBuffer());
    let start = 0;
    for (const [size, delay] of plan.split(',').map((piece) => piece.split(':').map(Number))) {
      await pause(delay);
      if (size) controller.enqueue(bytes.slice(start, (start += size)));
    }
    controller.close();
    controller.byobRequest?.respond(0);
  }

  /** @type {(response: Response, signal?: AbortSignal | null) => Response} */
  function paced(response, signal) {
    const [plan, id] = [response.headers.get(planHeader), response.headers.get(liveHeader)];
    if ((!plan && !id) || !response.body) return response;
    const { status, statusText, url, type, redirected } = response;
    const headers = new Headers(response.headers);
    headers.delete(planHeader);
    headers.delete(liveHeader);
    const body = !plan ? live.take(Number(id), signal) : new ReadableStream({
      type: 'bytes',
      start(controller) {
        signal?.addEventListener('abort', () => controller.error(signal.reason));
        dealOut(response, plan, controller).catch((error) => controller.error(error));
      },
    });
    return Object.defineProperties(new Response(body, { status, statusText, headers }), Object.getOwnPropertyDescriptors({ url, type, redirected }));
  }

  const pacedFetch = (scope.fetch = new Proxy(fetch, {
    apply: (native, self, args) => live.expect(String(args[0]?.url ?? args[0]), Reflect.apply(native, self, args)).then((response) => paced(response, args[1]?.signal ?? args[0]?.signal)),
  }));

  /** @type {(source: any, body: ReadableStream<any>, memory: {id: string, retry: number}) => Promise<void>} */
  async function readEvents(source, body, memory) {
    let [rest, type] = ['', ''];
    /** @type {string[]} */
    let data = [];
    for await (const text of /** @type {any} */ (body.pipeThrough(new TextDecoderStream()))) {
      // A last \r may be half of a line's end.
      const lines = (rest + text).split(/\r\n|\n|\r(?!$)/);
      rest = lines.pop() ?? '';
      for (const line of lines) {
        const [name, value = ''] = line.split(/: ?(.*)/s);
        if (name === 'data') data.push(value);
        if (name === 'event') type = value;
        if (name === 'id') memory.id = value;
        if (name === 'retry' && /^\d+$/.test(value)) memory.retry = Number(value);
        if (line) continue;
        if (data.length) {
          if (source.readyState !== OPEN) return;
          fire(source, new MessageEvent(type || 'message', { data: data.join('\n'), lastEventId: memory.id, origin: new URL(source.url).origin }));
          await pause(0);
        }
        [type, data] = ['', []];
      }
    }
  }

  /** @type {(source: any, signal: AbortSignal) => Promise<void>} Like the browser's own, it connects again when the stream ends. */
  async function listen(source, signal) {
    const memory = { id: '', retry: RECONNECT_MS };
    const credentials = source.withCredentials ? 'include' : 'same-origin';
    while (!signal.aborted) {
      const headers = { accept: 'text/event-stream', ...(memory.id && { 'last-event-id': memory.id }) };
      const response = await pacedFetch(source.url, { headers, credentials, signal, cache: 'no-store' }).catch(() => undefined);
      const isStream = response?.status === 200 && /^text\/event-stream/i.test(response.headers.get('content-type') ?? '');
      if (isStream && response.body && !signal.aborted) {
        source.readyState = OPEN;
        fire(source, new Event('open'));
        await readEvents(source, response.body, memory).catch(() => {});
      }
      if (signal.aborted) return;
      source.readyState = response && !isStream ? CLOSED : CONNECTING;
      fire(source, new Event('error'));
      if (source.readyState === CLOSED) return;
      await pause(memory.retry);
    }
  }

  scope.EventSource &&= new Proxy(EventSource, {
    construct(Native, args, kind) {
      const url = URL.parse(String(args[0]), globalThis.document?.baseURI ?? location.href)?.href;
      if (!url || !scope[key].some((/** @type {typeof matchers[0]} */ matches) => matches(url))) return Reflect.construct(Native, args, kind);
      const source = Reflect.construct(EventTarget, [], kind);
      const closing = new AbortController();
      const close = () => {
        source.readyState = CLOSED;
        closing.abort();
      };
      const fields = { url, readyState: CONNECTING, withCredentials: Boolean(args[1]?.withCredentials), onopen: null, onmessage: null, onerror: null, close };
      void listen(Object.defineProperties(source, Object.getOwnPropertyDescriptors(fields)), closing.signal);
      return source;
    },
  });
}
