vars: { pin: "98765", colour: }
secrets: [pin]
steps:
  - { do: type, text: hunter2, secret: true, selecter: a }
  - { do: type, label: Password, text: swordfish, clear: no }
  - do: type
    label: Password
    text: @swordfish
