flow: loaded
x-page: <a href="slow">Next</a>
x-files:
  slow: <p>Soon</p><img alt=""><script>document.images[0].src = '/_/held?key=' + location.pathname</script>
  stopped: <p>Half</p><script>stop()</script>
steps:
  - { do: nav, url: page, expect: { loaded: true } }
  - { do: click, text: Next, expect: { text: Soon, loaded: false } }
  - { expect: { loaded: true }, max_wait_ms: 0, x-fails: has not fired load }
  - { do: eval, code: "void fetch('/_/release?key=' + location.pathname)", expect: { loaded: true } }
  - { do: nav, url: stopped, x-warns: never_loaded }
  - { expect: { loaded: true }, max_wait_ms: 0, x-fails: has not fired load }
---
flow: editable
max_wait_ms: 0
x-page: |
  <label id="name">Name <input></label><textarea readonly></textarea><fieldset disabled><select></select></fieldset>
  <div id="editor" contenteditable><p>Draft</p><b contenteditable="false">Chip</b></div><div role="textbox" aria-readonly="true">Fixed</div><button>Go</button>
steps:
  - { do: nav, url: page, max_wait_ms: 30000 }
  - expect: [{ element: "#name", editable: true }, { element: "#editor", editable: true }, { element: p, editable: true }]
  - expect: [{ element: select, editable: false }, { element: b, editable: false }, { element: "[role]", editable: false }]
  - { expect: { element: textarea, editable: true }, x-fails: is read-only }
  - { expect: { element: button, editable: false }, x-fails: is not a field }
---
flow: lists
max_wait_ms: 0
x-page: <p class="a b" hidden>Old tea</p><p class="b">Green tea</p><p class="c">Milk</p><p>Black tea</p>
steps:
  - { do: nav, url: page, max_wait_ms: 30000 }
  - expect: [{ element: p, text_contains: [tea, tea] }, { element: "[class]", class: [b a, b, c] }]
  - { expect: { element: p, text_contains: [Old, Milk] }, x-warns: hidden_text }
  - { expect: { element: p, text_contains: [Milk, Green] }, x-fails: 'in order.*last seen: \["Old tea", "Green tea"' }
  - { expect: { element: p, text_contains: [Green, Green] }, x-fails: did not hold }
  - { expect: { element: p, class: [a, b, c] }, x-fails: 'last seen: \["a b", "b", "c", ""\]' }
  - { expect: { element: "[class]", class: [b, c, a] }, x-fails: did not hold }
