desc: A visitor without JavaScript can read a repository
users: { visitor: { emulate: { javascript: false } } }
steps:
  - { do: flow, file: shared/new-repo.yaml }
  - as: visitor
    steps:
      - { do: nav, url: "/${vars.repo}", expect: { text: This website requires JavaScript } }
      - { do: click, role: link, name: README.md, nth: 0, expect: { url_contains: /src/branch/main/README.md, element: { role: heading, name: tea } } }
