desc: Signs in a new user who has a repository. Saves its path as repo
library: true
steps:
  - { do: flow, file: new-user.yaml }
  - do: http
    method: POST
    url: /api/v1/admin/users/${vars.user}/repos
    headers: { Authorization: "${vars.token}" }
    json: { name: tea, auto_init: true }
    save_as: created
  - { do: compute, expr: vars.created.json.full_name, save_as: repo }
  - { do: flow, file: sign-in.yaml }
