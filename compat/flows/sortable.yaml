flow: sortable-reorder
data:
  - { url: /sortable.html }
  - { url: "/sortable.html?fallback" }
steps:
  - { do: nav, url: "${vars.url}" }
  - { do: drag, text: Plan, to: { text: Test } }
  - expect: { element: { label: Result }, text_is: "To do: Build Test Plan Ship / Done:" }
---
flow: sortable-between-lists
data:
  - { url: /sortable.html }
  - { url: "/sortable.html?fallback" }
steps:
  - { do: nav, url: "${vars.url}" }
  - { do: drag, text: Build, to: { role: list, name: Done } }
  - expect: { element: { label: Result }, text_is: "To do: Plan Test Ship / Done: Build" }
