# Each flow leaves something behind. With x-undone a reset undoes it, and the tab must be reused.
# They are mixed in this order, so those after which no other could run come last.
flow: ordinary
x-undone: true
x-files:
  form: <form action="form"><input name="q" aria-label="Search"><button>Go</button></form><script>fetch('/_/reply').then(() => note('ready'))</script>
steps:
  - { do: nav, url: form, expect: { text: ready } }
  - { do: type, label: Search, text: tea }
  - { do: click, text: Go, expect: { url_contains: q=tea, text: ready, not: { console: error } } }
---
flow: storage
x-undone: true
steps:
  - { do: nav, url: "page?header=Set-Cookie:hidden=1%3BHttpOnly%3BPath=/" }
  - do: eval
    code: |
      localStorage.a = sessionStorage.a = window.name = 'left';
      history.pushState({ a: 1 }, '', '#pushed');
      await new Promise((resolve) => { indexedDB.open('left').onsuccess = resolve; });
      await (await caches.open('left')).put('/a', new Response('a'));
      await (await navigator.storage.getDirectory()).getFileHandle('left', { create: true });
      await navigator.storageBuckets?.open('left');
      navigator.locks.request('left', () => new Promise(() => {}));
      await (await fetch('/_/count?header=Cache-Control:max-age=600')).text();
---
flow: writes-on-leaving
x-undone: true
x-files:
  leaving: |
    <button>Stay</button>
    <script>
      onbeforeunload = (event) => event.preventDefault();
      onpagehide = () => { localStorage.late = sessionStorage.late = window.name = 'left'; document.cookie = 'late=1; path=/'; };
    </script>
steps:
  - { do: nav, url: leaving }
  - { do: click, text: Stay }
---
flow: cancelled-fetch
x-undone: true
steps:
  - { do: nav, url: page }
  - { do: eval, code: "fetch('/_/held?key=' + vars.key, { signal: AbortSignal.timeout(20) }).catch(() => {})" }
  # That closed its connection, by which a reused tab is known.
  - { do: eval, code: "(await fetch('/_/reply')).text()" }
---
flow: web-worker
x-undone: true
x-files: { worker.js: "indexedDB.open('worker').onsuccess = () => postMessage('open')" }
steps:
  - { do: nav, url: page }
  - { do: eval, code: "new Promise((resolve) => { new Worker('worker.js').onmessage = resolve; }).then(() => true)" }
---
flow: shared-worker-that-ends
browsers: [chromium]
x-undone: true
x-files:
  short-lived.js: |
    let visits = 0;
    onconnect = async ({ ports }) => {
      await caches.open('shared');
      ports[0].postMessage([++visits, await (await fetch('/_/reply?body=real')).text()]);
      for (let n = 0; ; n++) await caches.open(`shared ${n % 3}`);
    };
steps:
  - { do: nav, url: page }
  - { do: eval, code: "new Promise((resolve) => { window.kept = new SharedWorker('short-lived.js'); kept.port.onmessage = resolve; }).then(() => true)" }
---
flow: cookies-without-a-page
x-undone: true
steps:
  - { do: http, url: "/_/reply?header=Set-Cookie:api=1%3BPath=/" }
  - { do: nav, url: page }
---
flow: service-worker
x-files:
  service.js: |
    onmessage = async ({ source }) => {
      source.postMessage('writing');
      for (let n = 0; ; n++) await caches.open(`late ${n}`);
    };
steps:
  - { do: nav, url: page }
  - do: eval
    code: |
      await navigator.serviceWorker.register('service.js');
      (await navigator.serviceWorker.ready).active.postMessage('write');
      await new Promise((resolve) => { navigator.serviceWorker.onmessage = resolve; });
---
flow: shared-worker
x-files: { long-lived.js: "let visits = 0; close = () => {}; onconnect = ({ ports }) => ports[0].postMessage(++visits);" }
steps:
  - { do: nav, url: page }
  - { do: eval, code: "new Promise((resolve) => { new SharedWorker('long-lived.js', { extendedLifetime: true }).port.onmessage = resolve; }).then(() => true)" }
---
flow: beacon
steps:
  - { do: nav, url: page }
  - { do: eval, code: "void (onpagehide = () => navigator.sendBeacon('/_/held?header=Set-Cookie:beacon=1%3BPath=/&key=' + vars.key))" }
---
flow: image-on-leaving
steps:
  - { do: nav, url: page }
  - { do: eval, code: "void (onpagehide = () => { new Image().src = '/_/held?header=Set-Cookie:image=1%3BPath=/&key=' + vars.key; })" }
