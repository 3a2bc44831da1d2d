flow: false-claims-fail
max_wait_ms: 0
x-page: |
  <title>Order 12</title><p id="total" class="sum-big" data-n="1">Total 150</p><p id="faint" style="opacity: 0">Faint</p>
  <i>a</i><i>b</i><input id="field" value="abc "><button>Twin</button><button disabled>Twin</button>
  <div style="height: 20px; overflow: hidden"><p id="clipped" style="margin-top: 40px">Clipped</p></div>
  <div style="height: 1px; overflow: hidden; transform: scale(1)"><div id="tip" popover>Tip</div></div><script>tip.showPopover()</script>
steps:
  - { do: nav, url: "page?q=a%20b" }
  - expect:
      - { url_is: "page?q=a%20b", url_contains: q=a b, url_matches: "(?i)PAGE\\?", title: Order 12, title_contains: Order }
      - { element: "#total", text_matches: '^Total \d+$', class: sum-big, attr: { data-n: "1" }, css: { display: block }, enabled: true }
      - { element: i, count: 2, text_is: [a, b] }
      - { element: "#faint", visible: false }
      - { element: "#absent", visible: false }
      - { element: "#tip", in_viewport: true }
      - { not: { element: "#total", text_is: Total, class: sum } }
  - { expect: { url_is: page }, x-fails: url_is }
  - { expect: { title: Order 1 }, x-fails: Order 12 }
  - { expect: { text: total }, x-fails: Total 150 }
  - { expect: { element: "#total", text_is: Total 15 }, x-fails: Total 150 }
  - { expect: { element: "#total", attr: { data-missing: "" } }, x-fails: no data-missing attribute }
  - { expect: { element: "#total", value: "" }, x-fails: has no value }
  - { expect: { element: "#field", value: abc }, x-fails: '"abc "' }
  - { expect: { element: "#faint" }, x-fails: transparent }
  - { expect: { element: "#clipped", in_viewport: true }, x-fails: not in the viewport }
  - { expect: { element: i, text_is: [a] }, x-fails: '\["a", "b"\]' }
  - { expect: { element: button, enabled: true }, x-fails: ambiguous }
  - { expect: { element: "#absent", enabled: false }, x-fails: nothing matches }
  - { expect: { not: { element: "#absent", text_is: x } }, x-fails: nothing matches }
  - { expect: { not: { text: Nowhere, title: Order 12 } }, x-fails: not title }
  - { expect: { not: { js: misspelt.length } }, x-fails: misspelt is not defined }
  - { expect: { not: { js: "const n = 1; n === 1" } }, x-fails: return }
  - { expect: { js: Promise.resolve(false) }, x-fails: "false" }
  - { expect: { js: "() => 0" }, x-fails: "0" }
  - { expect: { not: { element: "#total", css: { colour: red } } }, x-fails: not a CSS property }
---
flow: all-keys-hold-at-one-moment
x-page: |
  <p id="p">Left</p><script>setInterval(() => { p.textContent = (window.right = !window.right) ? 'Right' : 'Left'; }, 30)</script>
steps:
  - { do: nav, url: page }
  - { expect: [{ text: Left }, { text: Right }], max_wait_ms: 300, x-fails: did not hold }
  - { expect: { text: Left }, hold_ms: 3000, x-fails: held for only }
---
flow: hold-sees-a-flash
x-page: |
  <button onclick="setInterval(() => { p.hidden = false; setTimeout(() => { p.hidden = true; }); }, 500)">Save</button><p id="p" hidden>Error</p>
steps:
  - { do: nav, url: page }
  - { do: click, text: Save, expect: { no_text: Error }, hold_ms: 4000, x-fails: did not hold|held for only }
---
flow: negatives-wait-for-the-whole-document
x-page: <p>Start</p>
steps:
  - { do: nav, url: "page?rest_ms=300&rest=<p class=error>Declined", wait_until: commit }
  - { expect: { no_text: Declined }, max_wait_ms: 500, x-fails: did not hold }
  - { do: nav, url: "page?rest_ms=300&rest=<p class=late>", wait_until: commit }
  - { expect: { element: p, count: 1 }, max_wait_ms: 500, x-fails: did not hold }
  - { do: nav, url: "page?rest_ms=200&rest=<p>Banner", wait_until: commit }
  - { do: log, text: never, if: { no_text: Banner }, x-skipped: true }
---
flow: navigation-commits-before-the-next-look
x-page: |
  <a href="next?ms=200">Link</a><form action="next"><input type="hidden" name="ms" value="200"><input aria-label="Query"></form>
  <select aria-label="Jump" onchange="location = 'next?ms=200'"><option>a<option>b</select><a href="/_/drop">Broken</a>
  <a href="/_/reply?status=204">Nothing</a>
x-files: { next: <h1>Failure</h1> }
max_wait_ms: 0
steps:
  - { do: nav, url: page }
  - { do: click, text: Nothing, expect: { text: Link } }
  - { do: click, text: Link, expect: { url_contains: next } }
  - { do: back, max_wait_ms: 9000, expect: { text: Link } }
  - { do: press, label: Query, key: Enter, expect: { url_contains: next } }
  - { do: nav, url: page }
  - { do: select, label: Jump, value: b, expect: { url_contains: next } }
  - { do: nav, url: page }
  - { do: click, text: Broken, expect: { no_text: Failure }, max_wait_ms: 300, x-fails: failed to load, x-warns: failed to load }
