steps:
  - do: nav
    url: /
  - do: click
   selector: a
  - do: back
