library: true
steps:
  - { do: nav, url: /login }
