steps:
  - do: nav
    url:/home
  - do: back
