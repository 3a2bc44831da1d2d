flow: violations-under-a-strict-policy
max_wait_ms: 0
fail_on: [page_error, console_error]
x-page: |
  <script>window.axe = 'theirs'</script>
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; require-trusted-types-for 'script'">
  <main><h1>Shop</h1><h3>Skipped a level</h3><p id="fine"><a href="/">Home</a></p><button id="icon"></button>
  <div id="widget"><template shadowrootmode="closed"><input id="inner"></template></div></main>
steps:
  - { do: clock, set: "2030-01-01T00:00:00Z" }
  - { do: nav, url: page, max_wait_ms: 30000 }
  - expect: { accessible: true }
    x-fails: 'button-name \(critical\): Buttons must.*\{ selector: "#icon" \} <button id="icon">\n +https://dequeuniversity.com/rules/axe/[\d.]+/button-name'
  - { expect: { element: "#widget", accessible: true }, x-fails: 'label \(critical\).*#inner' }
  - expect: { element: "#fine", accessible: true, js: "axe === 'theirs' && !widget.shadowRoot" }
  - expect: { accessible: { skip_rules: [button-name, label, document-title, html-has-lang] } }
  - expect: { accessible: { tags: cat.semantics } }
  - { expect: { accessible: { tags: cat.semantics, impact: moderate } }, x-fails: violations of heading-order }
  - { expect: { accessible: { tags: [wcag2a, wcag2AA] } }, x-fails: 'has no tag "wcag2AA".*wcag2aa' }
  - { expect: { not: { accessible: { skip_rules: colour-contrast } } }, x-fails: 'has no rule "colour-contrast".*color-contrast' }
  - { expect: { accessible: { tags: wcag242, skip_rules: document-title } }, x-fails: no rule of axe-core is left }
  - { expect: { accessible: { tags: cat.tables } }, x-warns: 'doubt\(empty_value\): none of the \d+ rules' }
---
flow: frames-count
x-page: |
  <html lang="en"><title>Outer</title><main><h1>Outer</h1>
  <iframe title="Middle" src="{{other}}middle"></iframe><iframe title="Hidden" src="inner" hidden></iframe>
  <iframe title="Sandboxed" sandbox srcdoc="<p>Terms</p>"></iframe></main>
x-files:
  middle: <iframe title="Inner" src="{{base}}inner"></iframe>
  inner: <button onclick="setTimeout(() => this.textContent = 'Named', 50)" style="width:40px;height:40px"></button>
  broken: <p>Text</p><iframe title="Down" src="/_/drop"></iframe>
steps:
  - { do: nav, url: page }
  - expect: { accessible: true }
    max_wait_ms: 0
    x-fails: 'violations of button-name\n.*\{ role: button, frame: \[\{ title: "Middle" \}, \{ title: "Inner" \}\] \}'
  - { do: click, role: button, frame: [{ title: Middle }, { title: Inner }], expect: { accessible: { impact: minor } } }
  - { do: nav, url: broken }
  - { expect: { not: { accessible: true } }, max_wait_ms: 0, x-fails: drop failed to load }
---
flow: nothing-to-check
max_wait_ms: 0
x-page: <html lang="en"><title>Shop</title><main id="app"></main>
x-files:
  slow: <html lang="en"><title>Shop</title><p>Soon</p><img alt="" src="/_/held?key=never-accessible">
  lost: <html lang="en"><title>Lost</title><p>No such page</p>
steps:
  - { expect: { accessible: true }, x-fails: no page yet }
  - { do: nav, url: page, max_wait_ms: 30000 }
  - { expect: { accessible: true }, x-fails: the page shows nothing }
  - { do: nav, url: "lost?status=404", max_wait_ms: 30000, x-warns: answered 404 }
  - { expect: { accessible: true }, x-warns: 'doubt\(server_error\).*answered 404' }
  - { do: nav, url: slow, wait_until: commit, max_wait_ms: 30000, expect: { text: Soon } }
  - { expect: { accessible: true }, x-fails: still loading }
