desc: A comment is previewed, posted and rendered
steps:
  - { do: flow, file: shared/new-repo.yaml }
  - { do: flow, file: shared/new-issue.yaml, vars: { title: Leak } }
  - { do: nav, url: "/${vars.repo}/issues/${vars.issue.json.number}" }
  - within: "#comment-form"
    steps:
      - { do: type, role: textbox, name: Leave a comment, text: "## Cause\n- the lid\n- the spout" }
      - { do: click, text: Preview, expect: { request: { url: "**/markup", method: POST, count: 1 }, element: { role: heading, name: Cause } } }
      - { do: click, role: button, name: Comment, exact: true }
  - expect:
      element: { use: comment, text: Cause }
      aria: |
        - heading /Cause/ [level=2]
        - list:
          - /children: equal
          - listitem: the lid
          - listitem: the spout
