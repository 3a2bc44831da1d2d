flow: element-plus-dialog
steps:
  - { do: nav, url: /element-plus.html }
  - { do: click, role: button, name: Invite }
  - expect: { element: { role: button, name: Invite, within: { role: dialog, name: Invite a colleague } }, enabled: false }
  - { do: type, label: Email, text: ada@example.com }
  - { do: select, label: Role, value: Editor }
  - { do: click, role: button, name: Invite }
  - expect: { element: { role: dialog }, visible: false }
  - expect: { element: { label: Result }, text_is: Invited ada@example.com as Editor }
  - { do: click, role: button, name: Invite }
  - expect: { element: { label: Email }, value: ada@example.com }
  - { do: press, key: Escape }
  - expect: { element: { role: dialog }, visible: false }
---
flow: element-plus-select
steps:
  - { do: nav, url: /element-plus.html }
  - { do: select, label: Ship to, value: Vietnam }
  - expect: { element: { label: Result }, text_is: Ship to Vietnam }
  - { do: select, role: combobox, name: Ship to, value: Austria }
  - expect: { element: { label: Result }, text_is: Ship to Austria }
---
flow: element-plus-select-by-clicks
steps:
  - { do: nav, url: /element-plus.html }
  - { do: click, role: combobox, name: Ship to }
  - { do: click, role: option, name: Zambia }
  - expect: { element: { label: Result }, text_is: Ship to Zambia }
---
flow: element-plus-autocomplete
steps:
  - { do: nav, url: /element-plus.html }
  - { do: type, label: Birthplace, text: aus }
  - expect: { element: { role: option }, text_is: [Austria, Australia] }
  - { do: click, role: option, name: Australia }
  - expect: { element: { label: Result }, text_is: Born in Australia }
  - expect: { element: { label: Birthplace }, value: Australia }
---
flow: element-plus-switch
steps:
  - { do: nav, url: /element-plus.html }
  - { do: check, label: Newsletter }
  - expect: { element: { label: Result }, text_is: Newsletter on }
  - { do: check, role: switch, name: Newsletter, checked: false }
  - expect: { element: { label: Result }, text_is: Newsletter off }
---
flow: element-plus-date-picker
steps:
  - { do: nav, url: /element-plus.html }
  - { do: click, label: Start date }
  - { do: click, role: button, name: Next Month }
  - { do: click, role: gridcell, name: "18" }
  - expect: { element: { label: Result }, text_is: Starts 2024-04-18 }
---
flow: element-plus-date-typed
steps:
  - { do: nav, url: /element-plus.html }
  - { do: type, label: Start date, text: 2025-07-04 }
  - { do: press, key: Enter }
  - expect: { element: { label: Result }, text_is: Starts 2025-07-04 }
---
flow: element-plus-table
steps:
  - { do: nav, url: /element-plus.html }
  - { do: click, role: columnheader, name: Age }
  - expect: { element: { role: row, nth: 1 }, text_contains: Anton }
  - { do: check, role: checkbox, within: { role: row, name: Zoe } }
  - expect: { element: { label: Result }, text_is: Picked Zoe }
