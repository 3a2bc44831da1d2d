flow: welcome
steps:
  - do: nav
    url: /
    expect: { text: Welcome, not: { text: Error } }
