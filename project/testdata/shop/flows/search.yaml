data: [{ word: tea }, { word: cups }]
steps:
  - { do: log, text: "${vars.word}" }
