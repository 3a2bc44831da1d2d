flow: storage
x-files:
  worker.js: onfetch = (event) => event.respondWith(new Response('from the service worker'));
steps:
  - { do: nav, url: "page?header=Set-Cookie:hidden=1%3BHttpOnly%3BPath=/" }
  - do: eval
    code: |
      localStorage.a = sessionStorage.a = window.name = 'left';
      history.pushState({ a: 1 }, '', '#pushed');
      await new Promise((resolve) => { indexedDB.open('left').onsuccess = resolve; });
      await (await caches.open('left')).put('/a', new Response('a'));
      await (await navigator.storage.getDirectory()).getFileHandle('left', { create: true });
      await navigator.storageBuckets.open('left');
      navigator.locks.request('left', () => new Promise(() => {}));
      await (await fetch('/_/count?header=Cache-Control:max-age=600')).text();
      await navigator.serviceWorker.register('worker.js');
      await navigator.serviceWorker.ready;
---
flow: writes-on-leaving
x-page: |
  <button>Stay</button>
  <script>
    onbeforeunload = (event) => event.preventDefault();
    onpagehide = () => { localStorage.late = sessionStorage.late = window.name = 'left'; document.cookie = 'late=1; path=/'; };
  </script>
steps:
  - { do: nav, url: page }
  - { do: click, text: Stay }
---
flow: emulation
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
  - { do: init_script, code: window.left = true }
  - { do: route, url: /_/echo, body: mocked }
  - { do: nav, url: page }
  - { do: emulate, offline: true }
---
flow: permissions
emulate: { geolocation: { latitude: 1, longitude: 2 }, permissions: [notifications] }
steps:
  - { do: nav, url: page }
---
flow: credentials
emulate: { http_auth: { user: ada, password: lovelace } }
steps:
  - { do: nav, url: /_/private, expect: { text: Welcome } }
---
flow: pointer
x-page: <p style="height:300px">Here</p>
steps:
  - { do: nav, url: page }
  - { do: hover, text: Here }
---
flow: held-key
steps:
  - { do: nav, url: page }
  - { do: press, key: Shift, phase: down }
---
flow: cookies-without-a-page
steps:
  - { do: http, url: "/_/reply?header=Set-Cookie:api=1%3BPath=/" }
---
flow: popup
x-page: <button onclick="window.open('page')">Open</button>
steps:
  - { do: nav, url: page }
  - { do: click, text: Open }
  - { do: tab_activate, index: 1 }
