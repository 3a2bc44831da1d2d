flow: record
emulate: { viewport: { width: 400, height: 300 } }
x-page: |
  <style>@keyframes spin { to { rotate: 1turn } } #card { width: 200px; height: 120px; background: #eee } p { margin: 0; height: 20px }</style>
  <div id="card"><p id="price">Total 150</p><p id="stamp"></p><input autofocus><p style="width: 20px; background: red; animation: spin 1s infinite"></p></div>
  <div style="height: 900px"></div><iframe src="{{other}}inner"></iframe>
  <script>stamp.textContent = Math.random()</script>
x-files:
  inner: <b style="display:block;width:90px;height:30px;background:teal">Framed</b>
steps:
  - { do: nav, url: page }
  - { expect: { screenshot: card, element: "#card", mask: "#stamp" }, x-warns: wrote the baseline }
  - { expect: { screenshot: framed, element: { selector: b, frame: iframe } }, x-warns: wrote the baseline }
---
flow: compare
emulate: { viewport: { width: 400, height: 300 } }
steps:
  - { do: nav, url: page }
  - { expect: { screenshot: framed, element: { selector: b, frame: iframe } } }
  - { expect: { screenshot: card, element: "#card", mask: "#stamp" } }
  - { expect: { no_selector: flowctl-mask, js: "document.getAnimations()[0].playState === 'running'" } }
  - { expect: { screenshot: card, element: "#card" }, max_wait_ms: 0, x-fails: differs from its baseline }
  - { do: eval, code: "price.textContent = 'Total 160'" }
  - { expect: { screenshot: card, element: "#card", mask: "#stamp" }, max_wait_ms: 0, x-fails: 'differs from its baseline.*\d+ .*pixels' }
  - { expect: { screenshot: card, element: "#card", mask: "#stamp", max_diff: 0.05 } }
  - { do: eval, frame: iframe, code: "document.querySelector('b').style.background = 'navy'" }
  - { expect: { screenshot: framed, element: { selector: b, frame: iframe } }, max_wait_ms: 0, x-fails: differs from its baseline }
  - { expect: { screenshot: absent }, max_wait_ms: 0, x-fails: no baseline.*--update-snapshots }
  - { expect: { screenshot: card, element: "#card", mask: "#card" }, x-fails: leaves nothing to compare }
  - { expect: { screenshot: card, element: "#card", mask: "#stamp", max_diff: 0.9 }, x-fails: leaves nothing to compare }
  - { do: nav, url: /_/drop, x-fails: could not open }
  - { expect: { not: { screenshot: card } }, max_wait_ms: 0, x-fails: failed to load, x-firefox: { x-fails: failed to load|still loading } }
