flow: a-native-select
x-page: |
  <select id="size" aria-label="Size" onchange="note(this.value)"><option value="1">S<optgroup><option value="0">M<option disabled>L</optgroup></select>
  <select aria-label="Extras" multiple><option>Milk<option>Lemon<option>Honey</select>
  <button onclick="setTimeout(() => size.add(new Option('XL')), 50)">More</button>
steps:
  - { do: nav, url: page }
  - { do: select, label: Size, index: 1, save_as: got, expect: [{ that: "vars.got == ['0']" }, { element: "#notes", text_is: "0" }] }
  - { do: select, label: Size, index: 2, auto_wait_ms: 0, x-fails: '"L" is disabled' }
  - { do: select, label: Size, index: 3, auto_wait_ms: 0, x-fails: '(?s)no option at index 3: it has 3.*"S", "M", "L"' }
  - { do: select, label: Size, index: [0, 1], x-fails: takes one value }
  - { do: click, text: More }
  - { do: select, label: Size, index: 3, expect: { element: "#size", value: XL } }
  - { do: select, label: Extras, index: [0, 2], save_as: got, expect: { that: "vars.got == ['Milk', 'Honey']" } }
---
flow: an-aria-combobox
x-page: |
  <button id="combo" role="combobox" aria-label="Cups" aria-controls="list" aria-expanded="false" onclick="ariaExpanded = true; list.hidden = false">None</button>
  <div id="list" role="listbox" hidden style="height: 50px; overflow: auto" onclick="note(event.target.id); combo.ariaExpanded = false; hidden = true">
    <div role="option" id="a" data-value="0">1</div><div role="option" id="b" data-value="1">2</div>
    <div role="option" id="c">Many</div><div role="option" id="d">Many</div><div role="option" id="e">Pot</div>
  </div>
  <div role="listbox" aria-label="Extras" aria-multiselectable="true" onclick="note(event.target.textContent); event.target.remove()">
    <div role="option">Milk</div><div role="option">Lemon</div><div role="option">Honey</div>
  </div>
steps:
  - { do: nav, url: page }
  - { do: select, label: Cups, index: 3 }
  - { do: select, label: Cups, index: 0, save_as: got, expect: { that: "vars.got == ['0']" } }
  - { do: select, label: Extras, index: [0, 1], expect: { element: "#notes", text_is: d a Milk Lemon } }
  - { do: select, label: Cups, index: 5, auto_wait_ms: 0, x-fails: '(?s)no option at index 5: it has 5.*"1", "2", "Many", "Many", "Pot"' }
---
flow: a-virtual-list-is-counted-from-its-start
x-page: |
  <button id="combo" role="combobox" aria-label="Size" aria-controls="list" aria-expanded="false" onclick="ariaExpanded = true; popup.hidden = false">None</button>
  <div id="popup" hidden><div id="list" role="listbox" onclick="combo.textContent = event.target.textContent; combo.ariaExpanded = false; popup.hidden = true"></div></div>
  <script src="/files/virtual-list.js"></script>
  <script>virtualList(list, 12, (n) => Object.assign(document.createElement('div'), { role: 'option', textContent: `Size ${n}` }))</script>
steps:
  - { do: nav, url: page }
  - { do: select, label: Size, index: 9, expect: { element: "#combo", text_is: Size 9 } }
  - { do: select, label: Size, index: 1, expect: { element: "#combo", text_is: Size 1 } }
  - { do: select, label: Size, index: 12, auto_wait_ms: 0, x-fails: "no option at index 12: it has 12" }
