flow: a-shortcut-s-letter-is-in-lower-case
browsers: [firefox]
x-page: <input aria-label="Text" onkeydown="if (event.code === 'KeyI') { note(event.key); return false }">
steps:
  - { do: nav, url: page }
  - { do: press, label: Text, key: Control+I }
  - { do: press, key: Shift+I, expect: { element: "#notes", text_is: i I } }
---
flow: an-object-s-content-is-no-navigation
x-page: |
  <button onclick="document.body.insertAdjacentHTML('beforeend', '<object data=dot.svg></object><embed src=inner>')">Add</button>
  <button onclick="note('pressed')">Press</button><a href="inner">Leave</a>
x-files:
  dot.svg: <svg xmlns="http://www.w3.org/2000/svg"/>
  inner: <h1>Inner</h1>
steps:
  - { do: nav, url: page }
  - { do: click, text: Add, expect: { request: { url: dot.svg, status: 200 } } }
  - { do: click, text: Press, expect: { text: pressed } }
  - { do: click, text: Leave, expect: { element: h1, text_is: Inner } }
---
flow: an-editor-reads-what-is-pasted
x-page: |
  <div style="position: relative"><pre id="lines">old</pre>
  <textarea aria-label="Code" style="position: absolute; width: 1px; height: 1px; padding: 0; border: 0"
    onkeydown="return false" onpaste="lines.append(event.clipboardData.getData('text/plain')); return false"></textarea></div>
steps:
  - { do: nav, url: page }
  - { do: type, label: Code, text: er, clear: false, expect: { element: pre, text_is: older } }
---
flow: every-uncaught-error-is-heard
fail_on: [page_error, console_error]
ignore: [MIME]
x-page: <p>Errors</p>
x-files:
  reading.js: "fetch('/_/reply').then((reply) => reply.json())"
  shared.js: "onconnect = ({ ports }) => { console.error('from shared', 7); ports[0].postMessage(1) }"
  service.js: "console.error('from service')"
steps:
  - { do: nav, url: page }
  - { do: eval, code: "const run = (text) => document.body.append(Object.assign(document.createElement('script'), { text })); window.run = run; 1" }
  - { do: eval, code: "run(`fetch('/_/reply').then((reply) => reply.json())`)", expect: { text: Errors }, hold_ms: 500, x-fails: "_error: .*JSON" }
  - { do: eval, code: "run(`Promise.reject('plain words')`)", expect: { text: Errors }, hold_ms: 500, x-fails: "_error: .*plain words" }
  - { do: eval, code: "run(`import('./missing.js')`)", expect: { text: Errors }, hold_ms: 500, x-fails: "_error: .*dynamically imported" }
  - { do: eval, code: "document.body.append(Object.assign(document.createElement('iframe'), { srcdoc: '<script>inSrcdoc()</script>' }))", expect: { text: Errors }, hold_ms: 500, x-fails: "_error: .*inSrcdoc" }
  - { do: eval, code: "run(`location = 'javascript:inAddress()'`)", expect: { text: Errors }, hold_ms: 500, x-fails: "_error: .*inAddress" }
  - { do: eval, code: "void new Worker('reading.js')", expect: { text: Errors }, hold_ms: 500, x-fails: "_error: .*JSON" }
  - { do: eval, code: "void new SharedWorker('shared.js').port.start()", expect: { text: Errors }, hold_ms: 500, x-fails: "_error: .*from shared 7" }
  - { do: eval, code: "void navigator.serviceWorker.register('service.js')", expect: { text: Errors }, hold_ms: 500, x-fails: "_error: .*from service" }
---
flow: what-the-page-may-not-read-has-failed
fail_on: [request_failed]
x-page: <p>Requests</p>
steps:
  - { do: nav, url: page }
  - { do: compute, expr: "vars.other + '../../_/reply?header=Access-Control-Allow-Origin:*'", save_as: open }
  - { do: eval, code: "(await fetch(vars.open)).text()" }
  - { do: eval, code: "await fetch(vars.open, { credentials: 'include' }).catch(() => {}); await fetch('/_/reply')", x-fails: request_failed }
  - { do: eval, code: "await fetch('/_/reply?status=302&header=location:/_/reply', { redirect: 'error' }).catch(() => {}); await fetch('/_/reply')", x-fails: request_failed }
---
flow: a-worker-s-socket-is-not-taken-for-silent
x-page: <p>Sockets</p>
x-files:
  talking.js: "const socket = new WebSocket('/_/chat'); socket.onopen = () => socket.send('secret'); socket.onmessage = () => postMessage(1)"
steps:
  - { do: nav, url: page }
  - { do: eval, code: "new Promise((done) => (new Worker('talking.js').onmessage = () => done(1)))" }
  - { expect: { not: { websocket: { sent: secret } } }, max_wait_ms: 300, x-fails: sent "secret", x-firefox: { x-fails: does not tell } }
  - { expect: { not: { websocket: { url: /elsewhere, sent: secret } } } }
---
flow: dragged-data-is-read-only-as-it-drops
x-page: |
  <p draggable="true" ondragstart="event.dataTransfer.setData('text/plain', 'card')">Card</p>
  <p ondragover="return !event.dataTransfer.getData('text/plain')" ondrop="note('peeked')">Peeking</p>
  <p ondragover="return false" ondrop="const data = event.dataTransfer; note(data.getData('text/plain')); setTimeout(() => note(`[${data.getData('text/plain')}]`)); return false">Late</p>
steps:
  - { do: nav, url: page }
  - { do: drag, text: Card, to: { text: Peeking }, x-warns: did not accept }
  - { do: drag, text: Card, to: { text: Late }, expect: { element: "#notes", text_is: "card []" } }
---
flow: the-clipboard-is-read-only-by-permission
x-page: <p>Clipboard</p>
steps:
  - { do: nav, url: page }
  - { do: eval, code: navigator.clipboard.readText(), x-fails: NotAllowedError }
  - { do: emulate, permissions: [clipboard-read] }
  - { expect: { js: "navigator.clipboard.readText().then(() => true)" } }
---
flow: a-device-reaches-touch-points-and-workers
emulate: { device: iPhone 15 }
x-page: <p>Device</p>
x-files: { asking.js: "fetch('/_/echo').then((reply) => reply.text()).then(postMessage)" }
steps:
  - { do: nav, url: page, expect: { js: navigator.maxTouchPoints > 0 } }
  - { do: eval, code: "void (new Worker('asking.js').onmessage = ({ data }) => note(data))", expect: { text: iPhone } }
---
flow: a-download-that-breaks-off-leaves-the-tab-usable
x-page: <a href="/_/reply?body=short&header=Content-Length:99&header=Content-Disposition:attachment">Report</a><button onclick="note('pressed')">Press</button>
steps:
  - { do: nav, url: page }
  - { do: click, text: Report }
  - { expect: { no_text: pressed }, hold_ms: 300 }
  - { do: click, text: Press, expect: { text: pressed } }
---
flow: a-phone-changes-its-viewport
emulate: { device: Pixel 8 }
x-page: <p>Zoomed out</p>
steps:
  - { do: nav, url: page }
  - { do: emulate, viewport: { width: 500, height: 600 }, expect: { js: screen.width === 500 } }
---
flow: a-page-that-may-not-read-the-clipboard-is-refused
browsers: [firefox]
x-page: <button onclick="navigator.clipboard.read().then(() => note('read'), () => note('refused'))">Paste</button>
steps:
  - { do: nav, url: page }
  - { do: click, text: Paste, expect: { text: refused } }
