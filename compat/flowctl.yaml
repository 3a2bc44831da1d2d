serve: dist

defaults:
  fail_on: [page_error, doubt]
