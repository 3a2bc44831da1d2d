steps:
  - do: log
    text: 'it's'
