flow: checkout
library: true
steps:
  - { do: nav, url: / }
  - { do: type, label: Username, text: "${vars.item}" }
  - { do: read, label: Username, save_as: bought }
  - { do: eval, code: "6 * 7", save_as: total }
