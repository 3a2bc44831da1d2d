steps:
  - { do: clik, text: Pay }
