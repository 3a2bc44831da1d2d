flow: a-socket-is-mocked
x-page: |
  <script src="talk.js"></script>
x-files:
  talk.js: |
    function talk(url, report, first) {
      const socket = (globalThis.socket = new WebSocket(url, ['v2', 'v1']));
      socket.onopen = () => first && socket.send(first);
      socket.onmessage = ({ data }) => report(data);
      socket.onclose = ({ code, wasClean }) => report(`closed ${code} ${wasClean}`);
    }
  worker.js: importScripts('talk.js'); talk('/_/socket', (data) => postMessage(data), 'stock in the worker');
steps:
  - do: route
    url: /_/socket
    websocket: [{ send: { hello: 1 } }, { on: stock, send: three }, { on: stock, send: 3 }, { on: price, send: five }]
  - { do: nav, url: page }
  - do: eval
    code: talk('/_/socket?key=' + location.pathname, note)
    expect: { text: '{"hello":1}', websocket: { url: /_/socket, received: hello }, request: { url: /_/socket, status: 101 }, js: socket.protocol === 'v2' }
  - do: eval
    code: socket.send('any stock?')
    expect: { text: three 3, no_text: five, websocket: { sent: stock, received: three }, not: { websocket: { received: hello } } }
  - { expect: { websocket: { sent: three } }, max_wait_ms: 0, x-fails: 'sent "any stock\?" on ws:' }
  - { expect: { websocket: { sent: stock, received: five } }, max_wait_ms: 0, x-fails: websocket did not hold }
  - { expect: { websocket: { url: /other, sent: stock } }, max_wait_ms: 0, x-fails: websocket did not hold }
  - { do: eval, code: "socket.send(new Blob(['price']))", expect: { text: five } }
  - { do: eval, code: "socket.send('stock')", expect: { not: { websocket: { received: three } } }, x-fails: not websocket }
  - { do: eval, code: socket.close(4000), expect: { text: closed 4000 true } }
  - { do: eval, code: "void (new Worker('worker.js').onmessage = ({ data }) => note('worker ' + data))", expect: { text: worker three, websocket: { sent: in the worker } }, x-firefox: { x-fails: did not hold, x-warns: cannot mock a worker's socket } }
  - { do: eval, code: "fetch('/_/socket').then(({ status }) => note('plain ' + status))", expect: { text: plain 426 } }
  - { do: route, url: /_/socket, remove: true }
  - { do: eval, code: "new WebSocket('/_/socket?key=' + location.pathname).onmessage = ({ data }) => note(data); 0", expect: { text: socket 1 } }
---
flow: a-real-socket-is-heard
x-page: |
  <script>
    function talk(url, first) {
      window.socket = new WebSocket(url);
      socket.onopen = () => socket.send(first);
    }
  </script>
steps:
  - { do: nav, url: page }
  - { do: eval, code: "talk('/_/chat?ms=150', 'secret')", expect: { not: { websocket: { sent: secret } } }, x-fails: 'not websocket.*sent "secret"' }
  - { do: eval, code: "socket.send(new TextEncoder().encode('thé'))", expect: { websocket: { url: /_/chat, sent: thé, received: "re: thé" } } }
  - { if: { websocket: { sent: secret } }, do: log, text: old, x-skipped: true }
  - { if: { not: { websocket: { sent: thé } } }, do: log, text: none, x-skipped: true }
  - { do: eval, code: "talk('/_/chat?ms=100', 'late')" }
  - { if: { websocket: { sent: late } }, do: log, text: waited }
  - { do: eval, code: "talk('/_/chat?ms=60000', 'never')" }
  - { expect: { not: { websocket: { sent: never } } }, max_wait_ms: 100, x-fails: is still opening }
