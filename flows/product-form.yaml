flow: empty-form
desc: The page names each missing field and puts the cursor in the first
auth: shared/sign-in.yaml
steps:
  - { do: nav, url: /products/new }
  - { do: click, role: button, name: Save product }
  - expect:
      - { text: Enter a name. }
      - { text: Use three capitals and three digits }
      - { text: Choose a category. }
      - { element: { label: Name }, focused: true, attr: { aria-invalid: "true" } }
---
flow: duplicate-sku
desc: The server refuses a SKU that is taken, and the form keeps what was typed
auth: shared/sign-in.yaml
steps:
  - do: flow
    file: shared/submit-product.yaml
    vars: { name: Earl Grey, sku: TEA-101, category: Tea, quantity: 10 }
  - expect:
      - { text: TEA-101 is already in use. }
      - { element: { label: SKU }, focused: true }
      - { element: { label: Name }, value: Earl Grey }
