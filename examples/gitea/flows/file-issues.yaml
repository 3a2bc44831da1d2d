desc: Issues get their numbers in order, and the newest is listed first
steps:
  - { do: flow, file: shared/new-repo.yaml }
  - for_each: [Leak, Crash, Stale leaves]
    item: title
    steps:
      - { do: nav, url: "/${vars.repo}/issues/new" }
      - { do: type, placeholder: Title, text: "${vars.title}" }
      - do: click
        role: button
        name: Create Issue
        expect: { element: "#issue-title-display h1", that: "text == vars.title + ' #' + string(vars.index + 1)" }
  - { do: nav, url: "/${vars.repo}/issues", expect: { element: { use: issue_title }, text_is: [Stale leaves, Crash, Leak] } }
