flow: server-error
desc: A failed load shows the server's message, and trying again recovers
auth: shared/sign-in.yaml
steps:
  - do: route
    url: /api/products
    status: 503
    json: { error: Down for stocktaking. }
    times: 1
  - do: nav
    url: /products
    expect: { element: { role: alert }, text_is: Down for stocktaking. }
  - do: click
    role: button
    name: Try again
    expect:
      request: { url: /api/products, method: GET, status: 200 }
      text: 6 products
      no_text: Down for stocktaking.
