steps:
  - { do: http, url: "${vars.test}/count/teardown", method: POST, max_wait_ms: 20000 }
