flow: submit-product
desc: Fills in and submits the product form. The caller gives name, sku, category and quantity.
library: true
steps:
  - { do: nav, url: /products/new }
  - { do: type, label: Name, text: "${vars.name}" }
  - { do: type, label: SKU, text: "${vars.sku}" }
  - { do: select, label: Category, value: "${vars.category}" }
  - { do: type, label: Quantity, text: "${vars.quantity}" }
  - { do: click, role: button, name: Save product }
