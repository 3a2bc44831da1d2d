flow: add-product
steps:
  - { do: nav, url: / }
  - { do: click, label: Email }
  - { do: type, text: ada@example.comm, keys: true }
  - { do: press, key: Backspace }
  - { do: press, key: Tab }
  - { do: type, text: correct-horse, keys: true }
  - { do: press, key: Enter, expect: { text: 6 products } }
  - { do: click, text: Add product }
  - { do: click, selector: "label[for=name]" }
  - { do: type, text: Sencha, keys: true }
  - { do: type, label: SKU, text: TEA-777 }
  - { do: press, key: Tab }
  - { do: press, key: t }
  - { do: type, label: Quantity, text: "12", keys: true }
  - { do: click, text: Save product }
  - expect: { element: { role: row, name: Sencha TEA-777 Tea 12 } }
---
flow: delete-import-and-search
steps:
  - { do: nav, url: /login }
  - { do: type, label: Email, text: ada@example.com }
  - { do: type, label: Password, text: correct-horse }
  - { do: click, role: button, name: Sign in, expect: { text: 6 products } }
  - { do: click, text: Delete, within: { role: row, name: Espresso blend }, dialog: dismiss }
  - { do: click, text: Delete, within: { role: row, name: Smoked oolong }, dialog: accept, expect: { text: 5 products } }
  - do: upload
    text: Import CSV
    files: [../../../../../flows/data/delivery.csv]
    expect: { text: 7 products }
  - { do: type, label: Search products, text: pe, keys: true }
  - expect: { text: Peppermint leaves, no_text: Espresso blend }
---
flow: history-and-sign-out
steps:
  - { do: nav, url: /login }
  - { do: type, label: Email, text: ada@example.com }
  - { do: type, label: Password, text: correct-horse }
  - { do: click, role: button, name: Sign in, expect: { text: 6 products } }
  - { do: click, text: Add product }
  - { do: back }
  - { do: forward }
  - { do: reload }
  - { do: click, text: Cancel }
  - { do: nav, url: /products/new }
  - { do: click, text: Sign out }
  - expect: { url_is: /login }
