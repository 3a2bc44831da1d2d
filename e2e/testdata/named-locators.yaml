flow: further-keys-narrow-a-named-locator
vars: { wanted: Milk }
locators:
  row: { role: row, has: { role: cell } }
  wanted_row: { use: row, text: "${vars.wanted}" }
  first_row: { use: row, nth: 0 }
  button: { role: button }
  note: { role: textbox, within: { use: wanted_row } }
  total: "#total"
x-page: |
  <table><tr><th>Name<th><b>Sale</b><tr><td>Tea<td><input><tr><td>Milk <b>Sale</b><td><input></table>
  <p id=total>2</p><button>Save</button><button>Cancel</button>
steps:
  - { do: nav, url: page }
  - expect:
      - { element: { use: row }, count: 2 }
      - { element: { use: row, has: b }, count: 1 }
      - { element: { use: wanted_row, text: Tea }, count: 0 }
      - { element: { use: first_row, text: Milk }, count: 0 }
      - { element: { use: total }, text_is: "2" }
  - { do: click, use: button, name: Save }
  - { do: type, use: note, text: cold }
  - { do: compute, expr: "'Tea'", save_as: wanted, expect: { element: { use: note }, value: "" } }
---
flow: filters
x-page: |
  <ul><li>Order 12<li hidden>Order 13<li style="opacity: 0">Order 14<li>Order x</ul>
  <button aria-describedby=why disabled>Send</button><span id=why hidden>Needs a title</span><button title="At once">Send</button>
  <div role=checkbox aria-checked=mixed>All</div><div role=checkbox aria-checked=true>One</div>
steps:
  - { do: nav, url: page }
  - expect:
      - { element: { selector: li, visible: true }, text_is: [Order 12, Order x] }
      - { element: { selector: li, visible: false }, count: 2 }
      - { element: { selector: li, text_matches: '\d$' }, count: 3 }
      - { element: { role: button, description: needs a title }, enabled: false }
      - { element: { role: button, description: At once }, enabled: true }
      - { element: { role: button, state: { disabled: true } }, count: 1 }
      - { element: { role: checkbox, state: { checked: mixed } }, text_is: [All] }
      - { element: { role: checkbox, state: { checked: true } }, text_is: [One] }
      - { element: { role: button, and: "[title]" }, count: 1 }
