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
---
flow: names
steps:
  - { do: nav, url: /names.html }
  - { do: hover, selector: "[data-tooltip-content=Italic]" }
  - { do: click, selector: "[data-tooltip-content=Bold]" }
  - { do: click, selector: "[data-tooltip-content=Italic]" }
  - { do: click, selector: "p > button:nth-child(3)" }
  - { do: click, selector: "[data-hint]" }
  - { do: click, selector: .follow }
  - { do: click, text: Start }
  - { do: click, selector: "[role=menu] svg", nth: 1 }
  - { do: click, text: Note }
  - { do: click, text: Stop }
  - { do: click, role: combobox, nth: 1 }
  - { do: click, role: option, nth: 1 }
  - { do: click, selector: .bin, nth: 1 }
  - { do: click, selector: .opener, nth: 1 }
  - { do: click, selector: "[data-tooltip-content=Copy] svg" }
  - { do: click, selector: "a[href]" }
  - { do: click, text: Stress }
  - expect: { element: output, text_is: bold;italic;print;save;unfollow;Start;note;Stop;Default;no teapot;project;copy;bug;**; }
---
flow: blank-clicks
steps:
  - { do: nav, url: /blank.html }
  - { do: click, selector: "#void" }
  - { do: type, label: Town, text: Oslo }
  - { do: click, text: Only words }
  - { do: type, label: Street, text: Kaia }
  - { do: click, selector: "#void" }
  - { do: press, key: Escape }
  - { do: click, text: Open }
  - { do: click, selector: "#outside" }
  - { do: click, selector: "#filler" }
  - { do: click, selector: "#storer" }
  - { do: click, role: main, position: { x: 20, y: 40 } }
  - { do: click, text: Report }
  - { do: click, selector: "#void" }
  - expect: { element: output, text_is: "body;ground;true,Oslo!,yes;" }
---
flow: addresses
steps:
  - { do: nav, url: /addresses.html }
  - { do: click, text: Query }
  - { do: click, text: Named in the query }
  - { do: click, text: Sibling }
  - { do: click, text: Deeper }
  - { do: click, text: Plain }
  - { do: click, text: Saved }
  - { do: click, text: Tidied }
  - { do: click, text: There and back }
  - { do: click, text: Home }
  - { do: click, text: Route }
  - expect: { element: output, text_is: Q;N;S;D;P;S;T;T;H;R; }
