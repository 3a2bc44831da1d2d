library: true
steps:
  - { do: nav, url: /user/login }
  - { do: type, label: Username or Email Address, text: "${vars.user}" }
  - { do: type, label: Password, text: "${env.GITEA_PASSWORD}" }
  - { do: click, role: button, name: Sign In, expect: { loaded: true } }
