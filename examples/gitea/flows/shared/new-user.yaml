desc: Makes a user, who is removed with all that they own when the test ends. Saves the name as user
library: true
fixtures:
  name: { gen: username, unique: true }
steps:
  - do: http
    method: POST
    url: /api/v1/admin/users
    headers: { Authorization: "${vars.token}" }
    json: { username: "${vars.name}", email: "${vars.name}@example.com", password: "${env.GITEA_PASSWORD}", must_change_password: false }
  - do: defer
    steps:
      - { do: http, method: DELETE, url: "/api/v1/admin/users/${vars.name}", query: { purge: true }, headers: { Authorization: "${vars.token}" } }
  - { do: compute, expr: vars.name, save_as: user }
