flow: the-window-opens-with-the-input
max_wait_ms: 0
dismiss: [{ text: Accept }]
x-page: |
  <button id="save" disabled>Save</button><input aria-label="City" onfocus="console.log('suggesting')"><label><input type="checkbox" checked disabled>Gift</label>
  <script>
    async function wake(selector) {
      await (await fetch('/_/reply?ms=300&body=draft')).text();
      console.log('loaded');
      await (await fetch('/_/echo')).text();
      document.querySelector(selector).disabled = false;
    }
    function cover() {
      document.body.insertAdjacentHTML('beforeend', `<div style="position: fixed; inset: 0"><button onclick="console.log('accepted'); this.parentNode.remove()">Accept</button></div>`);
    }
  </script>
steps:
  - { do: nav, url: page, max_wait_ms: 30000 }
  - { do: eval, code: "void wake('#save')", max_wait_ms: 5000 }
  - { do: click, text: Save, expect: { request: { url: /_/echo } }, x-fails: none since }
  - { expect: { console: loaded }, x-fails: none since }
  - { do: eval, code: cover(), max_wait_ms: 5000 }
  - { do: click, text: Save, expect: { console: accepted }, x-fails: none since }
  - { do: type, label: City, text: Oslo, expect: { console: suggesting } }
  - { do: screenshot }
  - { do: read, label: City }
  - { do: storage, key: k }
  - { do: log, text: checked }
  - { expect: { not: { console: suggesting } }, x-fails: suggesting }
  - { expect: { not: { console: checked } } }
---
flow: negations-wait-for-what-the-input-set-off
x-page: |
  <button onclick="scheduler.postTask(() => {}, { priority: 'background' }).then(() => requestAnimationFrame(() => console.log('late')))">Queue</button>
  <button onclick="fetch('/_/reply?ms=200&status=500')">Slow</button>
  <button onclick="fetch('/_/held?key=never')">Poll</button>
  <a download href="/_/download?name=a.csv&ms=200">Link</a>
  <button onclick="Object.assign(document.createElement('a'), { download: 'b.csv', href: window.URL.createObjectURL(new Blob(['b'])) }).click()">Blob</button>
  <a href="/_/download?name=c.csv&ms=200">Navigation</a> <a href="/_/download?name=d.csv&ms=200" target="_blank">Popup</a>
  <button onclick="document.body.append(Object.assign(document.createElement('iframe'), { src: '{{other}}/../../../_/download?name=e.csv&ms=200' }))">Frame</button>
  <button onclick="setInterval(() => fetch('/_/reply?ms=150'), 100); fetch('/_/reply?ms=150')">Tick</button>
steps:
  - { do: nav, url: page }
  - { do: click, text: Queue, expect: { not: { console: late } }, max_wait_ms: 1000, x-fails: late }
  - { do: click, text: Slow, expect: { not: { request: { status: 500 } } }, max_wait_ms: 1000, x-fails: "500|no answer" }
  - { do: click, text: Slow, expect: { not: { request: { status: 404 } } } }
  - { do: click, text: Poll, expect: { not: { request: { url: /_/reply, status: 500 } } } }
  - { expect: { not: { request: { status: 500 } } }, max_wait_ms: 100, x-fails: has no answer yet }
  - { do: log, text: a, if: { not: { request: { status: 500 } } }, max_wait_ms: 100, x-fails: has no answer yet }
  - { do: click, text: Link, expect: { not: { download: {} } }, x-fails: a\.csv }
  - { do: click, text: Blob, expect: { not: { download: {} } }, x-fails: b\.csv }
  - { do: click, text: Navigation, expect: { not: { download: {} } }, x-fails: c\.csv }
  - { do: click, text: Popup, expect: { not: { download: {} } }, x-fails: d\.csv }
  - { do: click, text: Frame, expect: { not: { download: {} } }, x-fails: e\.csv }
  - { do: click, text: Link, expect: { not: { download: { name: other.csv } } } }
  - { do: click, text: Queue, expect: { not: { download: {} } } }
  - { do: click, text: Tick, expect: { not: { request: { status: 500 } } } }