---
flow: slow-download
steps:
  - { do: nav, url: page }
  - { do: eval, code: "Object.assign(document.createElement('a'), { download: '', href: '/_/held?header=Set-Cookie:file=1%3BPath=/&key=' + vars.key }).click()" }
---
flow: keepalive
steps:
  - { do: nav, url: page }
  - { do: eval, code: "void fetch('/_/held?header=Set-Cookie:alive=1%3BPath=/&key=' + vars.key, { keepalive: true })" }
  - { do: reload }
---
flow: fetch-later
browsers: [chromium]
steps:
  - { do: nav, url: page }
  - { do: eval, code: "void fetchLater('/_/held?header=Set-Cookie:later=1%3BPath=/&key=' + vars.key)" }
---
flow: client-hints
browsers: [chromium]
steps:
  - { do: nav, url: "page?header=Accept-CH:device-memory" }
---
flow: granted-permissions
emulate: { geolocation: { latitude: 1, longitude: 2 }, permissions: [notifications] }
steps:
  - { do: nav, url: page }
---
flow: denied-permission
# The headless shell remembers no refusal, so there the tab is reused.
x-undone-in-shell: true
steps:
  - { do: nav, url: page }
  - { do: eval, code: "new Promise((resolve) => navigator.geolocation.getCurrentPosition(resolve, resolve)).then(() => true)" }
---
flow: credentials
emulate: { http_auth: { user: ada, password: lovelace } }
steps:
  - { do: nav, url: /_/private, expect: { text: Welcome } }
---
flow: credentials-in-an-address
steps:
  - { do: nav, url: page }
  - { do: eval, code: "location = 'http://ada:lovelace@' + location.host + '/_/private'", expect: { text: Welcome } }
---
flow: credentials-in-a-request
steps:
  - { do: nav, url: page }
  - do: eval
    code: |
      const request = new XMLHttpRequest();
      request.open('GET', '/_/private', false, 'ada', 'lovelace');
      request.send();
      note(request.responseText);
    expect: { text: Welcome }
---
flow: second-origin
steps:
  - { do: nav, url: "${vars.other}page" }
  - { do: nav, url: page }
---
flow: phone
emulate: { device: iPhone 15 }
steps:
  - { do: nav, url: page }
---
flow: emulation
x-undone: true
emulate:
  viewport: { width: 400, height: 500 }
  locale: de-DE
  timezone: Pacific/Chatham
  color_scheme: dark
  reduced_motion: reduce
  user_agent: Left
  headers: { X-Left: "1" }
steps:
  - { do: clock, set: "2001-02-03T04:05:06Z" }
  - { do: init_script, code: "window.left = true; localStorage.script = 'left'" }
  - { do: route, url: /_/echo, body: mocked }
  - { do: route, url: /_/socket, abort: true }
  - { do: nav, url: page }
---
flow: streams-and-sockets
x-undone: true
steps:
  - { do: route, url: /_/echo, chunks: [{ body: mocked }] }
  - { do: route, url: /_/socket, websocket: [] }
  - { do: nav, url: page }
---
flow: print-without-service-workers
x-undone: true
emulate: { media: print, service_workers: block }
steps:
  - { do: nav, url: page }
---
flow: skipped-animations
x-undone: true
animations: skip
steps:
  - { do: nav, url: page }
---
flow: passkeys
x-undone: true
emulate: { passkeys: true }
steps:
  - { do: nav, url: page, expect: { js: PublicKeyCredential.isUserVerifyingPlatformAuthenticatorAvailable() } }
---
flow: pointer
x-undone: true
steps:
  - { do: nav, url: page }
  - { do: hover, selector: div }
---
flow: held-key
steps:
  - { do: nav, url: page }
  - { do: press, key: Shift, phase: down }
---
flow: popup
steps:
  - { do: nav, url: page }
  - { do: eval, code: "void window.open('page')" }
  - { do: tab_activate, index: 1 }
---
flow: held-replies
x-undone: true
steps:
  - { do: route, url: /_/reply, gate: never, body: late, headers: { set-cookie: "held=1; Path=/" } }
  - { do: nav, url: page }
  - { do: eval, code: "void fetch('/_/reply', { keepalive: true }).catch(() => {})", expect: { request: { url: /_/reply, count: 1 } } }
---
flow: offline
x-undone: true
steps:
  - { do: emulate, offline: true }
---
flow: no-javascript
x-undone: true
steps:
  - { do: emulate, javascript: false }
