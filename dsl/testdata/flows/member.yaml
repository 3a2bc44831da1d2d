flow: member
tags: [smoke, team/shop]
auth: login.yaml
lock: account
data: [{ n: 1 }, { n: 2 }]
steps:
  - { do: nav, url: /dashboard.html }
  - { do: cookies, name: user, save_as: user, expect: { equals: ["${vars.user}", ada] } }
