# Each flow has a UI of its own, on a copy of ../project. ${vars.test} reads and writes that copy's files.
x-shared: &shared
  fail_on: [page_error]
  auto_wait_ms: 30000
  max_wait_ms: 30000
  locators:
    progress: { role: status, name: Progress }
    paused: { role: status, within: { role: group, name: Paused test } }
    test: { selector: .tests .test }
    steps: { selector: .steps > button }
    verdict: { selector: article header .badge }
    live: { selector: "[aria-label='Live page'] iframe" }
---
flow: lists-filters-and-runs
<<: *shared
steps:
  - { do: nav, url: "${vars.ui}", expect: { element: { use: test }, count: 5 } }
  - { do: check, checked: false, label: Pause on failure }
  - { do: click, role: button, name: flows/invalid.yaml, expect: [{ text: "flows/invalid.yaml:2:11" }, { text: did you mean "click" }] }
  - { do: type, label: Filter, text: title, expect: { element: { use: test, visible: true }, count: 1 } }
  - { do: click, role: button, name: Run has-a-title, expect: { element: { use: test, text: has-a-title, has: { role: img, name: passed } } } }
  - { do: type, label: Filter, text: "" }
  - { do: click, role: button, name_matches: "^Run .*shop.yaml", expect: { element: { role: button, name: 2 passed } } }
  - { do: click, role: button, name: Run all, expect: [{ element: { role: button, name: 3 failed } }, { element: { use: progress }, text_is: Ready }] }
  - { do: click, role: button, name: 3 failed, expect: { element: { use: test, visible: true }, count: 3 } }
  - { do: http, url: "${vars.test}/files/site/index.html", save_as: page }
  - { do: check, checked: false, label: Watch }
  - { do: compute, expr: "replace(vars.page.body, 'Open the basket', 'Open the baskets')", save_as: changed }
  - { do: http, method: PUT, url: "${vars.test}/files/site/index.html", body: "${vars.changed}" }
  - { do: click, role: button, name: Run failed, expect: [{ element: { role: button, name: 3 passed } }, { element: { role: button, name: 2 failed } }, { element: { use: progress }, text_is: Ready }] }
  - { do: http, url: "${vars.test}/count/setup", save_as: setups, expect: { equals: ["${vars.setups.body}", "1"] } }
  - { do: http, url: "${vars.test}/count/teardown", save_as: teardowns, expect: { equals: ["${vars.teardowns.body}", "0"] } }
---
flow: shows-steps-as-they-end-and-stops
<<: *shared
steps:
  - { do: http, method: PUT, url: "${vars.test}/files/flows/picture.yaml", body: "{ flow: slow, steps: [{ do: nav, url: /, max_wait_ms: 30000 }, { do: wait, ms: 60000 }] }" }
  - { do: nav, url: "${vars.ui}" }
  - { do: click, use: test, text: slow }
  - expect: [{ element: { use: steps }, count: 1 }, { element: { use: verdict }, text_is: running }]
  - { do: click, use: steps, expect: { element: { frame: iframe, role: heading }, text_is: Tea shop } }
  - { do: press, key: x, expect: [{ element: { use: verdict }, text_is: interrupted }, { element: { use: progress }, text_is: Ready }] }
---
flow: pauses-at-a-breakpoint-and-goes-back-in-time
<<: *shared
steps:
  - { do: nav, url: "${vars.ui}" }
  - { do: click, use: test, text: pays }
  - { do: click, role: button, name: "shop.yaml:6", expect: { element: { role: button, name: "shop.yaml:6", state: { pressed: true } } } }
  - { do: click, role: button, name: Run this test, expect: { element: { use: paused }, text_is: Paused before s03 } }
  - expect: [{ element: { role: list, name: Vars }, text_contains: buyer "Ada" }, { element: { frame: { use: live }, label: Name }, value: Ada }]
  - { do: press, key: s, expect: [{ element: { use: paused }, text_is: Paused before s04 }, { element: { frame: { use: live }, role: button, name: Pay now } }] }
  - { do: click, use: steps, text: Open the basket, expect: { element: { role: img, name: The target } } }
  - expect: [{ element: { frame: iframe, text: Pay now }, visible: false }, { element: { role: table, name: Console }, text_contains: opened }]
  - { do: click, role: button, name: Back to the live page, expect: { element: { frame: { use: live }, role: button, name: Pay now } } }
  - { do: click, role: button, name: Continue, expect: { element: { use: verdict }, text_is: passed } }
  - { do: click, role: button, name: All steps }
  - { do: click, role: button, name: stock.json, expect: { element: { role: group, name: Response body }, text_contains: '"sencha": 3' } }
