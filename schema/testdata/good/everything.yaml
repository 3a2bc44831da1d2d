x-save: &save { role: button, name: Save }
flow: everything
desc: Uses every action, and most keys
version: 2
tags: [smoke, slow]
base_url: http://localhost
vars: { zip: 0150, flag: true, spelt: True, none: null, wait: 20, nested: { list: [1, two] } }
fixtures:
  shop: Corner shop
  mail: { gen: email, domain: example.test }
  line: { template: "${vars.shop}: ${vars.mail}" }
seed: 7
secrets: [zip]
auth: parts/sign-in.yaml
users: { admin: { auth: sign-in, emulate: { locale: de-DE } } }
emulate: { viewport: { width: 600, height: 500 }, headers: { x-team: blue }, reduced_motion: true }
dismiss: [.banner button, { text: Accept }]
fail_on: [page_error]
ignore: ["(?i)advert"]
lock: database
strict: false
timeout_ms: 60000
steps:
  - { do: nav, url: /, wait_until: dom, expect: { title: Shop, not: { text: Error } } }
  - { do: back }
  - { do: forward }
  - { do: reload, as: admin }
  - { <<: *save, id: save, do: click, name: Save all, count: 2, modifiers: Shift, dialog: accept, x-why: ignored }
  - { do: click, target: { text: Edit, within: tr, frame: "#pay" }, force: true, dialog: { text: yes } }
  - { do: type, label: Zip, text: 007, clear: false }
  - { do: type, text: "${vars.zip} ${vars.spelt} $${vars.zip} ${other}" }
  - { do: press, key: Enter }
  - { do: select, label: Size, value: 1.10 }
  - { do: check, label: Gift, checked: "${vars.flag}" }
  - { do: hover, selector: a, text: Menu }
  - { do: tap, testid: go, nth: -1 }
  - { do: focus, placeholder: Search }
  - { do: blur, xpath: //input }
  - { do: highlight, alt: Logo }
  - { do: mouse, op: move, position: { x: 1, y: 2.5 } }
  - { do: clipboard, text: "" }
  - { do: drag, title: Card, to: .done }
  - { do: scroll, until: { text: End } }
  - { do: upload, label: Files, files: [parts/rows.csv, { name: a.bin, base64: AP8= }] }
  - { do: read, selector: li, all: true, save_as: items }
  - { do: eval, code: "`${1 + 1}`", frame: iframe }
  - { do: init_script, code: window.a = 1 }
  - { do: wait, ms: "${vars.wait}" }
  - { do: cookies, op: set, name: a, value: 1, same_site: Lax }
  - { do: storage, key: a, value: null }
  - { do: screenshot, tag: home, full_page: true }
  - { do: tab_open, url: /, active: false }
  - { do: tab_activate, url_contains: help }
  - { do: tab_close }
  - { do: tab_list }
  - { do: route, url: "**/api/*", method: post, json: { n: 007, s: "7", ok: true, id: 9007199254740993, copy: "${vars.nested}" } }
  - { do: http, url: /api, status: 201, headers: { x-id: 1e3 } }
  - { do: clock, set: 2030-01-31, advance_ms: 1000 }
  - { do: emulate, device: Pixel 8, permissions: notifications }
  - { do: flow, name: sign-in, vars: { user: ada } }
  - { do: log, text: done, level: warn, if: { selector: .debug } }
  - expect:
      - { element: li, text_is: "${vars.nested.list}" }
      - { element: *save, attr: { tabindex: 0 }, enabled: true }
      - { request: { url: /api, save_as: reply }, download: {}, equals: ["${vars.nested.list.length}", 2] }
      - { screenshot: home, mask: time, max_diff: 0.01 }
    hold_ms: 100
teardown:
  - { do: cookies, op: clear }
