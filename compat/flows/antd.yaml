flow: antd-virtual-select
steps:
  - { do: nav, url: /antd.html }
  - { do: select, label: Main room, value: Room 2 }
  - expect: { element: { label: Result }, text_is: '{"room":"r2"}' }
  - { do: select, label: Main room, value: Room 120 }
  - expect: { element: { label: Result }, text_is: '{"room":"r120"}' }
  - { do: select, label: Spare room, value: Room 100 }
  - expect: { element: { label: Result }, text_is: '{"spare":"r100"}' }
---
flow: antd-several
steps:
  - { do: nav, url: /antd.html }
  - { do: select, label: Breakout rooms, value: [Room 2, Room 40] }
  - expect: { element: { label: Result }, text_is: '{"rooms":["r2","r40"]}' }
  - expect: { no_text: Room 39 }
---
flow: antd-scroll-and-search
steps:
  - { do: nav, url: /antd.html }
  - { do: click, label: Main room }
  - { do: scroll, title: Room 3, exact: true, until: { title: Room 90 } }
  - { do: click, title: Room 90 }
  - expect: { element: { label: Result }, text_is: '{"room":"r90"}' }
  - { do: type, label: Spare room, text: Room 27 }
  - { do: select, label: Spare room, value: Room 279 }
  - expect: { element: { label: Result }, text_is: '{"spare":"r279"}' }
