steps:
  - { do: type, label: Name, text: ${vars.name} }
  - { do: nav, url: /search?q=1 }
  - { do: click, selector: #save }
  - { do: click, selector: div #save }
  - { do: click, selector: input[name=q] }
  - do: click
    selector: [data-x] a
  - do: type
    text: @ada
  - do: type
    text: *required
  - expect:
      text: Total: 5
  - expect: { url_matches: "\d+" }
  - { do: click, role: button name: Save }
  - { do: clik }