---
flow: accepts-a-near-miss-and-a-baseline
<<: *shared
steps:
  - { do: nav, url: "${vars.ui}" }
  - { do: click, role: button, name: Run renamed, expect: { element: { use: paused }, text_is: "Paused: s02 failed" } }
  - { do: click, role: button, name: Accept, within: { role: listitem, text: Open the basket }, expect: { element: { use: verdict }, text_is: passed } }
  - do: http
    url: "${vars.test}/files/flows/renamed.yaml"
    save_as: file
    expect: { that: "vars.file.body contains '  # The label has changed.\\n  - do: click # first\\n    role: button\\n    name: \"Open the basket\" # second\\n  - expect'" }
  - { do: click, role: button, name: Undo, expect: { element: { use: paused }, text_is: "Paused: s02 failed" } }
  - { do: http, url: "${vars.test}/files/flows/renamed.yaml", save_as: file, expect: { that: "vars.file.body contains 'baskets # second'" } }
  - { do: click, role: button, name: Run picture, expect: { text: there is no baseline } }
  - { do: click, role: button, name: Let it fail, expect: { element: { use: verdict }, text_is: failed } }
  - { do: click, role: button, name: Accept as the baseline, expect: { element: { use: verdict }, text_is: passed } }
---
flow: picks-tries-inserts-and-replaces
<<: *shared
steps:
  - { do: nav, url: "${vars.ui}" }
  - { do: click, role: button, name: Run missing-step, expect: { element: { use: paused }, text_is: "Paused: s02 failed" } }
  - { do: type, label: Try a step, text: "do: clik" }
  - { do: press, key: Enter, expect: { element: { role: list, name: Tried steps }, text_contains: did you mean "click" } }
  - { do: click, role: button, name: Enlarge, expect: { element: ".snapshot:not([aria-busy])" } }
  - { do: click, frame: { use: live }, text: Open the basket, expect: { element: { label: Locator, exact: true }, value: '{ role: button, name: "Open the basket" }' } }
  - { do: click, role: button, name: Click, exact: true }
  - { do: press, key: Enter, expect: { element: { frame: { use: live }, role: button, name: Pay now } } }
  - { do: reload }
  - { do: click, role: button, name: Insert before, expect: { element: { use: paused }, text_is: Paused before s03 } }
  - { do: click, role: button, name: Continue, expect: { element: { use: paused }, text_is: "Paused: s04 failed" } }
  - { expect: { element: { label: Try a step }, value: "expect: { text: Paid by nobody }" } }
  - { do: type, label: Try a step, text: "{ expect: { text: Paid by } }" }
  - { do: press, key: Enter }
  - { do: click, role: button, name: Replace the paused, expect: [{ element: { use: verdict }, text_is: passed }, { element: { use: steps }, count: 4 }] }
  - do: http
    url: "${vars.test}/files/flows/missing.yaml"
    save_as: file
    expect:
      that: |
        vars.file.body endsWith '  - { do: click, role: button, name: "Open the basket" }\n  # Then pay.\n  - { do: click, role: button, name: Pay now }\n  - { expect: { text: Paid by } } # wrong\n'
