flow: preferences
auto_wait_ms: 0
x-page: |
  <button hidden onclick="note('hidden')">Archive</button><button onclick="note('shown')">Archive all</button>
  <button onclick="note('longer')">Print later</button><button onclick="note('whole')">print</button>
  <h2>Export</h2><a href="#" onclick="note('link')"><b>Export</b></a>
  <div inert><button>Renew</button></div><button onclick="note('live')">Renew plan</button>
  <p><button>Twin</button></p><section aria-label="Second"><button onclick="note('second')">Twin</button></section>
  <dialog><button onclick="note('modal')">Print now</button></dialog>
steps:
  - { do: nav, url: page }
  - { do: click, text: Archive }
  - { do: click, role: button, name: Print }
  - { do: click, text: Export }
  - { do: click, role: button, name: Renew }
  - { do: click, text: Twin, x-fails: "ambiguous: 2 .*nth: 0.*within: .*Second" }
  - { do: click, text: Twin, within: { role: region, name: Second } }
  - { do: click, text: Print, exact: true, x-fails: nothing matches }
  - { do: eval, code: "document.querySelector('dialog').showModal()" }
  - { do: click, role: button, name: Print }
  - { expect: { element: "#notes", text_is: shown whole link live second modal } }
---
flow: keys
max_wait_ms: 0
x-page: |
  <ul><li hidden>Fig <button>Eat</button><li id="pear">Pear <i>ripe</i> <button>Eat</button><li id="plum">Plum <button>Eat</button></ul>
  <img alt="Company logo" width="9" height="9" src="data:,"><abbr title="Value added tax">VAT</abbr>
  <input placeholder="Street and number"><span data-testid='a"b\c'>Odd</span><input type="submit" value="Send it">
  <span id="caption">Volume</span><div role="slider" aria-labelledby="caption">5</div>
  <h3>Plans</h3><button aria-pressed="true">Bold</button><button aria-hidden="true">Ghost</button>
steps:
  - { do: nav, url: page }
  - expect:
      - { element: { selector: li, nth: 0 }, attr: { id: pear } }
      - { element: { selector: li, nth: -1 }, attr: { id: plum } }
      - { element: { selector: li, nth: 2 }, count: 0 }
      - { element: { role: listitem, has: { text: ripe } }, attr: { id: pear } }
      - { element: { role: listitem, has_not: i }, attr: { id: plum } }
      - { element: { selector: li, text: plum }, attr: { id: plum } }
      - { element: { selector: li, x: 0, y: 900 }, attr: { id: plum } }
      - { element: { xpath: ".//button", within: "#plum" }, count: 1 }
      - { element: { selector: ":scope > button", within: "#plum" }, count: 1 }
      - { element: { selector: li, has: ":scope > i" }, count: 1 }
      - { element: { selector: li, has: { xpath: "./i" } }, count: 1 }
      - { element: { selector: "#plum", within: "#plum" }, count: 0 }
      - { element: { role: button, name: Eat }, count: 2 }
      - { element: { selector: li button }, count: 3 }
      - { element: { alt: logo } }
      - { element: { title: added }, text_is: VAT }
      - { element: { placeholder: street } }
      - { element: { testid: 'a"b\c' }, text_is: Odd }
      - { element: { testid: a }, count: 0 }
      - { element: { text: Send it }, attr: { type: submit } }
      - { element: { label: Volume }, text_is: "5" }
      - { element: { role: heading, state: { level: 3 } } }
      - { element: { role: heading, state: { level: 2 } }, count: 0 }
      - { element: { role: button, state: { pressed: true } }, text_is: Bold }
      - { element: { role: button, name_matches: "(?i)^b.LD$" } }
      - { element: { role: button, name: "B.ld" }, count: 0 }
  - { do: click, role: button, name: Ghost, auto_wait_ms: 0, x-fails: aria-hidden }
  - { expect: { no_selector: "li:nope" }, x-fails: not a valid CSS selector }
  - { expect: { element: { xpath: "count(//li)" }, count: 0 }, x-fails: not an XPath }
---
flow: shadow-roots
x-page: |
  <div class="card"><x-outer><b slot="title">Slotted title</b><i>Never slotted</i></x-outer></div><div id="late"></div>
  <script>
    const outer = document.querySelector('x-outer').attachShadow({ mode: 'closed' });
    outer.innerHTML = '<h2><slot name="title"></slot></h2><span></span>';
    outer.querySelector('span').attachShadow({ mode: 'closed' }).innerHTML =
      '<label for="c">Coupon</label><input id="c" oninput="note(this.value)"><button onclick="note(`applied`)">Apply</button>';
    function attachLate() { late.attachShadow({ mode: 'closed' }).innerHTML = '<p>Payment declined</p>'; }
  </script>
