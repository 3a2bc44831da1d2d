flow: controls
steps:
  - { do: nav, url: /controls.html }
  - { do: click, text: Newsletter }
  - { do: click, role: radio }
  - { do: click, text: Show }
  - { do: type, label: PIN, text: correct-horse, keys: true }
  - { do: type, label: Note, text: "a: $${b}" }
  - { do: press, key: Enter }
  - { do: type, text: c, clear: false }
  - { do: type, label: Chat, text: hi }
  - { do: press, key: Enter }
  - { do: click, text: Report, count: 2 }
  - { do: click, text: Report, button: right }
  - { do: click, text: Rename, dialog: { text: Ada } }
  - { do: upload, text: Attach, files: [../site/log.js] }
  - { do: type, label: City, text: Oslo, keys: true }
  - { do: click, text: Send }
  - { do: hover, selector: li, nth: 0 }
  - { do: click, text: Remove }
  - { do: click, text: Vanish }
  - expect:
      element: output
      text_is: 'news false;team;pin 13;"a: $${b}\nc";sent hi;double;menu;named Ada;log.js;Oslo;no milk;gone;'
---
flow: frames-and-popups
steps:
  - { do: nav, url: /outer.html }
  - { do: type, label: Code, frame: iframe, text: "12" }
  - { do: click, text: Confirm, frame: iframe }
  - { do: click, text: Authorise }
  - { do: tab_activate, index: 1 }
  - { do: type, label: Code, text: "34" }
  - { do: click, text: Confirm }
  - { do: tab_activate, index: 0 }
  - { do: click, text: Order }
  - { do: click, text: Return }
  - expect: { element: output, text_is: 12;34;, url_is: /outer.html }
