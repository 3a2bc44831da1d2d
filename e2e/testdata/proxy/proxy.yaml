flow: pages-and-http-steps-use-the-proxy
steps:
  - { do: nav, url: "http://shop.test/_/echo", expect: [{ text: '"via":"test-proxy"' }, { text: '"host":"shop.test"' }] }
  - { do: http, url: "http://shop.test/_/echo", save_as: reply, expect: { equals: ["${vars.reply.json.headers.via}", test-proxy] } }
---
flow: untrusted-certificate-is-accepted
x-page: <h1>Vault</h1>
steps:
  - { do: nav, url: "${vars.secure}page", expect: { text: Vault } }
  - { do: http, url: "${vars.secure}page" }
