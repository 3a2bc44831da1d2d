flow: imask-replace
steps:
  - { do: nav, url: /imask.html }
  - { do: type, label: Phone, text: "4155550123" }
  - expect: { element: { label: Phone }, value: +1 (415) 555-0123 }
  - expect: { element: { label: Result }, text_is: phone 14155550123 }
---
flow: imask-key-by-key
steps:
  - { do: nav, url: /imask.html }
  - { do: type, label: Card number, text: 4242x4242424242 41, keys: true }
  - expect: { element: { label: Card number }, value: 4242 4242 4242 4241 }
  - { do: press, key: Backspace }
  - expect: { element: { label: Card number }, value: 4242 4242 4242 424_ }
  - expect: { element: { label: Result }, text_is: card 424242424242424 }
---
flow: imask-number
steps:
  - { do: nav, url: /imask.html }
  - { do: type, label: Amount, text: "1234567.5" }
  - { do: blur, label: Amount }
  - expect: { element: { label: Amount }, value: "1,234,567.50" }
  - expect: { element: { label: Result }, text_is: amount 1234567.5 }
