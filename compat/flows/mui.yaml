flow: mui-dialog
steps:
  - { do: nav, url: /mui.html }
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
flow: mui-select
steps:
  - { do: nav, url: /mui.html }
  - { do: select, label: Ship to, value: Vietnam }
  - expect: { element: { label: Result }, text_is: Ship to Vietnam }
  - { do: select, role: combobox, name: Ship to, value: Austria }
  - expect: { element: { label: Result }, text_is: Ship to Austria }
---
flow: mui-select-by-clicks
steps:
  - { do: nav, url: /mui.html }
  - { do: click, role: combobox, name: Ship to }
  - { do: click, role: option, name: Zambia }
  - expect: { element: { label: Result }, text_is: Ship to Zambia }
---
flow: mui-autocomplete
steps:
  - { do: nav, url: /mui.html }
  - { do: type, label: Birthplace, text: aus }
  - expect: { element: { role: option }, text_is: [Austria, Australia] }
  - { do: click, role: option, name: Australia }
  - expect: { element: { label: Result }, text_is: Born in Australia }
  - expect: { element: { label: Birthplace }, value: Australia }
---
flow: mui-switch
steps:
  - { do: nav, url: /mui.html }
  - { do: check, label: Newsletter }
  - expect: { element: { label: Result }, text_is: Newsletter on }
  - { do: check, role: switch, name: Newsletter, checked: false }
  - expect: { element: { label: Result }, text_is: Newsletter off }
---
flow: mui-date-picker
steps:
  - { do: nav, url: /mui.html }
  - { do: click, role: button, name: Choose date }
  - { do: click, role: button, name: Next month }
  - { do: click, role: gridcell, name: "18" }
  - expect: { element: { label: Result }, text_is: Starts 2024-04-18 }
---
flow: mui-date-typed
steps:
  - { do: nav, url: /mui.html }
  - { do: type, role: spinbutton, name: Month, text: "07" }
  - { do: type, role: spinbutton, name: Day, text: "04" }
  - { do: type, role: spinbutton, name: Year, text: "2025" }
  - expect: { element: { label: Result }, text_is: Starts 2025-07-04 }
---
flow: mui-table
steps:
  - { do: nav, url: /mui.html }
  - { do: click, role: button, name: Age }
  - expect: { element: { role: rowheader }, text_is: [Anton, Zoe, Mira, Kofi] }
  - { do: check, role: checkbox, within: { role: row, name: Zoe } }
  - expect: { element: { label: Result }, text_is: Picked Zoe }