---
flow: server-errors-that-the-page-never-hears-of
fail_on: http_5xx
steps:
  - { do: nav, url: page }
  - { do: eval, code: "fetch(new URL('/_/reply?status=502', vars.other)).catch(() => {})", expect: { request: { status: 502 } }, x-fails: answered 502 }
  # The page is still busy, and has not told of its request, when the answer comes.
  - do: eval
    code: "fetch(new URL('/_/reply?status=504', vars.other)).catch(() => {}); for (const end = Date.now() + 300; Date.now() < end;);"
    expect: { request: { status: 504 } }
    x-fails: answered 504
  - { do: eval, code: "fetch(new URL('/_/reply?status=501', vars.other), { method: 'PUT' }).catch(() => {})", x-fails: OPTIONS .* answered 501 }
  - { do: eval, code: "fetch(new URL('/_/reply', vars.other)).catch(() => {})", expect: { not: { request: { status: 200 } } } }
  - do: eval
    code: "void fetch('/_/reply?status=503&ms=300', { keepalive: true }); location.reload()"
    expect: { request: { status: 503 } }
    x-fails: answered 503
---
flow: blocked-requests-were-not-made
x-page: <meta http-equiv="Content-Security-Policy" content="img-src 'none'">
steps:
  - { do: nav, url: page }
  - { do: eval, code: "new Image().src = '/_/reply'" }
  - { expect: { request: { url: /_/reply } }, max_wait_ms: 300, x-fails: blocked by the browser \(csp\) }
  - { expect: { not: { request: { url: /_/reply } } } }
  - do: eval
    code: "void fetch(new URL('/_/reply?ms=100', vars.other), { method: 'PUT' }).catch(() => {})"
    expect: { not: { request: { method: PUT } } }
  - { expect: { request: { method: PUT } }, max_wait_ms: 0, x-fails: blocked by the browser \(CORS\) }
  - { do: route, url: /_/reply, abort: true }
  - { do: eval, code: "void fetch('/_/reply').catch(() => {})", expect: { request: { url: /_/reply } } }
  - { do: emulate, offline: true }
  - { do: eval, code: "void fetch('/_/echo').catch(() => {})", expect: { request: { url: /_/echo } } }
---
flow: downloads-are-requests
fail_on: [http_5xx]
x-page: |
  <a download href="/_/download?name=a.csv&body=real">Rows</a> <a download href="/_/reply?status=502">Broken</a>
  <a href="/_/download?name=b.csv">Plain</a>
steps:
  - { do: nav, url: page }
  - { do: click, text: Rows, expect: { request: { url: /_/download, status: 200 }, download: { contains: real } } }
  - { do: click, text: Plain, expect: { request: { url: /_/download, status: 200 }, download: { name: b.csv } } }
  - { do: netlog, save_as: log, expect: { js: "vars.log.items.map(({ type }) => type).join() === 'download,download'" } }
  - { do: click, text: Broken, expect: { request: { status: 502 } }, x-fails: "http_5xx: GET .* answered 502" }
  - { do: route, url: /_/download, body: mocked, times: 1 }
  - { do: click, text: Rows, expect: { request: { url: /_/download, status: 200 }, download: { contains: mocked } } }
  - { do: emulate, offline: true }
  - { do: click, text: Rows, expect: { request: { url: /_/download }, not: { download: { contains: real } } } }
---
flow: sockets-are-requests
x-page: |
  <script>
    const connect = (path) => new Promise((resolve) => {
      const socket = new WebSocket(path);
      socket.onmessage = ({ data }) => socket.close() ?? resolve(data);
      socket.addEventListener('close', ({ code }) => resolve(`closed ${code} ${socket instanceof WebSocket}`));
    }).then(note);
    const own = `/_/socket?key=${location.pathname}`;
  </script>
steps:
  - { do: nav, url: page }
  - { do: eval, code: connect(own), expect: { text: socket 1, request: { url: /_/socket, status: 101 } } }
  - { do: route, url: /_/socket, json: [] }
  - { do: route, url: /_/socket, abort: true, times: 1 }
  - { do: eval, code: connect(own), expect: { text: closed 1006 true, request: { url: /_/socket } } }
  - { do: eval, code: connect(own), expect: { text: socket 2 } }
  - { do: route, url: "**/socket", status: 403 }
  - { do: reload }
  - { do: eval, code: connect(own), expect: { text: closed 1006, request: { url: /_/socket, status: 403 } } }
  - { do: netlog, save_as: log, expect: { js: "vars.log.items[0].type === 'websocket'" } }
  - { do: route, url: "**/socket", remove: true }
  - { do: eval, code: connect(own), expect: { text: socket 3 } }
  - { do: eval, code: "connect('/_/reply?status=503')" }
  - { expect: { not: { request: { status: 503 } } }, max_wait_ms: 300, x-fails: "→ 503|does not tell with what status" }
