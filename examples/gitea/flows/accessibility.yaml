desc: The pages that a visitor meets first have no serious barrier but those that are known
steps:
  - for_each: [/, /user/login, /user/sign_up]
    steps:
      - { do: nav, url: "${vars.item}" }
      - { expect: { element: { use: main }, accessible: { tags: [wcag2a, wcag2aa], skip_rules: [color-contrast] } }, on_fail: continue }
