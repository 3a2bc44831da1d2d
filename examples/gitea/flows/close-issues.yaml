desc: Issues that are ticked one by one close together
steps:
  - { do: flow, file: shared/new-repo.yaml }
  - for_each: [Leak in lid, Crash, Leak in spout]
    steps:
      - { do: flow, file: shared/new-issue.yaml, vars: { title: "${vars.item}" } }
  - { do: nav, url: "/${vars.repo}/issues" }
  - for_each: { element: { selector: "#issue-list > .flex-item", text: Leak } }
    steps:
      - { do: check, role: checkbox }
  - { do: click, role: button, name: Close, expect: { element: { use: issue_title }, text_is: [Crash] } }
  - do: http
    url: /api/v1/repos/${vars.repo}/issues
    query: { state: closed }
    save_as: closed
    expect: { that: "sort(map(vars.closed.json, .number)) == [1, 3]" }
