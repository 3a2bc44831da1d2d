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
  - { do: eval, code: "fetch('/_/echo')", x-fails: Failed to fetch|NetworkError }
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
---
flow: client-hints-follow-the-device
browsers: [chromium]
x-page: <p>Hints</p>
steps:
  - { do: nav, url: page }
  - { do: eval, code: "JSON.stringify(navigator.userAgentData)", save_as: own }
  - { do: emulate, locale: de-DE }
  - { do: reload, expect: { js: "navigator.userAgentData.brands.length > 0 && JSON.stringify(navigator.userAgentData) === vars.own" } }
  - { do: emulate, device: Pixel 8 }
  - { do: reload, expect: { js: "navigator.userAgentData.mobile && navigator.userAgentData.platform === 'Android'" } }
  - { expect: { js: "navigator.userAgentData.getHighEntropyValues(['model']).then(({ model }) => model === 'Pixel 8')" } }
  - { do: nav, url: /_/echo, expect: { text: '?1' } }
---
flow: the-clock-passes-over-a-frame-without-scripts
fail_on: [console_error, page_error]
x-page: <iframe sandbox srcdoc="<label><input type=checkbox> Agree</label>"></iframe><script>setTimeout(() => note('due'), 5000)</script>
steps:
  - { do: clock, set: "2031-01-01T00:00:00Z" }
  - { do: nav, url: page }
  - { do: clock, advance_ms: 5000, expect: { element: "#notes", text_is: due } }
  - { do: check, frame: iframe, label: Agree }
---
flow: sign-in-everywhere
library: true
steps:
  - { do: nav, url: "page?header=Set-Cookie:__Host-id=7%3BSecure%3BHttpOnly%3BPath=/" }
  - { do: eval, code: "document.cookie = 'who=ada; Secure'; document.cookie = 'nameless'" }
  - { do: eval, frame: iframe, code: "localStorage.who = 'bo'; document.cookie = 'chip=1; Secure; SameSite=None; Partitioned'" }
  - { do: eval, frame: [iframe, iframe], code: "localStorage.who = 'cy'" }
---
flow: auth-keeps-secure-cookies-and-embedded-storage
auth: sign-in-everywhere
x-page: <iframe src="{{other}}widget"></iframe>
x-files:
  widget: <iframe id="back"></iframe><script>back.src = (location.ancestorOrigins[0] ?? '') + '/_/reply'</script>
steps:
  - { do: nav, url: page, expect: { js: "/^who=ada; nameless=?$/.test(document.cookie) && !localStorage.who" } }
  - { do: eval, frame: iframe, code: "localStorage.who + document.cookie", save_as: widget }
  - { do: eval, frame: [iframe, iframe], code: localStorage.who, save_as: inner }
  - { do: nav, url: /_/echo, expect: { text: __Host-id=7, js: "vars.widget === 'bochip=1' && vars.inner === 'cy'" } }
  - { do: nav, url: "${vars.other}widget", expect: { js: "!localStorage.who" } }
---
flow: the-browser-s-refusals-are-put-in-words
x-page: <p>Plain</p>
steps:
  - { do: nav, url: page }
  - { do: emulate, timezone: Mars/Olympus, x-fails: "does not know that time zone" }
  - { do: nav, url: /_/drop, x-fails: closed the connection without an answer }
