flow: shoelace-form
steps:
  - { do: nav, url: /shoelace.html }
  - { do: type, label: Name, text: Ada }
  - { do: select, label: Role, value: Editor }
  - { do: check, role: radio, name: Team }
  - { do: check, label: Accept the terms }
  - { do: check, role: switch, name: Newsletter }
  - { do: click, role: button, name: Save }
  - expect: { element: { label: Result }, text_is: name=Ada news=on plan=team role=editor terms=on }
---
flow: shoelace-tabs-and-details
steps:
  - { do: nav, url: /shoelace.html }
  - { do: click, role: tab, name: Account }
  - expect:
      - { element: { role: tab, name: Account, state: { selected: true } } }
      - { no_text: Next invoice }
  - { do: click, role: button, name: Billing }
  - expect: { text: "Next invoice: 1 May" }
---
flow: shoelace-menu-and-dialog
steps:
  - { do: nav, url: /shoelace.html }
  - { do: click, role: tab, name: Account }
  - { do: click, role: button, name: Actions }
  - { do: click, role: menuitem, name: Delete account }
  - expect: { element: { role: dialog, name: "Are you sure?" } }
  - { do: type, label: Reason, text: moving house }
  - { do: click, role: button, name: Delete }
  - expect: { element: { role: dialog }, visible: false }
  - expect: { element: { label: Result }, text_is: Deleted because moving house }
