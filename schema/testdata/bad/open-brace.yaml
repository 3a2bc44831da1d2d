steps:
  - { do: back }
  - { do: nav, url: /
  - { do: back }
