flow: routes
x-page: <script>const get = (url, init) => fetch(url, init).then(async (r) => note(`${r.status}:${await r.text()}`), () => note('failed'))</script>
steps:
  - { do: route, url: "**/api/*", body: wide }
  - { do: route, url: /api/a, json: { "n": 1 }, status: 201, times: 1 }
  - { do: route, url: /api/a, method: POST, abort: true }
  - { do: route, url: "/api/q?page=2", file: files/note.txt }
  - { do: nav, url: page }
  - do: eval
    code: |
      for (const url of ['/api/a?x=1', '/api/a', '/api/q?page=2', '/api/q?page=20', '/api/a/b']) await get(url);
      await get('/api/a', { method: 'POST' });
      await get(new URL('/api/far', vars.other), { method: 'PUT', headers: { 'X-Token': 't' }, credentials: 'include' });
    expect: { element: "#notes", text_is: '201:{"n":1} 200:wide 200:From disk 200:wide 404:404 page not found failed 200:wide' }
  - { do: route, url: "**/api/*", remove: true }
  - { do: eval, code: "(await fetch('/api/b')).status", save_as: status, expect: { equals: ["${vars.status}", "404"] } }
---
flow: routes-reach-frames-popups-and-workers
x-page: <iframe src="{{other}}asker"></iframe><a href="/mocked-page" target="_blank">Open</a>
x-files:
  asker: <script>fetch('/api/who').then((r) => r.text()).then(note)</script>
  worker.js: |
    fetch('/api/worker', { method: 'POST', body: 'tracked' }).then((r) => r.text()).then(postMessage)
steps:
  - { do: route, url: "/api/*", body: mocked }
  - { do: route, url: /mocked-page, body: "<h1>Stand-in</h1>", headers: { content-type: text/html } }
  - { do: nav, url: page, expect: { element: { text: mocked, frame: iframe }, request: { url: /api/who } } }
  - do: eval
    code: "new Promise((resolve) => { new Worker('worker.js').onmessage = (event) => resolve(event.data); })"
    save_as: answer
    expect: { equals: ["${vars.answer}", mocked], request: { url: /api/worker, body_contains: tracked, status: 200 } }
  - { do: click, text: Open }
  - { do: tab_activate, index: 1, expect: { text: Stand-in } }
---
flow: a-mocked-page-may-be-allowed-to-reach-loopback
browsers: [chromium]
emulate: { permissions: [loopback-network] }
steps:
  - { do: route, url: /mocked-page, body: "<h1>Stand-in</h1>", headers: { content-type: text/html } }
  - { do: nav, url: /mocked-page }
  - do: eval
    code: "(await fetch(new URL('/files/note.txt', vars.other), { mode: 'no-cors' })).type"
    save_as: type
    expect: { equals: ["${vars.type}", opaque] }
---
flow: har
steps:
  - { do: route, url: "/api/**", har: files/shop.har }
  - { do: nav, url: page }
  - { do: eval, code: "for (let i = 0; i < 3; i++) note(await (await fetch('/api/stock')).text())", expect: { text: first second second } }
  - { do: eval, code: "fetch('/api/else')", x-fails: Failed to fetch|NetworkError, x-warns: the HAR has no GET }
---
flow: requests
x-page: |
  <button onclick="fetch('/_/echo?ms=50', { method: 'POST', body: JSON.stringify({ qty: 2 }) })">Order</button>
  <button onclick="navigator.sendBeacon('/_/reply', new Blob(['beacon']))">Beacon</button>
  <button onclick="const f = new FormData(); f.append('doc', new File(['x'], 'cv.pdf')); fetch('/_/reply', { method: 'POST', body: f })">Form</button>
  <form method="post" action="/_/reply?status=303&header=Location:/_/echo"><input name="who" value="Zoë B"><button>Post</button></form>
steps:
  - { do: nav, url: page }
  - { do: click, text: Order, expect: { request: { url: /_/echo, method: post, body_contains: '"qty":2', save_as: reply } } }
  - { expect: { equals: ["${vars.reply.status} ${vars.reply.json.method}", 200 POST] } }
  - { expect: { request: { url: /_/echo, status: 201 } }, max_wait_ms: 0, x-fails: POST .* 200 }
  - { expect: { request: { url: /_/ech } }, max_wait_ms: 0, x-fails: request }
  - { expect: { not: { request: { method: POST } } }, max_wait_ms: 0, x-fails: POST }
  - { do: click, text: Order, expect: { not: { request: { method: POST } } }, max_wait_ms: 0, x-fails: POST }
  - { do: hover, text: Order, expect: { request: { url: /_/echo } }, max_wait_ms: 0, x-fails: none since }
  - { do: click, text: Beacon, expect: { request: { body_contains: beacon } } }
  - { do: click, text: Form, expect: { request: { body_contains: cv.pdf } } }
  - { do: click, text: Post, expect: [{ request: { status: 303, body_contains: who=Zoë B } }, { request: { url: /_/echo, method: GET } }] }
---
flow: cookies-storage-and-http
steps:
  - { do: http, url: "/_/reply?header=Set-Cookie:api=1%3BPath=/%3BHttpOnly" }
  - { do: nav, url: /_/echo, expect: { text: api=1, js: "document.cookie === ''" } }
  - { do: cookies, op: set, name: theme, value: dark }
  - { do: http, url: /_/echo, method: PUT, json: { a: 1 }, save_as: sent }
  - { expect: { js: "vars.sent.json.headers.cookie.split('; ').sort().join() === 'api=1,theme=dark' && vars.sent.json.body === '{\"a\":1}'" } }
  - { do: cookies, op: clear, name: api }
  - { do: cookies, op: get, save_as: all, expect: { js: "Object.keys(vars.all).join() === 'theme'" } }
  - { do: http, url: "/_/reply?status=404", x-fails: "404" }
  - { do: http, url: "${vars.secure}page", x-fails: certificate }
  - { do: storage, area: session, key: k, value: "007", expect: { js: "sessionStorage.k === '007' && !localStorage.k" } }
  - { do: storage, area: session, key: k, value: null, expect: { js: "sessionStorage.length === 0" } }
  - { do: nav, url: /_/private, x-warns: "401" }
  - { do: emulate, http_auth: { user: ada, password: lovelace } }
  - { do: reload, expect: { text: Welcome } }
---
flow: url-patterns
steps:
  - { do: route, url: /old, status: 302, headers: { location: /new } }
  - { do: route, url: "/{new,newer}", body: moved }
  - { do: route, url: "/café/*", body: accented }
  - { do: route, url: "/find?q=a b&*", body: spaced }
  - { do: route, url: /slow, body: late, delay_ms: 150 }
  - { do: nav, url: page }
  - do: eval
    code: |
      const get = async (url) => note(await (await fetch(url)).text());
      await Promise.all([get('/slow'), get('/old')]);
      for (const url of ['/café/1', '/find?q=a+b&page=2']) await get(url);
    expect: [{ text: moved }, { text: late }, { text: accented spaced }]
  - { do: eval, code: "await fetch('/_/reply')", expect: { request: { url: "127.0.0.1:*/_/reply" } } }
