# yaml-language-server: $schema=../flow.schema.json
flow: example
desc: Fill in a form and check the answer
vars: { name: Ada }
steps:
  - { do: nav, url: / }
  - { do: type, label: Your name, text: "${vars.name}" }
  - do: click
    role: button
    name: Greet
    expect: { text: "Hello, ${vars.name}!" }
