desc: Signs user in without the form, which flows/sign-in.yaml tests
flow: quick-sign-in
library: true
steps:
  - { do: http, method: POST, url: /user/login, form: { user_name: "${vars.user}", password: "${env.GITEA_PASSWORD}" }, redirects: false, status: 303 }
