steps:
  - { do: nav, url: / }
  - { do: read, use: headline, save_as: headline }
  - { expect: { equals: ["${vars.ticket}", ticket-Sencha] } }
