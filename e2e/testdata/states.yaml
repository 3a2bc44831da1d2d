flow: what-is-appearing-is-not-hidden
max_wait_ms: 0
x-page: |
  <style>
    @keyframes appear { from { opacity: 0 } } @keyframes grow { from { scale: 0 } }
    #fading { animation: appear 600s steps(2) } #growing { animation: grow 600s steps(2) } #paused { animation: appear 1s paused }
  </style>
  <p id="fading">a</p><p id="growing">b</p><p id="paused">c</p>
  <svg width="99" height="99" stroke="teal"><g id="group"><path id="level" d="M9 9H90" stroke-width="4"/></g><path id="bare" d="M9 30H90" stroke="none"/></svg>
steps:
  - { do: nav, url: page, max_wait_ms: 30000 }
  - { expect: { element: "#fading", visible: false }, x-fails: is fading in }
  - { expect: { not: { element: "#fading" } }, x-fails: is fading in }
  - { expect: { element: "#growing", visible: false }, x-fails: is fading in }
  - { expect: [{ element: "#paused", visible: false }, { element: "#level" }, { element: "#group" }, { element: "#bare", visible: false }] }
---
flow: inert-and-disabled
auto_wait_ms: 0
x-page: |
  <div style="interactivity: inert"><select aria-label="Colour"><option>Red<option>Blue</select><input type="file" aria-label="Photo"></div>
  <script>document.querySelector('div').inert = !CSS.supports('interactivity: inert')</script>
  <section aria-disabled="true"><p>Gift wrapping</p><button><b>Wrap</b></button></section><a href="#" aria-disabled="true"><i>Next</i></a>
steps:
  - { do: nav, url: page }
  - { do: select, label: Colour, value: Blue, x-fails: inside the inert }
  - { do: upload, label: Photo, files: files/note.txt, x-fails: inside the inert }
  - expect: [{ element: p, enabled: true }, { element: button, enabled: false }, { element: b, enabled: false }, { element: i, enabled: false }]
---
flow: regexes-see-both-forms-and-null-is-absence
max_wait_ms: 0
x-page: |
  <pre>server:
    port: 80</pre><ul id="list" title="null"> <li>Tea  <b>cup</b></li> <li>Milk<br>jug</li> </ul>
steps:
  - { do: nav, url: page, max_wait_ms: 30000 }
  - expect: [{ element: pre, text_matches: '^server:\n  port: 80$' }, { element: pre, text_matches: '^server: port: 80$' }]
  - expect: { element: ul, text_matches: '^Tea cup\nMilk\njug$' }
  - { expect: { not: { element: pre, text_matches: ':\n  port' } }, x-fails: not text_matches }
  - expect: [{ element: ul, attr: { hidden: null, title: "null" } }, { not: { element: ul, attr: { id: null } } }]
  - { expect: { element: ul, attr: { title: null } }, x-fails: not to have the attribute title }
  - { do: log, text: a, if: { element: ul, value: x }, x-fails: has no value }
