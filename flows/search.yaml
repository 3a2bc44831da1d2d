flow: search
desc: The list loads from the API and narrows as you type
tags: [smoke]
auth: shared/sign-in.yaml
steps:
  - do: nav
    url: /products
    expect: { element: { testid: summary }, text_is: 6 products }
  - { do: type, role: searchbox, name: Search products, text: tea }
  - expect:
      element: { role: rowheader }
      text_is: [Assam breakfast tea, Jasmine green tea, Smoked oolong]
