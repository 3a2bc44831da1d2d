flow: renamed
steps:
  - { do: nav, url: /, max_wait_ms: 30000 }
  # The label has changed.
  - do: click # first
    role: button
    name: Open the baskets # second
  - expect: { text: Pay now }