---
flow: a-pass-that-was-helped-is-run-again
<<: *shared
steps:
  - { do: http, method: PUT, url: "${vars.test}/files/flows/missing.yaml", body: "{ flow: helped, steps: [{ do: nav, url: /, max_wait_ms: 30000 }, { expect: { text: Pay now } }] }" }
  - { do: nav, url: "${vars.ui}" }
  - expect: { element: { use: paused }, text_is: "Paused: s02 failed" }
  - { do: press, key: i }
  - { do: type, label: Try a step, text: "do: click, text: Open the basket" }
  - { do: press, key: Enter, expect: { element: { role: button, name: Insert before } } }
  - { do: click, role: button, name: Try again and continue, expect: [{ element: { use: steps }, count: 2 }, { element: { use: paused }, text_is: "Paused: s02 failed" }] }
  - expect: { element: { role: button, name: 0 passed } }
---
flow: a-save-continues-from-the-edited-step
<<: *shared
steps:
  - { do: nav, url: "${vars.ui}" }
  - { do: click, role: button, name: Run renamed, expect: { element: { use: paused }, text_is: "Paused: s02 failed" } }
  - { do: type, label: Try a step, text: "do: type, label: Name, text: Still here" }
  - { do: press, key: Enter, expect: { element: { role: button, name: Insert before } } }
  - { do: http, url: "${vars.test}/files/flows/renamed.yaml", save_as: file }
  - { do: compute, expr: "replace(replace(vars.file.body, 'baskets', 'basket'), 'Pay now', 'Pay later')", save_as: edited }
  - { do: http, method: PUT, url: "${vars.test}/files/flows/renamed.yaml", body: "${vars.edited}" }
  - expect: [{ element: { use: paused }, text_is: "Paused: s03 failed" }, { element: { frame: { use: live }, label: Name }, value: Still here }]
  - { do: http, method: PUT, url: "${vars.test}/files/flows/invalid.yaml", body: "{ flow: mended, steps: [{ do: nav, url: /, max_wait_ms: 30000, expect: { title: Tea shop } }] }" }
  - expect: [{ element: { use: test, text: mended } }, { element: { use: paused } }]
  - { do: click, role: button, name: Let it fail, expect: { element: { use: test, text: mended, has: { role: img, name: passed } } } }
---
flow: an-edit-made-meanwhile-is-never-lost
<<: *shared
steps:
  - { do: nav, url: "${vars.ui}" }
  - { do: check, checked: false, label: Watch }
  - { do: click, role: button, name: Run renamed, expect: { element: { use: paused }, text_is: "Paused: s02 failed" } }
  - { do: type, label: Try a step, text: "do: click, text: Open the basket" }
  - { do: press, key: Enter, expect: { element: { role: button, name: Replace the paused } } }
  - { do: http, url: "${vars.test}/files/flows/renamed.yaml", save_as: file }
  - { do: compute, expr: "replace(vars.file.body, 'baskets', 'hamper')", save_as: edited }
  - { do: http, method: PUT, url: "${vars.test}/files/flows/renamed.yaml", body: "${vars.edited}" }
  - { do: click, role: button, name: Replace the paused, expect: { element: { role: alert }, text_contains: has been edited } }
  - { do: http, url: "${vars.test}/files/flows/renamed.yaml", save_as: file, expect: { equals: ["${vars.file.body}", "${vars.edited}"] } }
---
flow: timeouts-stand-still-in-a-pause
<<: *shared
steps:
  - do: http
    method: PUT
    url: "${vars.test}/files/flows/missing.yaml"
    body: |
      flow: hurried
      timeout_ms: 2000
      steps:
        - { do: flow, name: inner }
      ---
      flow: inner
      library: true
      timeout_ms: 2000
      steps:
        - expect: { equals: [a, a] }
  - { do: nav, url: "${vars.ui}" }
  - { do: click, use: test, text: hurried, expect: [{ element: { use: verdict }, text_is: passed }, { element: { use: progress }, text_is: Ready }] }
  - { do: click, role: button, name: "missing.yaml:10", expect: { element: { role: button, name: "missing.yaml:10", state: { pressed: true } } } }
  - { do: press, key: r, expect: { element: { use: paused } }, hold_ms: 2200 }
  - { do: press, key: c, expect: { element: { use: verdict }, text_is: passed } }