---
flow: workers-make-requests
fail_on: [http_5xx, page_error]
x-page: |
  <script>
    const held = new Set();
    const ask = (port, url) => new Promise((resolve) => {
      held.add(port);
      port.onmessage = ({ data }) => resolve(note(data));
      (port.controller ?? port).postMessage(url);
    });
    const shared = (url) => ask(new SharedWorker('shared.js').port, url);
    const nested = (url) => ask(new Worker('outer.js'), url);
    async function service(url) {
      await navigator.serviceWorker.register('service.js');
      const { active } = await navigator.serviceWorker.ready;
      const { port1, port2 } = new MessageChannel();
      active.postMessage('port', [port2]);
      return ask(port1, url);
    }
  </script>
x-files:
  serve.js: |
    const serve = (port) => { port.onmessage = async ({ data }) => port.postMessage(await fetch(data).then((reply) => reply.text(), () => 'failed')); };
  shared.js: importScripts('serve.js'); onconnect = ({ ports }) => serve(ports[0]);
  service.js: importScripts('serve.js'); onmessage = ({ ports }) => serve(ports[0]);
  inner.js: importScripts('serve.js'); serve(self);
  outer.js: const inner = new Worker('inner.js'); onmessage = ({ data }) => inner.postMessage(data); inner.onmessage = ({ data }) => postMessage(data);
steps:
  - { do: nav, url: page }
  - { do: eval, code: "shared('/_/reply?body=a')", expect: [{ request: { url: /_/reply, status: 200 } }, { request: { url: shared.js, status: 200 } }] }
  - { do: eval, code: "service('/_/reply?body=b')", expect: { request: { url: /_/reply, status: 200 } } }
  - { do: eval, code: "nested('/_/reply?body=c')", expect: { request: { url: /_/reply, status: 200 } } }
  - { do: eval, code: "shared('/_/reply?status=502')", expect: { request: { status: 502 } }, x-fails: answered 502 }
  - { do: eval, code: "service('/_/reply?status=503')", expect: { request: { status: 503 } }, x-fails: answered 503 }
  - { do: route, url: /_/echo, body: mocked }
  - { do: eval, code: "for (const worker of [shared, service, nested]) await worker('/_/echo')", expect: { text: a b c mocked mocked mocked } }
  - { do: eval, code: "window.kept = new Worker('inner.js'); return ask(kept, '/_/reply?body=d')" }
  - { do: emulate, offline: true }
  - { do: eval, code: "await shared('/_/reply'); await ask(kept, '/_/reply')", expect: { text: d failed failed } }
---
flow: workers-start-workers
x-page: |
  <script>
    async function nest(times) {
      for (let i = 0; i < times; i++) {
        const outer = new Worker('outer.js');
        await new Promise((resolve) => { outer.onmessage = resolve; });
        outer.terminate();
      }
      note('all started');
    }
  </script>
x-files:
  outer.js: const inner = new Worker('inner.js'); inner.onmessage = () => postMessage('');
  inner.js: postMessage('');
steps:
  - { do: nav, url: page }
  - { do: eval, code: nest(30), expect: { text: all started } }
---
flow: a-busy-worker-s-request-is-not-missed
x-page: |
  <script>
    const worker = new Worker('busy.js');
    worker.onmessage = () => note('ready');
  </script>
  <button onclick="worker.postMessage('')">Send</button>
x-files:
  busy.js: |
    onmessage = () => {
      for (const end = Date.now() + 40; Date.now() < end;);
      fetch('/_/reply');
    };
    postMessage('');
steps:
  - { do: nav, url: page, expect: { text: ready } }
  - { do: click, text: Send, expect: { not: { request: { url: /_/reply } } }, max_wait_ms: 500, x-fails: /_/reply }
---
flow: a-shared-worker-starts-again
browsers: [chromium]
x-page: |
  <script>
    function ask() {
      window.kept = new SharedWorker('asking.js');
      kept.port.onmessage = ({ data }) => note(data);
    }
    const hasEnded = () => navigator.locks.request('alive', () => true);
  </script>
x-files:
  asking.js: |
    navigator.locks.request('alive', () => new Promise(() => {}));
    onconnect = async ({ ports }) => ports[0].postMessage(await fetch('/_/echo').then((reply) => reply.text(), () => 'failed'));
steps:
  - { do: nav, url: page }
  - { do: emulate, headers: { X-Turn: first } }
  - { do: eval, code: ask(), expect: { text: first } }
  - { do: nav, url: "page?2" }
  - { do: eval, code: hasEnded() }
  - { do: route, url: /_/echo, body: mocked }
  - { do: eval, code: ask(), expect: { text: mocked }, max_wait_ms: 4000 }
  - { do: nav, url: "page?3" }
  - { do: eval, code: hasEnded() }
  - { do: route, url: /_/echo, remove: true }
  - { do: emulate, headers: { X-Turn: third } }
  - { do: eval, code: ask(), expect: { text: third, no_text: first } }
