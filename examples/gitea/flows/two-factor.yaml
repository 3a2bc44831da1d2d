desc: A user who has enrolled needs a one-time code to sign in
steps:
  - { do: flow, file: shared/new-user.yaml }
  - { do: flow, file: shared/sign-in.yaml }
  - { do: nav, url: /user/settings/security/two_factor/enroll }
  - { do: read, text: Or enter the secret, save_as: offer, secret: true }
  - { do: compute, expr: "capture(vars.offer, ': ([A-Z2-7]+)')", save_as: seed }
  - { do: compute, expr: totp(vars.seed), save_as: code }
  - { do: type, label: Passcode, text: "${vars.code}" }
  - { do: click, role: button, name: Verify, expect: { element: { use: flash }, text_contains: successfully enrolled, loaded: true } }
  - { do: flow, file: shared/sign-out.yaml }
  - { do: flow, file: shared/enter-password.yaml, expect: { url_is: /user/two_factor } }
  - { do: type, label: Passcode, text: "000000" }
  - { do: press, key: Enter, expect: { element: { use: flash }, text_contains: passcode is incorrect } }
  - { do: compute, expr: totp(vars.seed), save_as: code }
  - { do: type, label: Passcode, text: "${vars.code}" }
  - { do: press, key: Enter, expect: { title_contains: "${vars.user} - Dashboard" } }
