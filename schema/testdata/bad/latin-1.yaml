steps:
  - { do: log, text: café }
