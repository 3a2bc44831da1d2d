desc: Gets the administrator's API token, with which the other flows seed their data
library: true
secrets: [made.json.sha1]
steps:
  - do: http
    method: POST
    url: /api/v1/users/keeper/tokens
    basic: { user: keeper, password: "${env.GITEA_PASSWORD}" }
    json: { name: "${run.id}", scopes: [all] }
    save_as: made
  - { do: compute, expr: "'token ' + vars.made.json.sha1", save_as: token }
