defaults:
  fail_on: [doubt]
