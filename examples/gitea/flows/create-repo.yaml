desc: The form makes a repository that the API knows
row_name: "${vars.repo_name}"
data:
  - { repo_name: open-tea, private: false }
  - { repo_name: secret-tea, private: true }
steps:
  - { do: flow, file: shared/new-user.yaml }
  - { do: flow, file: shared/sign-in.yaml }
  - { do: nav, url: /repo/create }
  - { do: type, label: Repository Name, text: "${vars.repo_name}" }
  - { do: check, role: checkbox, name: Make repository private, checked: "${vars.private}" }
  - { do: click, role: button, name: Create Repository, expect: { url_is: "/${vars.user}/${vars.repo_name}" } }
  - do: http
    url: /api/v1/repos/${vars.user}/${vars.repo_name}
    headers: { Authorization: "${vars.token}" }
    save_as: repo
    expect: { that: vars.repo.json.private == vars.private && vars.repo.json.owner.login == vars.user }
