flow: ag-grid-scroll-to-a-virtual-row
steps:
  - { do: nav, url: /ag-grid.html }
  - expect:
      - { element: { role: gridcell, name: Order 0001 } }
      - { element: { role: gridcell, name: Order 0240 }, count: 0 }
  - { do: scroll, role: grid, until: { role: gridcell, name: Order 0240 } }
  - { do: check, role: checkbox, within: { role: row, name: Order 0240 } }
  - expect: { element: { label: Result }, text_is: Picked Order 0240 }
---
flow: ag-grid-sort
steps:
  - { do: nav, url: /ag-grid.html }
  - { do: click, role: columnheader, name: Total }
  - expect:
      - { element: { role: columnheader, name: Total }, attr: { aria-sort: ascending } }
      - { element: { role: gridcell, name: Order 5000 }, in_viewport: true }
      - { no_text: Order 0001 }
---
flow: ag-grid-filter-and-edit
steps:
  - { do: nav, url: /ag-grid.html }
  - { do: type, label: Order Filter Input, text: "4321" }
  - expect: { text: Order 4321, no_text: Order 0001 }
  - { do: click, role: gridcell, name: Austria, count: 2 }
  - { do: type, text: Peru }
  - { do: press, key: Enter }
  - expect: { element: { label: Result }, text_is: Order 4321 goes to Peru }
