desc: A wrong password is refused, the right one is taken, and signing out ends the session
steps:
  - { do: flow, file: shared/new-user.yaml }
  - { do: nav, url: /user/login }
  - { do: type, label: Username or Email Address, text: "${vars.user}" }
  - { do: type, label: Password, text: wrong-password }
  - { do: press, key: Enter, expect: { element: { use: flash }, text_is: Username or password is incorrect. } }
  - { do: flow, file: shared/enter-password.yaml, expect: { title_contains: "${vars.user} - Dashboard" } }
  - { do: flow, file: shared/sign-out.yaml }
  - { do: http, url: /user/settings, redirects: false, status: 303, save_as: refused, expect: { that: "vars.refused.headers.location startsWith '/user/login'" } }
