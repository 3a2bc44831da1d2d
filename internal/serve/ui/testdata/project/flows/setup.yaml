steps:
  - { do: http, url: "${vars.test}/count/setup", method: POST, save_as: visit, max_wait_ms: 20000 }
  - { do: compute, expr: "'Ada'", save_as: buyer }
