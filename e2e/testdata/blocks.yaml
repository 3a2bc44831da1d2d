flow: a-pass-stays-with-its-element
x-page: |
  <ul><li>Tea <button>Remove</button><li hidden>Ghost <button>Remove</button><li>Milk <button>Remove</button><li>Tea <button>Remove</button></ul>
  <script>onclick = ({ target }) => { note(target.parentNode.firstChild.data.trim()); target.parentNode.remove(); }</script>
steps:
  - { do: nav, url: page }
  - for_each: { element: li }
    steps:
      - { do: click, role: button, name: Remove }
      - { do: compute, expr: "(vars.seen ?? '') + string(vars.index) + vars.item", save_as: seen }
  - expect: { element: li, count: 1, that: "vars.seen == '0Tea Remove1Milk Remove2Tea Remove'" }
---
flow: a-pass-finds-its-element-again-when-the-list-is-drawn-anew-or-loaded-again
x-page: |
  <ul></ul>
  <script>
    let names = ['Tea', 'Milk', 'Rice'];
    const draw = () => document.querySelector('ul').innerHTML = names.map((name) => `<li>${name}</li>`).join('');
    onclick = ({ target }) => { sessionStorage.order = (sessionStorage.order ?? '') + target.textContent; names.reverse(); draw(); };
    draw();
  </script>
steps:
  - { do: nav, url: page }
  - for_each: { element: li }
    steps:
      - { do: click, selector: ":scope" }
      - expect: { element: ":scope", text_is: "${vars.item}" }
      - { do: reload, if: { that: vars.index == 1 } }
  - expect: { js: "sessionStorage.order === 'TeaMilkRice'" }
---
flow: a-pass-follows-its-row-when-a-list-reuses-its-elements
x-page: |
  <ul><li>Tea<li>Milk<li>Rice</ul>
  <script>
    const items = [...document.querySelectorAll('li')];
    onclick = ({ target }) => {
      note(target.textContent.trim());
      items.map((item) => item.textContent).forEach((text, i) => items[(i + 1) % 3].textContent = text);
    };
  </script>
steps:
  - { do: nav, url: page }
  - { for_each: { element: li }, steps: [{ do: click, selector: ":scope" }], expect: { element: "#notes", text_matches: "^Tea.?Milk.?Rice$" } }
---
flow: a-loop-fails-on-the-one-wrong-element
auto_wait_ms: 100
max_wait_ms: 100
x-page: <table><tr><td>1<td class=state>Paid<tr><td>2<td class=state>Due<tr><td>3</table><p class=state>Paid</p><ol hidden><li>A</ol>
steps:
  - { do: nav, url: page, max_wait_ms: 5000 }
  - for_each: { element: tr }
    steps:
      - { expect: { element: .state, text_is: Paid }, on_fail: continue }
    x-fails: 'pass 2 \(item="2 Due"\) failed at step s02.01.*2 of the 3 passes'
  - for_each: { element: li }
    steps: [{ expect: { url_contains: page } }]
    x-fails: nothing matches
  - for_each: { element: li }
    allow_empty: true
    steps: [{ expect: { url_contains: nowhere } }]
    x-skipped: true
  - while: { element: tr }
    max: 3
    steps: [{ do: hover, text: Due }]
    x-fails: while is still true after 3 passes
---
flow: a-block-narrows-every-locator-inside
x-page: |
  <form aria-label=Billing><label>City <input></label><iframe srcdoc="<button onclick='textContent=`Paid`'>Pay</button>"></iframe></form>
  <form aria-label=Shipping><label>City <input></label><iframe srcdoc="<button>Pay</button>"></iframe></form>
  <button onclick="note('saved')">Save</button>
steps:
  - { do: nav, url: page }
  - within: { role: form, name: Billing }
    steps:
      - { do: type, label: City, text: Oslo, expect: { element: input, count: 1 } }
      - frame: iframe
        steps:
          - { do: click, role: button }
          - { do: eval, code: document.body.innerText, save_as: shown }
          - expect: { element: button, text_is: Paid, that: "vars.shown == 'Paid'" }
      - { do: click, role: button, name: Save, within: ":root", expect: { text: saved } }
  - within: { role: form, name: Shipping }
    auto_wait_ms: 0
    steps:
      - expect: { element: input, value: "" }
      - { do: click, role: button, name: Save }
    x-fails: failed at step s03.02.*nothing matches
---
flow: a-check-that-misses-the-blocks-part-is-doubted
fail_on: [doubt]
max_wait_ms: 100
x-page: <p>Paid</p><ul><li>Due</ul><iframe srcdoc="Error"></iframe>
steps:
  - { do: nav, url: page, max_wait_ms: 5000 }
  - { for_each: { element: li }, steps: [{ expect: { text: Paid } }], x-fails: wrong_subject }
  - { frame: iframe, steps: [{ expect: { no_text: Error } }], x-fails: wrong_subject }
  - { within: "#gone", steps: [{ expect: { element: li, count: 0 } }], x-fails: missing_scope }
---
flow: a-pass-does-not-guess-among-rows-of-the-same-text
auto_wait_ms: 100
max_wait_ms: 100
x-page: |
  <ul></ul>
  <script>
    let ids = [0, 1, 2, 3];
    const draw = () => document.querySelector('ul').innerHTML = ids.map((id) => `<li id=${id}><b>Keep</b> <i>Drop</i></li>`).join('');
    onclick = ({ target }) => { note(target.parentNode.id); if (target.matches('i')) ids = ids.filter((id) => id != target.parentNode.id); draw(); };
    draw();
  </script>
steps:
  - { do: nav, url: page, max_wait_ms: 5000 }
  - { for_each: { element: li }, auto_wait_ms: 5000, steps: [{ do: click, text: Keep }], expect: { element: "#notes", text_matches: "^0.?1.?2.?3$" } }
  - { for_each: { element: li }, steps: [{ do: click, text: Drop }], x-fails: pass 2 .*ambiguous }
  - { for_each: { element: li }, steps: [{ do: click, text: Drop }, { expect: { element: b, count: 0 } }], x-fails: pass 1 .*ambiguous }
  - { for_each: { element: li }, steps: [{ do: click, text: Drop }, { do: log, text: a, if: { element: b } }], x-fails: pass 1 .*ambiguous }
---
flow: a-blocks-own-element-can-be-matched
locators:
  p: p
  me: ":scope"
  listed: { role: paragraph, within: main }
  r: { selector: .row, text: i }
x-page: <main><p class=price>NaN</p></main><div class=row>disk</div><section><iframe srcdoc="<div class=row>disk</div>"></iframe></section>
steps:
  - { do: nav, url: page }
  - for_each: { element: .price }
    steps:
      - expect:
          - { element: { text: NaN }, count: 1 }
          - { element: { text_matches: ^NaN$ }, count: 1 }
          - { element: ":scope.price", count: 1 }
          - { element: ":scope.other", count: 0 }
          - { element: ":scope > b, p", count: 0 }
          - { element: { selector: p, text: NaN }, count: 0 }
          - { element: { use: p, selector: ":scope" }, count: 1 }
          - { element: { use: me, selector: p }, count: 1 }
          - { element: { use: listed, selector: ":scope" }, count: 1 }
  - within: .price
    steps:
      - expect:
          - { element: { text: NaN }, count: 1 }
          - { element: { use: r, text: disk }, count: 0 }
          - { element: { use: r, text: disk, within: ":root" }, count: 1 }
  - { within: section, steps: [{ expect: { element: { use: r, text: disk, frame: iframe }, count: 1 } }] }
  - expect: { element: { text: NaN, within: .price }, count: 0 }
