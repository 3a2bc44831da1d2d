flow: an-expression-waits-for-the-page
x-page: |
  <ul><li>30<li hidden>5<li>10<li>20</ul><input value=7><output></output>
  <button onclick="setTimeout(() => { const list = document.querySelector('ul'); list.append(list.firstChild); document.querySelector('output').append('sorted'); }, 100)">Sort</button>
steps:
  - { do: nav, url: page }
  - { expect: { element: li, that: texts == sort(texts) }, max_wait_ms: 100, x-fails: 'that is false after 100 ms.*texts is \["30","10","20"\].*sort\(texts\) is \["10","20","30"\]' }
  - { do: click, text: Sort, expect: { element: li, that: "count == 3 && texts == sort(texts) && boxes[0].y < boxes[1].y" } }
  - expect: [{ text: sorted }, { element: input, that: int(value) == 7 && box.width > 0 }, { not: { element: li, that: count > 3 } }]
  - { if: { element: li, that: count > 3 }, expect: { text: never }, x-skipped: true }
  - { if: { element: table, that: count == 0 }, expect: { text: sorted } }
---
flow: an-expression-never-passes-on-what-is-missing
fail_on: [doubt]
max_wait_ms: 100
x-page: <p>1<p>2</p><b hidden>3</b><input><iframe hidden srcdoc="<i>4</i>"></iframe>
steps:
  - { do: nav, url: page, max_wait_ms: 5000 }
  - { expect: { element: b, that: texts == sort(texts) }, x-fails: "texts has no value: nothing visible matches" }
  - { expect: { not: { element: b, that: count > 0 } }, x-fails: needs its element }
  - { if: { element: b, that: "text == '3'" }, do: log, text: x, x-fails: text has no value }
  - { expect: { element: p, that: "text != '9'" }, x-fails: ambiguous }
  - { expect: { element: input, that: "text == ''" }, x-fails: has no text }
  - { expect: { element: { selector: i, frame: iframe }, that: count == 1 }, max_wait_ms: 1000, x-fails: count is 0|not loaded }
  - { expect: { element: { selector: p, within: "#gone" }, that: count == 0 }, x-fails: missing_scope }
  - { expect: { element: p, that: count }, x-fails: "must be true or false, but it is a number" }
  - { expect: { element: p, that: "all(filter(texts, int(#) > 5), # == '9')" }, x-fails: empty_value }
---
flow: an-expression-must-stay-true-while-the-page-changes
x-page: |
  <p>1</p>
  <script>
    const show = (...values) => { document.querySelector('p').textContent = values[0]; if (values.length > 1) setTimeout(show, 50, ...values.slice(1)); };
  </script>
  <button onclick="show(2, 3, 4)">Rise</button><button onclick="show(5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, -1)">Fall</button>
steps:
  - { do: nav, url: page }
  - { do: click, text: Rise, expect: { element: p, that: int(text) > 0 }, hold_ms: 300 }
  - { do: click, text: Fall, expect: { element: p, that: int(text) > 0 }, hold_ms: 20000, max_wait_ms: 1000, x-fails: 'that is false.*int\(text\) is -1' }
---
flow: a-password-is-not-shown-as-an-operand
x-page: <input type=password value=swordfish>
steps:
  - { do: nav, url: page }
  - { expect: { element: input, that: "upper(value) == 'X'" }, max_wait_ms: 0, x-fails: 'upper\(value\) is \*\*\*' }
