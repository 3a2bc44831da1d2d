desc: One user opens a pull request, another approves it, and the first merges it
users: { reviewer: {} }
steps:
  - { do: flow, file: shared/new-user.yaml }
  - { do: compute, expr: vars.user, save_as: reviewer }
  - { do: flow, file: shared/sign-in.yaml, as: reviewer }
  - { do: flow, file: shared/new-repo.yaml }
  - { do: compute, expr: "toBase64('Steep for 3 minutes\\n')", save_as: content }
  - do: http
    method: POST
    url: /api/v1/repos/${vars.repo}/contents/recipe.txt
    headers: { Authorization: "${vars.token}", Sudo: "${vars.user}" }
    json: { new_branch: recipe, message: Add a recipe, content: "${vars.content}" }
  - desc: The author opens it
    steps:
      - { do: nav, url: "/${vars.repo}/compare/main...recipe" }
      - { do: click, role: button, name: New Pull Request }
      - { do: click, role: button, name: Create Pull Request, expect: { element: { use: issue_state }, text_is: Open } }
  - desc: The reviewer approves it
    as: reviewer
    steps:
      - { do: nav, url: "/${vars.repo}/pulls/1/files", expect: { element: .add-code, text_contains: Steep for 3 minutes } }
      - { do: click, role: button, name: Review }
      - { do: type, role: textbox, name: Review comment, text: Tastes right }
      - { do: click, role: button, name: Approve, expect: { text: approved these changes } }
  - desc: Gitea checks for conflicts in the background
    retry: 10
    retry_wait_ms: 500
    steps:
      - { do: http, url: "/api/v1/repos/${vars.repo}/pulls/1", save_as: pull, expect: { that: vars.pull.json.mergeable } }
  - desc: The author merges it
    steps:
      - { do: reload, expect: [{ text: "${vars.reviewer} approved these changes" }, { element: { use: comment, text: Tastes right } }] }
      - { do: click, role: button, name: Create merge commit }
      - { do: click, selector: "button[type=submit]", text: Create merge commit, expect: { element: { use: issue_state }, text_is: Merged }, max_wait_ms: 20000 }
  - { do: http, url: "/${vars.repo}/raw/branch/main/recipe.txt", save_as: raw, expect: { that: toBase64(vars.raw.body) == vars.content } }
