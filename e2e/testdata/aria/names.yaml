flow: aria-names
desc: Accessible names come from content, attributes, references and labels
steps:
  - { do: nav, url: /aria/names.html }
  # Content
  - expect: { element: { selector: "#joined", role: button, name: Checkout, exact: true }, count: 1 }
  - expect: { element: { selector: "#blocks", role: button, name: Monthly plan, exact: true }, count: 1 }
  - expect: { element: { selector: "#break", role: button, name: Two lines, exact: true }, count: 1 }
  - expect: { element: { selector: "#partly-hidden", role: button, name: Pay now, exact: true }, count: 1 }
  - expect: { element: { selector: "#picture", role: button, name: Basket, exact: true }, count: 1 }
  - expect: { element: { selector: "#icon", role: button, name: Close panel, exact: true }, count: 1 }
  - expect: { element: { selector: "#slotted", role: button, name: Add socks to cart, exact: true }, count: 1 }
  - expect: { element: { selector: "#fruit", role: treeitem, name: Fruit, exact: true }, count: 1 }
  - expect: { element: { selector: "#tea", role: row, name: Tea 4, exact: true }, count: 1 }
  # Attributes
  - expect: { element: { selector: "#tooltip", role: button, name: Settings, exact: true }, count: 1 }
  - expect: { element: { selector: "#overridden", role: button, name: Dismiss, exact: true }, count: 1 }
  - expect: { element: { selector: "#blank-label", role: button, name: Kept content, exact: true }, count: 1 }
  - expect: { element: { selector: "#submit", role: button, name: Submit, exact: true }, count: 1 }
  - expect: { element: { selector: "#hinted", role: textbox, name: Search orders, exact: true }, count: 1 }
  - expect: { element: { role: button, name: Tip }, count: 0 }
  # Styles
  - expect: { element: { selector: "#generated", role: button, name: New invoice, exact: true }, count: 1 }
  - expect: { element: { selector: "#alternative", role: button, name: Favourite song, exact: true }, count: 1 }
  - expect: { element: { selector: "#counted", role: button, name: "Inbox (3)", exact: true }, count: 1 }
  - expect: { element: { selector: "#shouted", role: button, name: Send it, exact: true }, count: 1 }
  - expect: { element: { selector: "#shouted", role: button, name: SEND IT, exact: true }, count: 1 }
  - expect: { element: { selector: "#headline", role: heading, name: Read More, exact: true }, count: 1 }
  # References
  - expect: { element: { selector: "#self", role: button, name: "Remove report.pdf", exact: true }, count: 1 }
  - expect: { element: { selector: "#by-hidden", role: button, name: Secret door, exact: true }, count: 1 }
  - expect: { element: { selector: "#dangling", role: button, name: Own words, exact: true }, count: 1 }
  - expect: { element: { selector: "#ping", role: button, name: Pong, exact: true }, count: 1 }
  # Labels
  - expect: { element: { selector: "#email", role: textbox, name: "Email*", exact: true }, count: 1 }
  - expect: { element: { selector: "#country", role: combobox, name: Country, exact: true }, count: 1 }
  - expect: { element: { selector: "#twice", role: textbox, name: "Phone (mobile)", exact: true }, count: 1 }
  - expect: { element: { selector: "#shipping", role: group, name: Shipping, exact: true }, count: 1 }
  - expect: { element: { selector: "#prices", role: table, name: Prices, exact: true }, count: 1 }
  - expect: { element: { selector: "#remind", role: checkbox, name: Remind me in 3 days, exact: true }, count: 1 }
  - { do: type, role: spinbutton, name: Days, text: "12" }
  - expect: { element: { selector: "#remind", role: checkbox, name: Remind me in 12 days, exact: true }, count: 1 }
