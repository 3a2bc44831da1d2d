vars:
  colour: #fff
steps:
  - do: click
    selector: #save
  - do: click
    selector: div #save
  - do: click
    selector: [data-x=1]
  - do: click
    frame: [name=pay]
    text: Pay # a comment
  - { do: type, label: Name, text: Hello, world }
  - { do: type, label: Price, text: 1,000 }
  - { do:click, selector: a }
  - do: type
    text: {{name}}
  - do: type
    text: !important
  - expect:
      text: Order #12
  - expect:
      no_text: “Sorry”
  - expect:
      no_text: ${vars.items[0]}
  - { do: click, selector: "text=Save" }
  - { do: click, selector: "//a" }
  - { do: click, selector: "a:has-text('Save')" }
  - { do: click, label: 用户名, selecter: a }
