base_url: http://127.0.0.1:8790

web_server:
  command: go run ./examples/demo/cmd/stockroom -addr 127.0.0.1:8790
  url: http://127.0.0.1:8790/login
  timeout_ms: 120000 # the first run compiles the app

defaults:
  fail_on: [page_error, doubt]
