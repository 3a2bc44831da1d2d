flow: mocked-list
desc: The status changes at 5 and at 0
auth: shared/sign-in.yaml
steps:
  - do: route
    url: /api/products
    json:
      - { sku: TEA-005, name: Five left, category: Tea, quantity: 5 }
      - { sku: TEA-004, name: Four left, category: Tea, quantity: 4 }
      - { sku: TEA-000, name: None left, category: Tea, quantity: 0 }
  - { do: nav, url: /products }
  - expect:
      - { element: { role: row, name: Five left }, text_contains: In stock }
      - { element: { role: row, name: Four left }, text_contains: Running low }
      - { element: { role: row, name: None left }, text_contains: Sold out }
