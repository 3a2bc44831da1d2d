flow: aria-states
desc: ARIA states, and what disables a control
steps:
  - { do: nav, url: /aria/states.html }
  - expect: { element: { selector: "#third", role: heading, state: { level: 3 } }, count: 1 }
  - expect: { element: { selector: "#relevelled", role: heading, state: { level: 5 } }, count: 1 }
  - expect: { element: { selector: "#unlevelled", role: heading, state: { level: 2 } }, count: 1 }
  - expect: { element: { selector: "#native", role: checkbox, state: { checked: true } }, count: 1 }
  - expect: { element: { selector: "#switch", role: switch, state: { checked: false } }, count: 1 }
  - expect: { element: { selector: "#partial", role: checkbox, state: { checked: true } }, count: 0 }
  - expect: { element: { selector: "#partial", role: checkbox, state: { checked: false } }, count: 0 }
  - expect: { element: { selector: "#bold", role: button, state: { pressed: true } }, count: 1 }
  - expect: { element: { selector: "#menu", role: button, state: { expanded: false } }, count: 1 }
  - expect: { element: { selector: "#bold", role: button, state: { expanded: false } }, count: 0 }
  - expect: { element: { selector: "#tab", role: tab, state: { selected: true } }, count: 1 }
  - expect: { element: { selector: "#second", role: option, state: { selected: true } }, count: 1 }
  - expect: { element: { selector: "#summary", role: button, state: { expanded: false } }, count: 1 }
  - { do: click, role: button, name: Details }
  - expect: { element: { selector: "#summary", role: button, state: { expanded: true } }, count: 1 }
  - expect: { element: "#in-legend", enabled: true }
  - expect: { element: "#in-second-legend", enabled: false }
  - expect: { element: "#in-fieldset", enabled: false }
  - expect: { element: "#link-in-fieldset", enabled: true }
  - expect: { element: "#under-aria-disabled", enabled: false }
  - expect: { element: "#bold", enabled: true }