steps:
  - { do: nav, url: page }
  - { do: type, label: Coupon, text: TEN }
  - { do: click, selector: .card x-outer button }
  - expect:
      - { element: "#notes", text_is: TEN applied }
      - { element: { role: heading, name: Slotted title } }
      - { element: { xpath: //button }, count: 0 }
      - { element: { label: Coupon, within: .card }, value: TEN }
      - { no_text: Never slotted }
  - { do: eval, code: attachLate() }
  - { expect: { no_text: declined }, max_wait_ms: 0, x-fails: Payment declined }
---
flow: closed-roots-of-every-origin
x-page: |
  <div><template shadowrootmode="closed"><button onclick="note('parsed')">Declared</button></template></div><div id="box"></div>
steps:
  - { do: nav, url: page, wait_until: commit }
  - { expect: { no_text: Declared }, max_wait_ms: 200, x-fails: did not hold }
  - { do: click, text: Declared, expect: { text: parsed } }
  - do: eval
    code: box.setHTMLUnsafe('<p><template shadowrootmode="closed"><b>Injected</b></template></p>')
  - { expect: { no_selector: b }, max_wait_ms: 0, x-fails: Injected }
  - do: eval
    code: |
      const host = document.createElement('section');
      host.attachShadow({ mode: 'closed' }).innerHTML = '<i>Built apart</i>';
      box.append(host);
  - { expect: { element: i, visible: false }, max_wait_ms: 0, x-fails: Built apart }
---
flow: text-forms
max_wait_ms: 0
x-page: |
  <p id="a">Cafe&#x301;&nbsp;&#x2003;au&#x200b; lai&shy;t</p><p id="b" style="text-transform: uppercase">Straße</p>
  <p id="c">1+1 (two) [x]</p><table><tr><td>12<td>34</table><p id="d">Sub<b>total</b><br>next<span hidden> secret</span></p>
  <details><summary>More</summary>Folded words</details><p style="visibility: hidden">Veiled <b style="visibility: visible">peeking</b></p>
  <style>.x { color: red }</style><template>Templated</template><select><option>First<option>Second</select>
  <div style="height: 3000px"></div><p style="content-visibility: auto">Far <b>below</b></p>
steps:
  - { do: nav, url: page }
  - expect:
      - { element: "#a", text_is: "Café au lait" }
      - { text: Straße }
      - { text: STRASSE }
      - { element: { text: "1+1 (two) [x]", exact: true }, attr: { id: c } }
      - { element: "#d", text_is: Subtotal next }
      - { text: peeking }
      - { text: Far below }
      - { element: { text: below } }
      - { no_text: "1234" }
      - { no_text: secret }
      - { no_text: Folded }
      - { no_text: Veiled }
      - { no_text: color }
      - { no_text: Templated }
      - { no_text: subtotal }
---
flow: text-fallback
auto_wait_ms: 100
x-page: <button class="new" onclick="note('saved')">Save</button><button class="there">Other</button><p>Twice</p><p>Twice</p>
steps:
  - { do: nav, url: page }
  - { do: click, selector: .old, text: Save, x-warns: nothing matches the selector }
  - { do: click, selector: .there, text: Save, x-fails: nothing matches }
  - { do: click, selector: .old, text: Sav, x-fails: nothing matches }
  - { do: click, selector: .old, text: Twice, x-fails: nothing matches }
  - { do: click, target: { selector: .old, text: Save }, x-fails: nothing matches }
  - { expect: { element: "#notes", text_is: saved } }
---
flow: lenient
strict: false
x-page: <button onclick="note(1)">Go</button><button onclick="note(2)">Go</button>
steps:
  - { do: nav, url: page }
  - { do: click, text: Go, expect: { element: "#notes", text_is: "1" } }
---
flow: odd-documents
x-page: |
  <form><input name="matches" aria-label="Matches"><input name="children"><input name="parentNode"><input name="parentElement"><input name="id">
  <button type="button" onclick="note('sent')">Send</button></form>
x-files:
  chart.svg: <svg xmlns="http://www.w3.org/2000/svg"><text y="20" onclick="this.textContent = 'Picked'">Bar</text></svg>
steps:
  - { do: nav, url: page }
  - { do: type, label: Matches, text: "3" }
  - { do: click, role: button, name: Send, expect: { text: sent } }
  - { do: nav, url: chart.svg }
  - { do: click, text: Bar, expect: { text: Picked } }
