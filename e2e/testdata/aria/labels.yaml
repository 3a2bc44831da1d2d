flow: aria-labels
desc: The label key takes each label by itself, and follows changes to the page
steps:
  - { do: nav, url: /aria/names.html }
  - expect: { element: { selector: "#email", label: Email, exact: true }, count: 1 }
  - expect: { element: { selector: "#country", label: Country, exact: true }, count: 1 }
  - expect: { element: { label: Peru }, count: 0 }
  - expect: { element: { selector: "#twice", label: Phone, exact: true }, count: 1 }
  - expect: { element: { selector: "#twice", label: "(mobile)", exact: true }, count: 1 }
  - expect: { element: { selector: "#days", label: Days, exact: true }, count: 1 }
  - expect: { element: { selector: "#by-hidden", label: Secret door, exact: true }, count: 1 }
  - expect: { element: { label: Search orders }, count: 0 }
  - { do: eval, code: "document.querySelector('[for=email]').htmlFor = 'hinted'" }
  - expect: { element: { selector: "#hinted", label: Email, exact: true }, count: 1 }
  - expect: { element: { selector: "#email", label: Email }, count: 0 }
