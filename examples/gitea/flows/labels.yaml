desc: Labels are made in a dialog, listed in order, and deleted one by one
locators:
  label: { selector: .issue-label-list .label-title }
steps:
  - { do: flow, file: shared/new-repo.yaml }
  - { do: nav, url: "/${vars.repo}/labels" }
  - for_each: [urgent, bug, question]
    steps:
      - { do: click, role: button, name: New Label }
      - within: { use: modal }
        steps:
          - { do: type, placeholder: Label name, text: "${vars.item}" }
          - { do: type, placeholder: "#c320f6", text: "#00aabb" }
          - { do: click, role: button, name: Save }
        expect: { element: { use: label }, that: count == vars.index + 1, loaded: true }
  - expect: { element: { use: label }, text_is: [bug, question, urgent] }
  - while: { element: { use: label } }
    max: 3
    steps:
      - { do: read, use: label, nth: 0, save_as: name }
      - { do: click, text: Delete, nth: 0, within: .issue-label-list }
      - { do: click, role: button, name: Confirm, within: { use: modal }, expect: { element: { use: label, text: "${vars.name}" }, count: 0, loaded: true } }
  - expect: { text: 0 labels }
