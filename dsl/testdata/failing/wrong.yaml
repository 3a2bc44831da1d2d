steps:
  - { do: nav, url: / }
  - { expect: { title: Coffee shop }, max_wait_ms: 0 }
