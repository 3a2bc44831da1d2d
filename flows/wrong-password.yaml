flow: wrong-password
desc: A visitor is sent to the sign-in page, and a wrong password keeps them there
tags: [smoke]
steps:
  - do: nav
    url: /products
    expect: { url_is: /login }
  - { do: type, label: Email, text: ada@example.com }
  - { do: type, label: Password, text: battery-staple }
  - { do: press, key: Enter }
  - expect:
      - { element: { role: alert }, text_is: Wrong email or password. }
      - { url_is: /login }
