locators:
  row: { role: row }
  a: { role: list, has: { use: b } }
  b: { use: a }
  card: .card
  pay: { role: button, frame: "#a" }
row_name: "${vars.sku}"
steps:
  - { do: click, use: rwo }
  - { do: click, use: card, name: Save }
  - { do: compute, expr: "vars.a + * 2" }
  - { do: compute, expr: count + 1 }
  - expect: { that: total > 3 }
  - expect: { that: "'${vars.a}' != 'x'" }
  - expect:
      element: li
      that: all(texts, # != '')
  - expect:
      that: |
        len(vars.a) > 0 &&
        lenn(vars.b) > 0
  - { for_each: [a], expect: { text: a } }
  - { do: click, text: a, for_each: [a] }
  - { for_each: teas, steps: [{ do: reload }] }
  - { for_each: [a], while: { text: a }, steps: [{ do: reload }] }
  - { steps: [{ do: reload }], else: [{ do: reload }] }
  - { steps: [] }
  - { do: defer, steps: [{ id: same, do: reload }, { id: same, do: clik }] }
  - { steps: [{ do: reload }], expect: [{ request: { url: /a } }, { not: { console: oops } }] }
  - { do: click, use: pay, frame: "#b" }
