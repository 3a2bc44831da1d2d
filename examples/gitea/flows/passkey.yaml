desc: A user registers a passkey, and signs in with it alone
emulate: { passkeys: true }
steps:
  - { do: flow, file: shared/new-user.yaml }
  - { do: flow, file: shared/sign-in.yaml }
  - { do: nav, url: /user/settings/security }
  - { do: type, label: Nickname, text: Laptop }
  - { do: click, role: button, name: Add Security Key, expect: { element: .flex-item-title, text_is: Laptop, loaded: true } }
  - { do: flow, file: shared/sign-out.yaml }
  - { do: nav, url: /user/login }
  - { do: click, text: Sign in with a passkey, expect: { title_contains: "${vars.user} - Dashboard" } }
