flow: hidden-text
x-page: |
  <p id="done" hidden>Saved</p><select style="opacity: 0"><option>Tea</select>
  <p id="part">Total <b style="opacity: 0">50</b></p><div style="height: 0; overflow: hidden"><p>Folded</p></div><p style="font-size: 0">Tiny</p>
  <p style="color: transparent">Clear</p><p style="scale: 0">Shrunk</p><p style="color: transparent; background: red text">Painted</p>
  <p style="opacity: 0">Twice</p><p>Twice</p><ul><li>One<li hidden>Two</ul><iframe hidden srcdoc="<p>Framed"></iframe>
  <div style="opacity: 0"><div popover id="menu">Rename</div></div><script>menu.showPopover()</script>
steps:
  - { do: nav, url: page }
  - { expect: { element: "#done", text_is: Saved }, x-warns: ^doubt\(hidden_text\) }
  - { expect: { element: "#done", text_is: Saved, visible: false } }
  - { expect: { element: option, text_is: Tea } }
  - { expect: { element: "#part", text_is: Total 50, visible: true }, x-warns: hidden_text }
  - { expect: { element: "#part", text_matches: '\d' }, x-warns: hidden_text }
  - { expect: { element: "#part", text_contains: Total } }
  - { expect: { text: Total 50 }, x-warns: hidden_text }
  - { expect: { text: Folded }, x-warns: hidden_text }
  - { expect: { text: Tiny }, x-warns: hidden_text }
  - { expect: { text: Clear }, x-warns: hidden_text }
  - { expect: { text: Shrunk }, x-warns: hidden_text }
  - { expect: [{ text: Painted }, { text: Twice }, { text: Tea }, { text: Rename }, { element: "#menu" }] }
  - { expect: { element: li, count: 2 } }
  - { expect: { element: li, count: 2, visible: true }, x-warns: hidden_text }
  - { expect: { element: li, text_is: [One, Two] }, x-warns: hidden_text }
  - { expect: { element: { selector: p, frame: iframe }, text_is: Framed }, x-warns: hidden_text }
---
flow: negations-that-check-nothing
x-page: |
  <main></main><div role="dialog"><p style="position: fixed">Delete it?</p></div>
  <div id="folded" style="height: 0; overflow: hidden"><p>Details</p></div><div id="empty"><p></p></div>
steps:
  - { do: nav, url: page }
  - { expect: { element: { text: Denied, within: "#messages" }, visible: false }, x-warns: ^doubt\(missing_scope\).*#messages }
  - { expect: { element: { selector: p, frame: "#card" }, count: 0 }, x-warns: ^doubt\(missing_scope\).*#card }
  - { expect: { element: { text: Denied, within: main }, visible: false } }
  - { do: log, text: a, if: { not: { element: { text: Denied, within: "#messages" } } } }
  - { do: log, text: a, if: { not: { element: { text: Denied, frame: "#card" } } } }
  - { expect: { element: { role: dialog }, visible: false }, x-warns: ^doubt\(boxless\) }
  - { expect: [{ element: "#folded", visible: false }, { element: "#empty", visible: false }] }
  - { expect: { js: "document.querySelectorAll('.none')" }, x-warns: ^doubt\(empty_value\) }
---
flow: pages-that-did-not-arrive
x-page: <a href="page?status=503">Broken</a> <a href="/mocked">Mocked</a> <a href="/_/drop">Dead</a>
x-files: { framing: '<iframe src="page?status=502"></iframe>', stops: <h1>Statement</h1><script>stop()</script><p>Overdrawn }
steps:
  - { do: nav, url: "page?status=500", x-warns: ^doubt\(server_error\).*answered 500 }
  - { do: click, text: Broken, x-warns: ^doubt\(server_error\).*answered 503 }
  - { do: reload, expect: { request: { status: 503 } }, x-warns: ^http.*answered 503$ }
  - { do: route, url: /mocked, status: 500, body: Sorry }
  - { do: click, text: Mocked, expect: { text: Sorry } }
  - { do: nav, url: framing, expect: { element: { selector: b, frame: iframe }, count: 0 }, x-warns: ^doubt\(server_error\).*answered 502 }
  - { do: nav, url: page }
  - { do: click, text: Dead, x-warns: ^doubt\(never_loaded\).*failed to load }
  - { do: nav, url: stops, expect: { no_text: Overdrawn }, x-warns: ^doubt\(never_loaded\) }
---
flow: a-fatal-doubt-is-waited-out
fail_on: doubt
x-page: <p id="done" hidden>Saved</p><button onclick="fetch('/_/reply?ms=200').then(() => done.hidden = false)">Save</button>
steps:
  - { do: nav, url: page }
  - { expect: { element: "#done", text_is: Saved }, max_wait_ms: 100, x-fails: doubt\(hidden_text\) }
  - { do: click, text: Save, expect: { element: "#done", text_is: Saved } }
---
flow: what-is-empty-or-of-another-type-does-not-pass
fail_on: [doubt]
vars: { e: "", id: "1" }
x-page: |
  <button onclick="fetch('/_/reply', { method: 'POST', body: JSON.stringify({ id: 1 }) })">Delete</button>
steps:
  - { do: nav, url: page }
  - { expect: { not: { aria: '- button "${vars.e}"' } }, x-fails: empty_value }
  - { do: click, text: Delete, expect: { not: { request: { json: { id: "${vars.id}" } } } }, max_wait_ms: 1000, x-fails: vars from YAML are strings }
  - { do: click, text: Delete, expect: { request: { json: { id: "${vars.id}" }, count: 0 } }, max_wait_ms: 1000, x-fails: vars from YAML are strings }
  - { do: click, text: Delete, expect: { not: { request: { json: { id: "2" } } } } }
  - { do: route, url: /typo, gate: list, body: a }
  - { do: release, gate: list, auto_wait_ms: 0, x-fails: empty_value.*no request reached }
  - { do: compute, expr: "{ n: nil }", save_as: j }
  - { expect: { not: { that: "vars.j.n == 'bad'" } }, x-fails: empty_value }
  - { do: compute, expr: "vars.j.n != 'bad'", x-fails: empty_value }
