flow: import-then-export
desc: Uploaded products appear in the list and in the export
auth: shared/sign-in.yaml
steps:
  - { do: nav, url: /products }
  - { do: upload, role: button, name: Import CSV, files: [data/delivery.csv] }
  - expect:
      - { element: { role: status }, text_is: Imported 2 products. }
      - { element: { role: row, name: Peppermint leaves } }
  - do: click
    role: link
    name: Export CSV
    expect:
      download: { name: products.csv, contains: "EQP-310,Paper filters,Equipment,200" }
---
flow: import-bad-row
desc: One bad row stops the import, and the message names it
auth: shared/sign-in.yaml
steps:
  - { do: nav, url: /products, expect: { text: 6 products } }
  - do: upload
    role: button
    name: Import CSV
    files:
      - name: typo.csv
        mime: text/csv
        content: |
          sku,name,category,quantity
          TEA-120,Chamomile,Tea,12
          TEA-121,Rooibos,Tea,plenty
  - expect: { element: { role: alert }, text_contains: "Row 3: The quantity is not a whole number." }
  - { do: reload, expect: { text: 6 products } }
