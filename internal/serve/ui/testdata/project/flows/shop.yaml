flow: pays
timeout_ms: 30000
steps:
  - { do: nav, url: /, max_wait_ms: 30000 }
  - { do: type, label: Name, text: "${vars.buyer}", auto_wait_ms: 20000 }
  - { do: click, role: button, name: Open the basket, auto_wait_ms: 20000 }
  - { do: click, role: button, name: Pay now, auto_wait_ms: 20000, expect: { text: Paid by Ada } }
---
flow: has-a-title
steps:
  - { do: nav, url: /, max_wait_ms: 30000 }
  - expect: { title: Tea shop }
