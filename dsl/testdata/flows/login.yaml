flow: login
library: true
vars: { user: ada }
steps:
  - { do: http, url: "/api/login?user=${vars.user}" }
