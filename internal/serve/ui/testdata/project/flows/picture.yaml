flow: picture
steps:
  - { do: nav, url: /, max_wait_ms: 30000 }
  - { expect: { element: h1, screenshot: heading }, max_wait_ms: 20000 }