---
flow: no-page-yet
steps:
  - { expect: { no_text: Error }, x-fails: no page yet }
  - { do: click, text: Go, x-fails: no page yet }
  - { do: nav, url: "/_/reply?status=500&body=Oops", x-warns: answered 500, expect: { text: Oops } }
  - { do: nav, url: "${vars.secure}page", x-fails: ignore-https-errors }
  - { do: nav, url: "/_/reply?body=Recovered", expect: { text: Recovered } }
  - { do: nav, url: "data:text/html,<button onclick=innerText=42>Go</button>" }
  - { do: click, text: Go, expect: { text: "42" } }
---
flow: dialogs-and-console
x-page: |
  <button onclick="note(confirm('Delete it?'))">Ask</button><button onclick="note(prompt('Name?', 'preset'))">Prompt</button>
  <button onclick="alert('One'); alert('Two'); console.warn('%s of %d', 'step', 3, { ok: true })">Tell</button>
steps:
  - { do: nav, url: page }
  - { do: click, text: Ask, x-warns: dismissed the confirm, expect: { dialog: Delete } }
  - { do: click, text: Ask, dialog: accept }
  - { do: click, text: Prompt, dialog: { accept: true, text: Ada } }
  - { do: click, text: Prompt, dialog: dismiss, expect: { element: "#notes", text_is: false true Ada null } }
  - { do: click, text: Tell, expect: [{ dialog: One }, { dialog: Two }] }
  - { expect: { console: step of 3 } }
  - { expect: { not: { dialog: Two } }, max_wait_ms: 0, x-fails: Two }
  - { do: hover, text: Ask, expect: { console: step of 3 }, max_wait_ms: 0, x-fails: none since }
  - { do: log, text: own line, expect: { console: own line }, max_wait_ms: 0, x-fails: none since }
---
flow: fail-on
fail_on: [page_error, console_error, http_5xx, request_failed]
ignore: [harmless]
x-page: <button onclick="Promise.reject(new Error('unhandled'))">Reject</button><iframe src="{{other}}inner"></iframe>
x-files: { inner: <button onclick="missing()">Throw</button> }
steps:
  - { do: nav, url: page }
  - { do: eval, code: "console.error('harmless noise'); await fetch('/_/reply?status=503&harmless')" }
  - { do: eval, code: "console.error('real trouble')", x-fails: real trouble }
  - { do: eval, code: "await fetch('/_/reply?status=503')", x-fails: answered 503 }
  - { do: eval, code: "await fetch('/_/drop').catch(() => {}); await fetch('/_/reply')", x-fails: ERR_EMPTY_RESPONSE, x-firefox: { x-fails: ERR_CONNECTION_RESET } }
  - { do: eval, code: "queueMicrotask(() => { throw new Error('queued'); })", x-fails: queued }
  - { do: click, text: Throw, frame: iframe, x-fails: missing is not defined }
  - { do: click, text: Reject, x-fails: unhandled }
---
flow: fail-on-waits-for-the-last-document
fail_on: [page_error]
x-page: <a href="next">Go</a>
x-files:
  next: <h1>Next</h1><script src="broken.js?ms=300"></script>
  broken.js: missing()
steps:
  - { do: nav, url: page }
  - { do: click, text: Go, expect: { text: Next }, x-fails: missing is not defined }
---
flow: fail-on-waits-for-the-last-request
fail_on: [http_5xx]
ignore: [poll]
x-page: <button onclick="fetch('/_/reply?ms=600000&poll'); fetch('/_/reply?status=500&ms=300'); note('Saved')">Save</button>
steps:
  - { do: nav, url: page }
  - { do: click, text: Save }
  - { expect: { text: Saved }, x-fails: answered 500 }
---
flow: fail-on-says-what-it-could-not-judge
fail_on: [request_failed]
x-page: <script>fetch('/_/reply?ms=600000')</script>
steps:
  - { do: nav, url: page }
  - { do: log, text: end, max_wait_ms: 100, x-warns: "could not judge .*ms=600000" }
---
flow: fail-on-does-not-wait-for-a-document-that-has-gone
fail_on: [http_5xx, request_failed]
x-page: <script>fetch('/_/reply?ms=600000')</script><a href="{{other}}next">Go</a>
x-files: { next: Next }
steps:
  - { do: nav, url: page }
  - { do: click, text: Go, expect: { text: Next } }
---
flow: scripts
vars: { quote: "it's \"`${x}`\"", count: 007, flag: true }
x-page: <script>window.ran = true</script>
steps:
  - { do: init_script, code: "window.early = document.scripts.length" }
  - { do: nav, url: "page?header=Content-Security-Policy:script-src 'none'" }
  - { expect: { js: "!window.ran && early === 0 && vars.count === '007' && vars.flag === true && vars.quote.length === 13" } }
  - { do: eval, code: "const a = await 1; return { list: [a, undefined] }; // done", save_as: made }
  - { expect: { js: "vars.made.list[0] === 1 && vars.made.list[1] === null" } }
  - { do: eval, code: "1 + 1; // two", save_as: sum, expect: { equals: ["${vars.sum}", "2"] } }
  - { do: eval, code: "null.x", x-fails: TypeError }
  - { do: eval, code: "if (", x-fails: does not parse }
  - { do: eval, code: "new Promise(() => {})", max_wait_ms: 100, x-fails: did not finish }
---
flow: an-element-without-styles-has-no-css-to-deny
x-page: |
  <div id="host"><b id="stray" style="color: red">Overdue</b></div>
  <script>host.attachShadow({ mode: 'open' }).innerHTML = '<p>No slot</p>'</script>
steps:
  - { do: nav, url: page }
  - { expect: { not: { element: "#stray", css: { color: "rgb(255, 0, 0)" } } }, max_wait_ms: 0, x-fails: has no computed styles }
