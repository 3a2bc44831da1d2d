flow: ping
steps: [{ do: flow, name: pong }]
---
flow: pong
steps: [{ do: flow, name: ping }]
