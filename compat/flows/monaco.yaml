flow: monaco-replace-and-append
data:
  - { input: context }
  - { input: textarea }
steps:
  - { do: nav, url: "/monaco.html?lines=500&input=${vars.input}" }
  - { do: type, role: textbox, name: Code, text: "if (a) {\n  b();\n}" }
  - expect: { element: { label: Result }, text_is: '"if (a) {\n b();\n}"' }
  - { do: press, key: ControlOrMeta+Home }
  - { do: type, role: textbox, name: Code, text: " // 世界", clear: false }
  - expect: { element: { label: Result }, text_is: '"if (a) {\n b();\n} // 世界"' }
  - { do: type, role: textbox, name: Code, text: "" }
  - expect: { element: { label: Result }, text_is: '""' }
---
flow: monaco-keys
data:
  - { input: context }
  - { input: textarea }
steps:
  - { do: nav, url: "/monaco.html?input=${vars.input}" }
  - { do: type, role: code, text: "x = 1", keys: true }
  - expect: { element: { label: Result }, text_is: '"x = 1"' }
  - { do: press, key: Backspace }
  - { do: type, text: "2", clear: false }
  - expect: { element: { label: Result }, text_is: '"x = 2"' }
