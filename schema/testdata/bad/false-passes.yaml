steps:
  - expect: {}
  - expect: []
  - expect:
  - expect: { x-note: ignored }
  - expect: { text: "" }
  - expect: { url_contains: " " }
  - expect: { not: {} }
  - expect: { count: 0 }
  - expect: { selector: a, visible: false }
  - expect: { element: a, attr: {} }
  - expect: { element: { nth: 0 } }
  - { do: click }
  - { do: click, name: Save }
  - { do: click, selector: a, x: 3 }
  - { do: click, selector: a, hold_ms: 100 }
  - { do: click, target: a, text: Save }
  - { do: type, nth: 1, text: Ada }
  - { do: press, key: Enter, frame: iframe }
  - { do: storage, value: a }
  - { do: drag, selector: a }
  - { do: cookies, name: a, value: b }
  - { do: cookies, op: set, name: a }
  - { do: route, url: /a, abort: true, status: 500 }
  - { do: route, url: /a, body: a, json: {} }
  - { do: tab_activate }
---
flow: no-steps
steps: []
---
flow: no-steps
