version: 3
strict: no
skip: no
tags: { a: b }
fail_on: [page_errors]
steps:
  - { do: wait, ms: 2s }
  - { do: wait, ms: "200" }
  - { do: wait, ms: 1.5 }
  - { do: wait, ms: 600001 }
  - { do: wait, ms: "1${vars.n}" }
  - { do: eval }
  - { do: nav, url: /, wait_until: networkidle }
  - { do: click, selector: a, on_fail: contine }
  - { do: click, selector: a, position: middle }
  - { do: click, selector: a, position: { x: 1 } }
  - { do: click, selector: a, dialog: ok }
  - { do: type, label: Name, text: }
  - { do: read, selector: a, save_as: "${vars.x}" }
  - { do: clock, set: tomorrow }
  - { do: emulate, device: iphone15 }
  - { do: http, url: /, headers: { "a b": c } }
  - { do: upload, label: File, files: { name: a, base64: "!" } }
  - expect: Welcome
  - expect: { equals: [a, b, c] }
teardown: { do: back }
