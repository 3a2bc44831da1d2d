flow: nav-beats-the-page-that-it-leaves
x-page: |
  <button onclick="setInterval(() => location.assign('/_/reply?ms=5000'), 30)" id="redirect">Redirect</button>
  <button onclick="setTimeout(() => location.reload(), 100)">Reload</button>
  <button onclick="setTimeout(() => history.back(), 100)">Back</button>
  <button onclick="setTimeout(() => location.assign('other'), 400)">Later</button>
x-files:
  other: <h1>Other</h1>
steps:
  - { do: nav, url: page }
  - { do: click, text: Reload }
  - { do: nav, url: "other?ms=400", expect: { text: Other } }
  - { do: nav, url: page }
  - { do: click, text: Back }
  - { do: nav, url: "other?ms=400&second", expect: { url_contains: second } }
  - { do: nav, url: page }
  - { do: eval, code: "setTimeout(() => redirect.click(), 100)" }
  - { do: nav, url: "other?ms=400", expect: { text: Other } }
---
flow: a-page-that-was-not-left-may-still-leave
x-page: <a href="other">Go</a>
x-files:
  other: <h1>Other</h1>
steps:
  - { do: nav, url: page }
  - { do: nav, url: "page#part" }
  - { do: nav, url: "/_/reply?status=204", x-fails: the server answered with no content }
  - { do: click, text: Go, expect: { text: Other } }
---
flow: links-for-other-apps-leave-the-tab-usable
fail_on: [page_error]
x-page: |
  <a href="tel:5550100" onclick="ask()">Call</a> <a href="mailto:a@example.test">Write</a> <button onclick="location = 'myapp://open'; ask()">App</button>
  <input aria-label="Name"><script>var ask = () => fetch('/api').then((response) => response.text()).then(note)</script>
steps:
  - { do: route, url: /api, body: mocked }
  - { do: nav, url: page }
  - { do: click, text: Call, expect: [{ element: "#notes", text_is: mocked }, { request: { url: /api, status: 200 } }] }
  - { do: click, text: Write }
  - { do: click, text: App, expect: { element: "#notes", text_is: mocked mocked } }
  - { do: type, label: Name, text: Ada, expect: { element: { label: Name }, value: Ada } }
---
flow: redirects-and-frames-for-other-apps-leave-the-tab-usable
emulate: { timezone: Asia/Tokyo, viewport: { width: 700, height: 600 } }
x-page: |
  <a href="/_/reply?status=302&header=location:myapp://signed-in">Sign in</a> <a href="myapp://beside" target="_blank">Beside</a>
  <button onclick="document.body.append(Object.assign(document.createElement('iframe'), { src: 'myapp://framed' }))">Framed</button>
  <input aria-label="Name"><iframe id="far" src="{{other}}inner"></iframe>
x-files:
  inner: <button onclick="note('inner')">Inner</button>
steps:
  - { do: nav, url: page }
  - { do: click, text: Sign in }
  - { do: click, text: Framed }
  - { do: type, label: Name, text: Ada, expect: { element: { label: Name }, value: Ada } }
  - { do: nav, url: "/_/reply?status=302&header=location:myapp://direct", x-fails: another app|kind of address }
  # Firefox shows its error page.
  - { do: nav, url: page, if: { that: 'run.browser == "firefox"' }, x-skipped: true, x-firefox: {} }
  - { do: click, frame: "#far", text: Inner, expect: { element: { frame: "#far", selector: "#notes" }, text_is: inner } }
  - { expect: { js: "innerWidth === 700 && Intl.DateTimeFormat().resolvedOptions().timeZone === 'Asia/Tokyo'" } }
  - { do: click, text: Beside }
  - { do: type, label: Name, text: Bo, expect: { element: { label: Name }, value: Bo } }
---
flow: a-pdf-leaves-the-tab-usable
x-page: |
  <a href="/files/leaflet.pdf">Leaflet</a> <a href="/files/leaflet.pdf" target="_blank">Beside</a>
  <button onclick="for (const tag of ['iframe src', 'embed src', 'object data']) document.body.insertAdjacentHTML('beforeend', `<${tag}=/files/leaflet.pdf>`)">Preview</button>
  <button onclick="note('pressed')">Press</button>
steps:
  - { do: nav, url: page }
  - { do: click, text: Leaflet, expect: { download: { name: leaflet.pdf } } }
  - { do: nav, url: /files/leaflet.pdf, expect: { download: { name: leaflet.pdf } } }
  - { do: click, text: Preview, expect: { request: { url: /files/leaflet.pdf } }, hold_ms: 300 }
  - { do: click, text: Press, expect: { element: "#notes", text_is: pressed } }
  - { do: click, text: Beside, expect: { download: { name: leaflet.pdf } } }
---
flow: pages-fetched-ahead-do-not-escape-routes
x-page: |
  <script type="speculationrules">{ "prefetch": [{ "urls": ["next?fetched"] }], "prerender": [{ "urls": ["next?rendered"] }] }</script>
  <a href="next?fetched">Fetched</a> <a href="next?rendered">Rendered</a>
x-files:
  next: <h1>Real</h1>
steps:
  - { do: route, url: "**/next", headers: { content-type: text/html }, body: <h1>Mocked</h1> }
  - { do: nav, url: page, wait_until: idle }
  - { do: click, text: Fetched, expect: { text: Mocked } }
  - { do: nav, url: page, wait_until: idle }
  - { do: click, text: Rendered, expect: { text: Mocked } }
---
flow: a-page-may-answer-its-history-by-leaving
x-page: <button onclick="history.pushState(0, '', '?open')">Open</button><script>onpopstate = () => location.replace('other')</script>
x-files:
  other: <h1>Other</h1>
steps:
  - { do: nav, url: page }
  - { do: click, text: Open }
  - { do: back, expect: { text: Other } }
  - { do: nav, url: page }
  - { do: nav, url: "page#part", expect: { text: Other } }
---
flow: a-page-that-goes-on-many-times
x-page: |
  <script>const hops = Number(location.search.slice(1)); if (hops < 12) location.replace(`?${hops + 1}`);</script><p>Here</p>
steps:
  - { do: nav, url: page, expect: { url_contains: "?12", text: Here } }
