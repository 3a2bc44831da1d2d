desc: The dashboard lists the repositories that its search returns
steps:
  - { do: flow, file: shared/new-repo.yaml }
  - { do: nav, url: /, expect: { element: .repo-owner-name-list li, text_contains: ["${vars.repo}"] } }
  - { do: route, url: /repo/search, passthrough: true, merge: { data: [] } }
  - { do: reload, expect: { request: { url: /repo/search, status: 200 }, element: .repo-owner-name-list li, count: 0 }, hold_ms: 300 }
