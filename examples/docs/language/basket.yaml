locators:
  product: { role: listitem, within: { role: list, name: Teas } }
steps:
  - { do: nav, url: / }
  - for_each: [Assam, Sencha]
    steps:
      - { do: click, role: button, name: Add, within: { use: product, text: "${vars.item}" } }
  - for_each: { element: { role: listitem, within: { role: list, name: Basket } } }
    steps:
      - { do: click, role: button, name: Remove }
  - expect: { element: { role: status }, text_is: Removed Sencha }
