library: true
steps:
  - { do: click, role: menu, name: Profile and Settings }
  - { do: click, text: Sign Out, expect: { element: { role: link, name: Sign In }, loaded: true } }
