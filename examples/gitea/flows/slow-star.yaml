desc: The count of stars changes only once the server has answered
locators:
  stars: { selector: "a[href$='/stars']" }
steps:
  - { do: flow, file: shared/new-repo.yaml }
  - { do: route, url: "**/action/star", passthrough: true, gate: star }
  - { do: nav, url: "/${vars.repo}" }
  - { do: click, role: button, name: Star, exact: true, expect: { request: { url: "**/action/star" }, element: { use: stars }, text_is: 0 }, hold_ms: 300 }
  - { do: release, gate: star, expect: { element: { use: stars }, text_is: 1 } }
