steps:
  - { do: nav, url: / }
  - { do: read, role: link, name: Latest order, attr: href, save_as: href }
  - { do: compute, expr: "int(capture(vars.href, 'order=([0-9]+)'))", save_as: order }
  - expect: { that: vars.order > 1000 }
  - { do: click, role: button, name: Cheapest first }
  - expect: { element: .price, that: "map(texts, float(#)) == sort(map(texts, float(#)))" }
