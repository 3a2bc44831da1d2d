flow: fetch-reads-chunk-by-chunk
x-page: |
  <iframe src="{{other}}framed"></iframe><script src="read.js"></script>
x-files:
  read.js: |
    async function read(url, options) {
      const reply = await fetch(url, options);
      const pieces = [];
      for await (const piece of reply.body) pieces.push(new TextDecoder().decode(piece));
      return `${reply.status} ${pieces.join('|')} ${reply.url.endsWith(url)} ${reply.headers.has('x-flowctl-chunks')}`;
    }
  framed: <script src="read.js"></script><script>read('/_/tally').then(note)</script>
  worker.js: importScripts('read.js'); read('/_/tally').then(postMessage);
steps:
  - { do: clock, set: "2030-01-01T00:00:00Z" }
  - { do: route, url: /_/tally, status: 201, chunks: [{ body: Thé }, { body: "" }, { body: vert, delay_ms: 20 }] }
  - { do: nav, url: page, expect: { element: { selector: output, frame: iframe }, text_is: 201 Thé|vert true false } }
  - do: eval
    code: read('/_/tally?key=' + location.pathname, { method:'POST', body:'{"ask":1}' }).then(note)
    expect: { text: 201 Thé|vert true false, request: { url: /_/tally, json: { ask: 1 }, status: 201, count: 1, save_as: got } }
  - expect: { equals: ["${vars.got.body}", Thévert] }
  - { do: eval, code: "read(new URL('/_/tally', vars.other).href).then((got) => note('across ' + got))", expect: { text: across 201 Thé|vert } }
  - { do: eval, code: "void (new Worker('worker.js').onmessage = ({ data }) => note('worker ' + data))", expect: { text: worker 201 Thé|vert }, x-firefox: { x-fails: worker 201 Thévert } }
  - do: eval
    code: |
      const request = new XMLHttpRequest();
      request.open('GET', '/_/tally');
      request.onload = () => note('xhr ' + request.responseText);
      request.send();
    expect: { text: xhr Thévert }
  - { do: route, url: /_/tally, remove: true }
  - { do: eval, code: "read('/_/tally?key=' + location.pathname).then(note)", expect: { text: 200 1 true } }
---
flow: a-stream-is-stopped
x-page: |
  <button onclick="stopper.abort()">Stop</button>
  <script>
    const stopper = new AbortController();
    fetch('answer', { signal: stopper.signal }).then(async ({ body }) => {
      for await (const piece of body) note(new TextDecoder().decode(piece));
    }).catch((error) => note(error.name));
  </script>
steps:
  - { do: route, url: answer, chunks: [{ body: first }, { body: second, delay_ms: 60000 }] }
  - { do: nav, url: page, expect: { element: output, text_is: first } }
  - { expect: { text: second }, max_wait_ms: 50, x-fails: text did not hold }
  - { do: click, text: Stop, expect: { element: output, text_is: first AbortError } }
---
flow: server-sent-events
x-page: |
  <script>
    function listen(url) {
      const source = new EventSource(url);
      source.onopen = () => note(`open:${source instanceof EventSource}`);
      source.onmessage = ({ data, lastEventId }) => note(`${JSON.stringify(data)}#${lastEventId}`);
      source.addEventListener('price', ({ data }) => note('price:' + data));
      source.onerror = () => note('error:' + source.readyState);
    }
  </script>
steps:
  - { do: route, url: news, status: 204 }
  - do: route
    url: news
    times: 1
    chunks:
      - { body: ": hello\nretry: 10\ndata: one\r" }
      - { body: "\ndata:two: 2\nid: 7\n\nevent: pri", delay_ms: 10 }
      - { body: "ce\ndata: 5\n\ndata: unfinished" }
  - { do: route, url: slow, chunks: [{ body: "data: now\n\n" }, { body: "data: later\n\n", delay_ms: 60000 }] }
  - { do: nav, url: page }
  - do: eval
    code: listen('news')
    expect:
      - { element: output, text_is: 'open:true "one\ntwo: 2"#7 price:5 error:0 error:2' }
      - { request: { url: news, headers: { last-event-id: 7 }, count: 1 } }
  - { do: eval, code: "listen('slow')", expect: { text: now, no_text: later }, hold_ms: 50 }
