flow: no-javascript
emulate: { javascript: false }
x-page: |
  <style>@media (scripting: none) { #styled { display: none } } #late { animation: appear 150ms step-end } @keyframes appear { from { visibility: hidden } }</style>
  <noscript><p>Scripts are off</p><a href="next"><b>Plain</b> version</a></noscript><p id="styled">Styled</p>
  <button onclick="note('clicked')">Scripted</button><script>note('ran')</script>
  <form action="next">
    <input name="q" aria-label="Search"><label><input type="checkbox" name="all"> All</label>
    <select name="size" aria-label="Size"><option>S<option>L</select><button id="late">Go</button>
  </form>
  <a href="next" target="_blank">New tab</a><iframe src="{{other}}next"></iframe>
x-files:
  next: <script>document.title = 'ran'</script><title>Next</title><noscript><p>Still <b>off</b></p></noscript>
steps:
  - { do: nav, url: page, expect: { text: Scripts are off, no_text: ran, element: "#styled", visible: false } }
  - { do: click, text: Scripted, expect: { no_text: clicked }, hold_ms: 60 }
  - { expect: { text: ran }, max_wait_ms: 100, x-fails: text did not hold within 100 ms }
  - { do: click, text: Absent, auto_wait_ms: 100, x-fails: nothing matches }
  - expect: { element: { selector: body, frame: iframe }, text_is: Still off }
  - { do: type, label: Search, text: tea }
  - { do: eval, label: Search, code: el.value, save_as: typed }
  - { do: read, selector: option, all: true, prop: index, save_as: places, expect: { that: "vars.typed == 'tea' && vars.places == [0, 1]" } }
  - { do: check, label: All }
  - { do: select, label: Size, value: L }
  - { do: click, text: Go, expect: { url_contains: "q=tea&all=on&size=L", title: Next, not: { request: { url: /_/reply } } } }
  - { do: back }
  - { do: click, text: New tab }
  - { do: tab_activate, index: 1, expect: { title: Next, text: Still off } }
  - { do: tab_activate, index: 0 }
  - { do: click, role: link, name: Plain version, expect: { js: "document.title === 'Next'" } }
  - { do: emulate, javascript: true }
  - { do: reload, expect: { title: ran, no_text: Still off } }
  - { do: tab_activate, index: 1 }
  - { do: nav, url: "${vars.other}next", expect: { title: ran } }
---
flow: print
x-page: |
  <style>@media print { nav { display: none } }</style><nav>Menu</nav><p>Invoice</p>
steps:
  - { do: nav, url: page, expect: { text: Menu } }
  - { do: emulate, media: print, expect: { text: Invoice, no_text: Menu } }
  - { do: emulate, color_scheme: dark, expect: { text: Menu }, max_wait_ms: 0, x-fails: text did not hold }
  - { do: emulate, media: screen, expect: { text: Menu, js: "matchMedia('(prefers-color-scheme: dark)').matches" } }
---
flow: service-workers-are-blocked
emulate: { service_workers: block }
fail_on: [page_error]
x-page: <script>const register = () => navigator.serviceWorker.register('service.js')</script>
x-files:
  service.js: |
    onactivate = (event) => event.waitUntil(clients.claim());
    onfetch = (event) => event.request.url.includes('/_/reply') && event.respondWith(new Response('worker'));
steps:
  - { do: nav, url: page }
  - { do: eval, code: void register(), expect: { not: { request: { url: service.js } } } }
  - { do: eval, code: register(), x-fails: "SecurityError.*service_workers: block" }
  - { do: emulate, service_workers: allow }
  - { do: eval, code: void register(), expect: { js: navigator.serviceWorker.controller !== null } }
  - expect: { js: "await (await fetch('/_/reply?body=server')).text() === 'worker'" }
  - { do: emulate, service_workers: block, expect: { js: "await (await fetch('/_/reply?body=server')).text() === 'server'" } }
---
flow: a-sandbox-without-scripts
x-page: <iframe sandbox="allow-same-origin" srcdoc="<p>Quiet</p>"></iframe>
steps:
  - { do: nav, url: page }
  - { expect: { element: { frame: iframe, text: Quiet } }, hold_ms: 60 }
  - { expect: { element: { frame: iframe, text: Loud } }, max_wait_ms: 100, x-fails: within 100 ms }
