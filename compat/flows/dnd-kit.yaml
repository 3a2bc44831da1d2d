flow: dnd-kit-pointer
steps:
  - { do: nav, url: /dnd-kit.html }
  - { do: drag, role: button, name: Plan, to: { role: button, name: Test } }
  - expect: { element: { label: Result }, text_is: Build Test Plan Ship }
  - { do: drag, role: button, name: Ship, to: { role: button, name: Build } }
  - expect: { element: { label: Result }, text_is: Ship Build Test Plan }
---
flow: dnd-kit-keyboard
steps:
  - { do: nav, url: /dnd-kit.html }
  - { do: press, role: button, name: Plan, key: Space, expect: { text: moved over droppable area Plan } }
  - { do: press, key: ArrowDown, expect: { text: moved over droppable area Build } }
  - { do: press, key: Space }
  - expect: { element: { label: Result }, text_is: Build Plan Test Ship }
