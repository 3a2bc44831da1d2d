desc: Files that are dropped on the page are committed
steps:
  - { do: flow, file: shared/new-repo.yaml }
  - { do: nav, url: "/${vars.repo}/_upload/main" }
  - do: upload
    selector: .dropzone
    drop: true
    files: [../files/prices.csv, { name: note.txt, content: Keep dry }]
    expect: { element: .dz-success, count: 2 }
  - { do: click, role: button, name: Commit Changes, expect: { element: "#repo-files-table .entry-name", text_is: [note.txt, prices.csv, README.md] } }
  - { do: click, role: link, name: prices.csv }
  - expect: { element: { role: row }, text_contains: [Assam, Sencha] }
