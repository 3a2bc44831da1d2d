desc: A milestone keeps the due date that was entered
steps:
  - { do: flow, file: shared/new-repo.yaml }
  - { do: compute, expr: "(now() + duration('720h')).Format('2006-01-02')", save_as: due }
  - { do: nav, url: "/${vars.repo}/milestones/new" }
  - { do: type, placeholder: Title, text: Harvest }
  - { do: type, placeholder: yyyy-mm-dd, text: "${vars.due}" }
  - { do: click, role: button, name: Create Milestone, expect: { element: { use: flash }, text_contains: Harvest } }
  - do: http
    url: /api/v1/repos/${vars.repo}/milestones
    save_as: milestones
    expect: { that: "len(vars.milestones.json) == 1 && vars.milestones.json[0].due_on startsWith vars.due" }
