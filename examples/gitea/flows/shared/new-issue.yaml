desc: Files an issue with the var title, as user. Saves it as issue
library: true
steps:
  - do: http
    method: POST
    url: /api/v1/repos/${vars.repo}/issues
    headers: { Authorization: "${vars.token}", Sudo: "${vars.user}" }
    json: { title: "${vars.title}" }
    save_as: issue