---
flow: bodies-include-uploaded-files
x-page: |
  <form method="post" action="/_/echo" enctype="multipart/form-data"><input type="file" name="doc" aria-label="Letter"><button>Post</button></form>
  <input type="file" webkitdirectory aria-label="Folder"><input type="file" aria-label="Emptied" oninput="note(this.files[0].name); this.value = ''">
  <script>const send = (body) => fetch('/_/reply', { method: 'POST', body }).then(() => true);</script>
steps:
  - { do: nav, url: page }
  - { do: upload, label: Folder, files: files/note.txt, x-fails: "took 0 of the 1 files: it asks for a folder" }
  - { do: upload, label: Emptied, files: files/note.txt, expect: { text: note.txt } }
  - { do: upload, label: Letter, files: files/note.txt }
  - { do: eval, code: "send(new FormData(document.forms[0]))", expect: { request: { body_contains: From disk }, not: { request: { body_contains: other } } } }
  - { do: eval, code: "send(document.forms[0].doc.files[0])", expect: { request: { body_contains: From disk } } }
  - { do: eval, code: "send(document.forms[0].doc.files[0].slice(2))" }
  - { expect: { not: { request: { body_contains: disk } } }, max_wait_ms: 300, x-fails: request }
  - { do: upload, label: Letter, files: { name: a.txt, content: Written here } }
  - { do: click, text: Post, expect: { request: { method: POST, body_contains: Written here } } }
  - { do: netlog, save_as: log, expect: { js: "vars.log.items[0].type === 'form' && vars.log.items[0].status === 200" } }
---
flow: saved-replies-keep-long-integers
steps:
  - { do: nav, url: page }
  - { do: eval, code: "(await fetch('/_/reply?body=[9007199254740993]')).text()", expect: { request: { url: /_/reply, save_as: reply } } }
  - { expect: { equals: ["${vars.reply.json.0}", "9007199254740993"] } }
---
flow: console-lines-are-whole
steps:
  - { do: nav, url: page }
  - do: eval
    code: |
      const loop = { a: [{ b: new Map([['card', new Set(['4111'])]]) }], long: 'x'.repeat(5000) + 'end', c: 1, d: 2, e: 3, sixth: 'last' };
      console.log('sent %o', Object.assign(loop, { loop }), new Error('outer', { cause: new Error('inner') }), new URLSearchParams('q=tea'));
      loop.a = 'changed';
    expect: [{ console: "sent {a: [{b: {card: [4111]}}]" }, { console: xend }, { console: "q: tea" }, { console: "sixth: last, loop: [circular]" }, { console: "Caused by: Error: inner" }]
  - { expect: { not: { console: changed } } }
  - { do: plog, redact: false, save_as: log, expect: { js: "vars.log.items.length === 1 && vars.log.items[0].text.includes('4111')" } }
  - { do: eval, code: "console.log(Array.from({ length: 150000 }, () => ({})))", max_wait_ms: 30000 }
  - { expect: { not: { console: x } }, max_wait_ms: 3000, x-fails: not all that is nested }
  - { do: eval, code: "console.log('first'); for (let i = 0; i < 2500; i++) console.log(i)" }
  - { expect: { not: { console: first } }, max_wait_ms: 0, x-fails: first }
---
flow: ignored-faults-crowd-out-none
fail_on: [console_error]
ignore: [has no key, harmless]
steps:
  - { do: nav, url: page }
  - { do: eval, code: "console.error({ detail: { kind: 'harmless' } })" }
  - { do: eval, code: "console.error('broken'); for (let i = 0; i < 500; i++) console.error(i, 'has no key')", x-fails: "console_error: broken" }
---
flow: the-error-page-decides-nothing
max_wait_ms: 0
x-page: <iframe src="/_/drop"></iframe>
steps:
  - { do: nav, url: page, max_wait_ms: 30000 }
  - { expect: { element: { selector: p, frame: [iframe, iframe] }, count: 0 }, x-fails: failed to load, x-firefox: { x-fails: failed to load|still loading } }
  - { do: nav, url: /_/drop, max_wait_ms: 30000, x-fails: could not open }
  - { expect: { request: { url: /_/drop } }, x-fails: failed to load }
  - { expect: { not: { download: {} } }, x-fails: failed to load }
  - { do: log, text: a, if: { text: Welcome }, x-fails: failed to load }
  - { do: nav, url: "/_/reply?status=404", max_wait_ms: 30000, expect: { request: { status: 404 } }, x-warns: "404" }
