steps:
  - { do: nav, url: "/ }
  - { do: back }
