flow: aria-large-page
desc: Names are found among thousands of controls, also those that only a style sheet gives
steps:
  - { do: nav, url: /aria/large.html }
  - expect: { element: { role: button, name: Remove item 2000 }, count: 0 }
  - expect: { element: { role: button, name: Remove item 199 }, count: 11 }
  - expect: { element: { selector: "#b1500", role: button, name: Urgent Remove item 1500, exact: true }, count: 1 }
  - expect: { element: { selector: "#b1600", role: button, name: Remove item 1600 sold out, exact: true }, count: 1 }
  - expect: { element: { selector: "#b1700", role: button, name: Remove item 1700 nested, exact: true }, count: 1 }
  - expect: { element: { selector: "#q1800", role: textbox, name: Quantity 1800, exact: true }, count: 1 }
  - expect: { element: { selector: "#q1900", label: Quantity 1900, exact: true }, count: 1 }
  - { do: eval, code: "document.styleSheets[0].cssRules[0].style.content = '\"Overdue \"'" }
  - expect: { element: { selector: "#b1500", role: button, name: Overdue Remove item 1500, exact: true }, count: 1 }
