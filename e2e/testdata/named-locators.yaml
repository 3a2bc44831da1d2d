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
---
flow: a-definition-keeps-its-meaning-beside-further-keys
locators:
  exactly: { role: row, name: Order, exact: true }
  loosely: { role: row, name: ord }
  first: { selector: .x, nth: 0 }
x-page: |
  <table><tr aria-label=Order><td>A Draft<tr aria-label=Orders><td>Draft</table>
  <div id=s1><p class=x>one</div><div id=s2><p class=x>two<p class=x>two more</div>
steps:
  - { do: nav, url: page }
  - expect:
      - { element: { use: exactly, text: draft }, text_is: [A Draft] }
      - { element: { use: exactly, text: draft, and: tr }, text_is: [A Draft] }
      - { element: { use: loosely, text: Draft, exact: true }, text_is: [Draft] }
      - { element: { use: first, within: "#s2" }, text_is: [two] }
      - { element: { use: first, within: "#s2", text: two }, text_is: [two] }
      - { element: { use: first, within: "#s2", text: more }, count: 0 }
---
flow: a-regex-finds-an-element
x-page: <div><p onclick="note('clicked')">Total <b>12</b></p></div><p>Subtotal 3</p>
steps:
  - { do: nav, url: page }
  - { do: click, text_matches: '^Total \d+$', expect: { text: clicked } }
  - expect: { element: { text_matches: 'otal \d' }, text_is: [Total 12, Subtotal 3] }
