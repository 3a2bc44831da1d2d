auth: log-inn
data_file: parts/ragged.csv
fixtures:
  age: { gen: number, min: 9, max: 1 }
  mail: { gen: emial }
  copy: { ref: later }
steps:
  - { do: flow, name: nowhere }
  - { do: flow, file: parts/login.yaml }
  - { do: flow, file: parts/loop.yaml }
  - { do: flow, file: parts/loop.yaml, name: ping }
  - { do: flow, name: "${vars.which}" }
  - { do: upload, label: File, files: [parts/photo.png, parts, 'parts\ragged.csv'] }
  - { do: route, url: /a, file: parts/answer.json }
  - { do: route, url: /a, har: parts/cut.har }
  - { do: init_script, file: parts/script.js }
