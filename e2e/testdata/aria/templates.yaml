flow: the-tree
max_wait_ms: 0
x-page: |
  <style>.new::before { content: "New: " }</style>
  <header><h1>Tea <b>shop</b></h1><a href="/docs/">Help #1</a></header>
  <main>
    <p class="new">Line 1<br>Line <em>2</em></p><div>Loose</div><div>words</div>
    <ul aria-label="Jars" aria-owns="far"><li>Green<li hidden>Gone<li><button aria-pressed="mixed" disabled>Use</button></ul>
    <label>Name <input value="Ada" placeholder="Who?" aria-invalid="true"></label><textarea aria-label="Notes"></textarea>
    <input type="checkbox" aria-label="Wrap" checked><select aria-label="Size"><option>S<option selected>L</select>
    <details><summary>More</summary><p>Folded</p></details>
    <div style="visibility: hidden">Unseen <button style="visibility: visible" aria-expanded="false">Back</button></div>
    <i aria-hidden="true">Icon</i><iframe srcdoc="<h2>Inner</h2>"></iframe>
    <div><template shadowrootmode="closed"><h2><slot></slot></h2></template>Slotted</div>
    <div role="listitem" id="far">Owned</div><dl><dt>Term<dd><aside><a href="data:,x">Save</a></aside></dl>
  </main>
steps:
  - { do: nav, url: page, max_wait_ms: 30000 }
  - expect:
      aria: |
        - /children: deep-equal
        - banner:
          - heading "Tea shop" [level=1]
          - 'link "Help #1"':
            - /url: /docs/
        - main:
          - paragraph:
            - text: "New: Line 1 Line"
            - emphasis: "2"
          - text: Loose words
          - list "Jars":
            - listitem: Green
            - listitem:
              - button "Use" [disabled] [pressed=mixed]
            - listitem: Owned
          - text: Name
          - textbox "Name" [invalid]:
            - /placeholder: Who?
            - text: Ada
          - textbox "Notes": ""
          - checkbox "Wrap" [checked]
          - combobox "Size":
            - option "S" [selected=false]
            - option "L" [selected]
          - group: More
          - button "Back" [expanded=false]
          - iframe
          - heading "Slotted" [level=2]
          - term: Term
          - definition:
            - complementary:
              - link "Save":
                - /url: data:,…
  - expect:
      - aria: "- listitem: /^Gr/\n- listitem: Owned"
      - { element: ul, aria: "- /children: equal\n- listitem\n- listitem\n- listitem" }
      - { element: { selector: body, frame: iframe }, aria: '- heading /inn|Inn/' }
      - not:
          - aria: "- listitem: Gone"
          - aria: '- heading "Tea"'
          - aria: '- heading "tea shop"'
          - aria: '- heading ""'
          - aria: '- heading "Inner"'
          - aria: '- checkbox [checked=false]'
          - aria: '- textbox "Name": ""'
          - aria: "- main\n- banner"
          - aria: "- main:\n  - listitem"
          - aria: "- /children: equal\n- listitem\n- listitem\n- listitem"
          - aria: "- list:\n  - /children: deep-equal\n  - listitem\n  - listitem\n  - listitem"
          - { element: header, aria: "- list" }
  - { expect: { not: { element: "li[hidden]", aria: "- button" } }, x-fails: is not in the accessibility tree }
  - { expect: { not: { aria: "- slider /(?P<n>a)/" } }, x-fails: Invalid regular expression|invalid regexp }
---
flow: a-failure-is-a-diff
max_wait_ms: 0
x-page: |
  <main><h1>Orders</h1><p>Two open</p><ul><li>Tea<li>Mint<li>Milk</ul><a href="/new">Add</a>
  <table><tr><td>Key <input name="password" value="hunter2"></td></tr></table></main>
steps:
  - { do: nav, url: page, max_wait_ms: 30000 }
  - expect:
      aria: |
        - heading "Orders" [level=2]
        - list:
          - listitem: Tea
          - listitem: Honey
          - listitem: Milk
        - link "Add":
          - /url: /add
    x-fails: |-
      last seen: another tree[^\n]*
          main
        -   heading "Orders" \[level=2\]
        \+   heading "Orders" \[level=1\]
            list
      .*  -       text: "Honey"
        \+       text: "Mint"
      .*  -     /url: "/add"
        \+     /url: "/new"
  - { expect: { aria: "- list:\n  - /children: equal\n  - listitem: Tea\n  - listitem: Milk" }, x-fails: '\+ +listitem\n  \+ +text: "Mint"' }
  - expect: { element: table, aria: "- textbox: hunter2" }
  - { expect: { element: table, aria: "- cell \"Key\":\n  - textbox: wrong" }, x-fails: '\+ +cell "\*\*\*".*\+ +text: "\*\*\*"' }
---
flow: vars-stay-text-and-the-tree-is-waited-for
vars: { title: 'a": [b] #c', level: 2, none: "", any: ".*", whole: "- button" }
x-page: |
  <h2>a": [b] #c</h2><button onclick="setTimeout(() => this.ariaPressed = 'true', 50)">Go</button>
steps:
  - { do: nav, url: page }
  - expect: [{ aria: '- heading "${vars.title}" [level=${vars.level}]' }, { aria: '- heading /^${vars.title}$/' }, { aria: "${vars.whole}" }]
  - { do: click, role: button, expect: { aria: '- button "Go" [pressed] [active]' } }
  - { expect: { aria: '- heading /${vars.any}/' }, max_wait_ms: 0, x-fails: another tree }
  - { expect: { aria: '- heading "${vars.none}"' }, max_wait_ms: 0, x-fails: another tree }
  - { expect: { aria: '- heading /${vars.none}/' }, x-fails: would match anything }
  - { expect: { aria: "${vars.none}" }, x-fails: names nothing }
---
flow: a-large-page-gets-a-short-diff
max_wait_ms: 0
x-page: |
  <script>for (let n = 0; n < 300; n++) document.write(`<p><input aria-label="Quantity ${n}"><button>Remove item ${n}</button>`)</script>
steps:
  - { do: nav, url: page, max_wait_ms: 30000 }
  - { expect: { aria: "- paragraph:\n  - textbox \"Quantity 250\"\n  - button \"Remove all\"" }, x-fails: '\+ +button "Remove item 250"\n  page' }
