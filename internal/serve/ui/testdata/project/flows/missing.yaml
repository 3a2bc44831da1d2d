flow: missing-step
steps:
  - { do: nav, url: /, max_wait_ms: 30000 }
  # Then pay.
  - { do: click, role: button, name: Pay now }
  - expect: { text: Paid by nobody } # wrong
