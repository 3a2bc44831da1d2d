flow: add-product
desc: A saved product joins the list, with the status that its quantity calls for
auth: shared/sign-in.yaml
data_file: data/new-products.csv
steps:
  - { do: flow, file: shared/submit-product.yaml }
  - expect:
      - { url_is: /products }
      - { element: { role: status }, text_is: "Added ${vars.name}." }
      - { element: { role: row, name: "${vars.sku}" }, text_contains: "${vars.status}" }
      - { element: { testid: summary }, text_is: 7 products }
