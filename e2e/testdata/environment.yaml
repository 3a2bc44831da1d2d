flow: emulation-reaches-frames-and-tabs
emulate: { locale: de-DE, timezone: Asia/Tokyo, color_scheme: dark, headers: { X-Team: blue }, user_agent: Probe/1 }
x-page: <iframe src="{{other}}facts"></iframe><a href="facts" target="_blank">Open</a>
x-files:
  facts: |
    <script>
      note([navigator.language, (1.5).toLocaleString(), new Date(0).getHours(), matchMedia('(prefers-color-scheme: dark)').matches, navigator.userAgent, window.early].join(' '));
      fetch('/_/echo').then((r) => r.json()).then(({ headers }) => note(headers['x-team']));
    </script>
steps:
  - { do: init_script, code: "window.early = 'early'" }
  - { do: nav, url: page, expect: { element: { selector: "#notes", frame: iframe }, text_is: "de-DE 1,5 9 true Probe/1 early blue" } }
  - { do: click, text: Open }
  - { do: tab_activate, index: 1, expect: { element: "#notes", text_is: "de-DE 1,5 9 true Probe/1 early blue" } }
  - { do: emulate, geolocation: { latitude: 48.5, longitude: 2 }, viewport: { width: 500, height: 400 } }
  - { expect: { js: "innerWidth === 500 && new Promise((resolve) => navigator.geolocation.getCurrentPosition((p) => resolve(p.coords.latitude === 48.5)))" } }
  - { do: emulate, offline: true }
  - { do: eval, code: "fetch('/_/echo')", x-fails: Failed to fetch }
  - { do: emulate, offline: false, expect: { js: "(await fetch('/_/echo')).ok" } }
---
flow: phone-on-a-desktop-page
desc: With no viewport tag the page is zoomed out, and a wide one overflows the screen
emulate: { device: Pixel 8 }
x-page: |
  <button style="margin-left: 800px" ontouchstart="note('touch')" onclick="note('right')">Right</button>
  <div style="height: 4000px"></div><button onclick="note('low')">Low</button>
x-files:
  wide: |
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <div style="width: 1500px; height: 3000px"></div><button style="margin-left: 1300px" onclick="note('corner')">Corner</button>
steps:
  - { do: nav, url: page }
  - { do: tap, text: Right }
  - { do: click, text: Low, expect: { element: "#notes", text_is: touch right low } }
  - { do: nav, url: wide }
  - { do: click, text: Corner, expect: { text: corner } }
---
flow: sign-in
library: true
steps:
  - { do: nav, url: "page?header=Set-Cookie:session=ada%3BHttpOnly%3BPath=/" }
  - do: eval
    code: |
      localStorage.who = sessionStorage.who = 'ada';
      const open = indexedDB.open('auth');
      open.onupgradeneeded = () => open.result.createObjectStore('tokens').put({ at: new Date(5) }, 'ada');
      await new Promise((resolve) => { open.onsuccess = resolve; });
---
flow: auth-and-users
auth: sign-in
users: { guest: { emulate: { locale: fr-FR } } }
steps:
  - { do: nav, url: /_/echo, expect: { text: session=ada, js: "localStorage.who === 'ada' && sessionStorage.who === 'ada'" } }
  - expect:
      js: |
        const ask = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result); });
        const db = await ask(indexedDB.open('auth'));
        return (await ask(db.transaction('tokens').objectStore('tokens').get('ada'))).at.getTime() === 5;
  - { do: nav, as: guest, url: /_/echo, expect: { no_text: session=, text: fr-FR, js: "!localStorage.who" } }
  - { do: storage, key: who, value: null }
  - { do: reload, expect: { js: "!localStorage.who" } }
