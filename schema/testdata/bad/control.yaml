steps:
  - { do: log, text: [31m }
