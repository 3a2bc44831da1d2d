desc: The list sorts by age
steps:
  - { do: flow, file: shared/new-repo.yaml }
  - for_each: [Assam, Bancha, Ceylon]
    steps:
      - { do: flow, file: shared/new-issue.yaml, vars: { title: "${vars.item}" } }
  - { do: nav, url: "/${vars.repo}/issues", expect: { element: { use: issue_title }, that: count == 3 && texts == reverse(sort(texts)) } }
  - { do: click, text: Sort, exact: true }
  - do: click
    text: Oldest
    expect: { url_contains: sort=oldest, element: { use: issue_title }, that: count == 3 && texts == sort(texts) }
