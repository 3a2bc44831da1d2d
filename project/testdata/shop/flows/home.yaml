tags: [smoke]
steps:
  - { do: log, text: home }
