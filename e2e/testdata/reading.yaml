flow: raw-text
x-page: |
  <pre>a
    b</pre><div style="text-transform: uppercase"><p>one   two</p><p>three<br>four<i hidden>five</i></p></div><b hidden>Gone</b>
steps:
  - { do: nav, url: page }
  - { do: read, selector: pre, raw: true, save_as: got, expect: { that: 'vars.got == "a\n  b"' } }
  - { do: read, selector: p, raw: true, all: true, save_as: got, expect: { that: 'vars.got == ["ONE TWO", "THREE\nFOUR"]' } }
  - { do: read, selector: b, raw: true, auto_wait_ms: 0, x-fails: is hidden }
---
flow: properties
x-page: |
  <input type="checkbox" checked><input type="checkbox" required><input type="number" value="7" data-unit="kg"><tea-pot></tea-pot><div id="host"></div>
  <button onclick="setTimeout(() => customElements.define('tea-pot', class extends HTMLElement { get cups() { return [1, { hot: true }] } get lid() { throw new Error('stuck') } }), 50)">Define</button>
  <iframe src="{{other}}inner"></iframe>
  <script>
    document.querySelector('input').own = 1;
    Object.assign(host.attachShadow({ mode: 'closed' }).appendChild(document.createElement('em')), { textContent: 'Deep', depth: 2 });
  </script>
x-files:
  inner: <p>Inside</p><script>document.querySelector('p').side = 'in'</script>
steps:
  - { do: nav, url: page }
  - { do: read, role: spinbutton, prop: valueAsNumber, save_as: got, expect: { that: vars.got == 7 } }
  - { do: read, role: spinbutton, prop: dataset, save_as: got, expect: { that: "vars.got.unit == 'kg'" } }
  - { do: read, role: spinbutton, prop: form, save_as: got, expect: { js: vars.got === null } }
  - { do: read, selector: "[required]", prop: validity, save_as: got, expect: { that: vars.got.valueMissing } }
  - { do: read, role: checkbox, prop: checked, all: true, save_as: got, expect: { that: "vars.got == [true, false]" } }
  - { do: read, text: Deep, prop: depth, save_as: got, expect: { that: vars.got == 2 } }
  - { do: read, frame: iframe, text: Inside, prop: side, save_as: got, expect: { that: "vars.got == 'in'" } }
  - { do: read, selector: tea-pot, prop: cups, auto_wait_ms: 0, x-fails: tea-pot.* has no property "cups" }
  - { do: click, text: Define }
  - { do: read, selector: tea-pot, prop: cups, save_as: got, expect: { that: "vars.got[1].hot" } }
  - { do: read, selector: tea-pot, prop: lid, x-fails: "threw Error: stuck" }
  - { do: read, selector: tea-pot, prop: click, x-fails: is a method }
  - { do: read, role: checkbox, prop: own, all: true, auto_wait_ms: 0, x-fails: has no property "own" }
  - { do: read, role: checkbox, prop: checked, auto_wait_ms: 0, x-fails: "2 " }
---
flow: eval-has-its-element
x-files:
  strict: <ul><li>Tea</li><li hidden>Jam</li></ul><iframe src="{{other}}inner"></iframe>
  inner: <p>Inside</p><script>var el = 'own'</script>
steps:
  - { do: nav, url: "strict?header=Content-Security-Policy:script-src 'none'" }
  - { do: eval, text: Jam, code: "const { hidden } = el; [hidden, el.textContent]", save_as: got, expect: { that: "vars.got == [true, 'Jam']" } }
  - { do: eval, frame: iframe, selector: p, code: "await 0; return el.textContent", save_as: got, expect: { that: "vars.got == 'Inside'" } }
  - { do: eval, frame: iframe, code: el, save_as: got, expect: { that: "vars.got == 'own'" } }
  - within: ul
    steps:
      - { do: eval, code: typeof el, save_as: got, expect: { that: "vars.got == 'undefined'" } }
  - { do: eval, text: Bread, code: window.ran = true, auto_wait_ms: 0, x-fails: ":17: nothing matches" }
  - { do: eval, text: Tea, code: el.a.b, x-fails: ":28: the code threw TypeError" }
  - expect: { js: "!window.ran" }
---
flow: code-runs-before-the-first-page
x-page: <p>Here</p>
steps:
  - expect: [{ js: "origin === 'null' && history.length === 1" }, { url_is: "about:blank" }]
  - { do: eval, code: window.sum = 1 + 1, save_as: got, expect: { js: sum === 2 && vars.got === 2 } }
  - { expect: { js: sum === 3 }, max_wait_ms: 0, x-fails: js did not hold }
  - { expect: { js: "true", no_text: Error }, x-fails: no page yet }
  - { do: eval, selector: body, code: el.tagName, x-fails: no page yet }
  - { do: clock, set: "2030-01-31T09:00:00Z", expect: { js: new Date().getFullYear() === 2030 } }
  - { do: nav, url: page, expect: { text: Here } }
