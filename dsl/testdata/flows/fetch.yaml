flow: fetch
library: true
steps:
  - { do: nav, url: / }
  - { do: click, text: Fetch, expect: { text: tea=1 } }
