flow: quill-replace-and-append
steps:
  - { do: nav, url: /quill.html }
  - { do: type, label: Message, text: Hello }
  - expect: { element: { label: Result }, text_is: "<p>Hello</p>" }
  - { do: type, label: Message, text: " 世界", clear: false }
  - expect: { element: { label: Result }, text_is: "<p>Hello 世界</p>" }
  - { do: type, label: Message, text: "" }
  - expect: { element: { label: Result }, text_is: "<p></p>" }
---
flow: quill-lines
steps:
  - { do: nav, url: /quill.html }
  - { do: type, label: Message, text: "One\nTwo" }
  - expect: { element: { label: Result }, text_is: "<p>One</p><p>Two</p>" }
  - { do: press, key: Enter }
  - { do: type, text: Three, clear: false, keys: true }
  - expect: { element: { label: Result }, text_is: "<p>One</p><p>Two</p><p>Three</p>" }
---
flow: quill-toolbar
steps:
  - { do: nav, url: /quill.html }
  - { do: type, role: textbox, name: Message, text: Read this }
  - { do: press, key: ControlOrMeta+A }
  - { do: click, role: button, name: bold }
  - expect: { element: { label: Result }, text_is: "<p><strong>Read this</strong></p>" }
  - { do: press, key: ControlOrMeta+I }
  - expect: { element: { label: Result }, text_is: "<p><strong><em>Read this</em></strong></p>" }
