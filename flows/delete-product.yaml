flow: delete-product
desc: Deleting asks first, and only a yes removes the product
auth: shared/sign-in.yaml
steps:
  - { do: nav, url: /products }
  - id: decline
    do: click
    role: button
    name: Delete
    within: { role: row, name: Espresso blend }
    dialog: dismiss
    expect: { dialog: "Delete Espresso blend?" }
  - id: confirm
    do: click
    role: button
    name: Delete
    within: { role: row, name: Smoked oolong }
    dialog: accept
    expect: { element: { role: status }, text_is: Deleted Smoked oolong. }
  - { do: reload }
  - expect:
      - { element: { testid: summary }, text_is: 5 products }
      - { text: Espresso blend, no_text: Smoked oolong }
