flow: clock-dates
desc: Every way of asking for the time gives the time that was set, and Date is otherwise itself
steps:
  - { do: clock, set: "2031-05-06T07:08:09Z" }
  - { do: nav, url: /clock/page.html, expect: { element: "#loaded", text_is: "2031-05-06T07:08:09.000Z" } }
  - expect:
      - js: Date.now() === Date.UTC(2031, 4, 6, 7, 8, 9) && Date().includes('2031')
      - js: performance.timeOrigin + performance.now() === Date.now()
      - js: "new Intl.DateTimeFormat('en', { year: 'numeric' }).format() === '2031'"
      - js: "new Intl.DateTimeFormat('en', { year: 'numeric' }).formatToParts()[0].value === '2031'"
      - js: "!window.Temporal || Temporal.Now.plainDateISO('UTC').toString() === '2031-05-06'"
      - js: new Date(5).getTime() === 5 && new Date().constructor === Date
      - js: "((Day) => new Day() instanceof Day && new Day() instanceof Date && +new Day() === Date.now())(class extends Date {})"
  - { do: clock, advance_ms: 1000 }
  - { do: reload, expect: { element: "#loaded", text_is: "2031-05-06T07:08:10.000Z" } }
