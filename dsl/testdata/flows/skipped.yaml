flow: skipped
skip: not today
steps:
  - { do: nav, url: / }
