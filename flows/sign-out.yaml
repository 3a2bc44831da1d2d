flow: sign-out
desc: Signing out ends the session on the server
steps:
  - { do: flow, file: shared/sign-in.yaml }
  - do: click
    role: button
    name: Sign out
    expect: { url_is: /login }
  - { do: http, url: /api/products, status: 401 }
