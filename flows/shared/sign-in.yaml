flow: sign-in
library: true
vars: { email: ada@example.com, password: correct-horse }
secrets: [password]
steps:
  - { do: nav, url: /login }
  - { do: type, label: Email, text: "${vars.email}" }
  - { do: type, label: Password, text: "${vars.password}" }
  - do: click
    role: button
    name: Sign in
    expect: { url_is: /products }
