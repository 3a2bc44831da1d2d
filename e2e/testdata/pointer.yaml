flow: obstacles-are-named-and-nothing-is-clicked
auto_wait_ms: 0
# The keyframes come first: Chromium never starts an animation whose element it has styled before it read them.
x-page: |
  <style>@keyframes slide { from { left: 0 } to { left: 600px } }</style>
  <body onclick="note('clicked')">
  <fieldset disabled><button>In fieldset</button></fieldset><div aria-disabled="true"><a href="#">Greyed link</a></div>
  <button disabled><span>Inner text</span></button><button style="pointer-events: none">Deaf</button>
  <div style="position: relative"><button>Under glass</button><div id="glass" style="position: absolute; inset: 0; opacity: 0"></div></div>
  <details><summary>More</summary><button>Folded</button></details><div inert><button>Frozen</button></div>
  <button style="position: fixed; left: -300px">Drawer</button>
  <div style="height: 0; overflow: hidden"><button>Collapsed</button></div>
  <button style="position: relative; animation: slide 1s infinite alternate linear">Runaway</button>
steps:
  - { do: nav, url: page }
  - { do: click, text: In fieldset, x-fails: disabled by <fieldset> }
  - { do: click, text: Greyed link, x-fails: disabled by <div> }
  - { do: click, text: Inner text, x-fails: is disabled }
  - { do: click, text: Deaf, x-fails: "pointer-events: none" }
  - { do: click, text: Under glass, x-fails: covered by <div id="glass"> }
  - { do: hover, text: Under glass, x-fails: covered by }
  - { do: click, text: Folded, x-fails: closed <details> }
  - { do: click, text: Frozen, x-fails: inert }
  - { do: click, text: Drawer, x-fails: outside the viewport }
  - { do: click, text: Collapsed, x-fails: clipped by <div> }
  - { do: click, text: Runaway, x-fails: keeps moving }
  - { expect: { no_text: clicked } }
  - { do: click, text: Under glass, force: true, expect: { text: clicked } }
---
flow: an-animation-that-awaits-its-first-frame-counts-as-moving
x-page: |
  <script async blocking="render" src="/_/reply?ms=600000"></script>
  <style>@keyframes slide { from { left: 0 } to { left: 600px } }</style>
  <button style="position: relative; animation: slide 1s infinite alternate linear">Runaway</button>
steps:
  - { do: nav, url: page, wait_until: dom }
  - { do: click, text: Runaway, auto_wait_ms: 0, x-fails: keeps moving }
---
flow: obstacles-are-waited-out
x-page: |
  <div id="veil" style="position: fixed; inset: 0" onclick="note('veil')"></div>
  <button id="a" onclick="note('a'); setTimeout(() => { b.disabled = false; }, 80)">First</button>
  <button id="b" disabled onclick="note('b'); c.style.translate = '400px'">Second</button>
  <button id="c" style="transition: translate 200ms" onclick="note(getComputedStyle(c).translate)">Third</button>
  <script>setTimeout(() => veil.remove(), 200)</script>
steps:
  - { do: nav, url: page }
  - { do: click, text: First }
  - { do: click, text: Second }
  - { do: click, text: Third, expect: { element: "#notes", text_is: a b 400px } }
---
flow: awkward-shapes
x-page: |
  <header style="position: sticky; top: 0; height: 420px; background: #eee; z-index: 1"></header>
  <p style="width: 130px">Some words then <a href="#" onclick="note('wrapped'); return false">a link that wraps</a> here</p>
  <div style="display: contents" role="button" onclick="note('contents')"><span>Boxless</span></div>
  <div style="height: 1500px"></div>
  <div style="height: 60px; width: 200px; overflow: auto"><button style="margin: 400px 0 0 900px" onclick="note('nested')">Deep</button></div>
  <button style="height: 2500px" onclick="note('tall')">Tall</button>
  <button style="rotate: 45deg; width: 200px" onclick="note('rotated')">Tilted</button>
  <svg width="120" height="120"><circle aria-label="Ring" cx="60" cy="60" r="50" fill="none" stroke="red" stroke-width="6" onclick="note('ring')"/></svg>
  <button style="opacity: 0" onclick="note('clear')">Clear</button>
  <div id="zoomed" style="zoom: 2"><button onclick="note('zoomed')">Large</button></div>
steps:
  - { do: nav, url: page }
  - { do: click, text: Deep }
  - { do: click, text: Tall }
  - { do: click, role: link }
  - { do: click, role: button, name: Boxless }
  - { do: click, text: Tilted }
  - { do: click, label: Ring }
  - { do: click, text: Clear }
  - { do: click, text: Large }
  - { expect: { element: "#notes", text_is: nested tall wrapped contents rotated ring clear zoomed } }
---
flow: a-link-in-a-label-is-avoided
x-page: |
  <label style="display: inline-block"><input type="checkbox" hidden> I <a href="#terms" onclick="note('terms')">accept the long terms</a> too</label>
steps:
  - { do: nav, url: page }
  - { do: check, label: accept }
  - { expect: { not: { url_contains: "#terms" } } }
---
flow: the-page-changes-as-the-pointer-arrives
x-page: |
  <div style="position: relative"><button id="a" onclick="note('pay')" onpointerenter="trap.hidden = false">Pay</button>
    <button id="trap" hidden style="position: absolute; inset: 0; width: 99px" onclick="note('trap')" onpointerdown="note('trap')">Upsell</button></div>
  <p onpointerover="if (!this.done) { this.done = true; this.innerHTML = this.innerHTML; }"><button onclick="note('redrawn')">Redrawn</button></p>
  <input aria-label="Code" onblur="hint.hidden = false"><p id="hint" hidden style="height: 80px">Too short</p><div><button onclick="note('sent')">Send</button></div>
steps:
  - { do: nav, url: page }
  - { do: click, text: Pay, auto_wait_ms: 200, x-fails: covered by .*Upsell }
  - { do: click, text: Redrawn }
  - { do: type, label: Code, text: x }
  - { do: click, text: Send, x-fails: moved away between the press and the release }
  - { expect: { element: "#notes", text_is: redrawn } }
---
flow: click-options
x-page: |
  <div id="pad" style="width: 200px; height: 100px; border: 5px solid">Pad</div>
  <script>
    for (const type of ['click', 'dblclick', 'contextmenu', 'auxclick']) {
      pad.addEventListener(type, (e) => { e.preventDefault(); note(`${type}${e.shiftKey ? '+shift' : ''}${e.isTrusted ? '' : '-fake'}`); window.at = [e.x - 8, e.y - 8].join(); });
    }
  </script>
steps:
  - { do: nav, url: page }
  - { do: click, text: Pad, count: 2 }
  - { do: click, text: Pad, modifiers: [Shift] }
  - { do: click, text: Pad, button: middle }
  - { do: click, text: Pad, position: { x: 20, y: 30 }, expect: { js: "at === '20,30'" } }
  - { do: tap, text: Pad }
  - { expect: { element: "#notes", text_is: click click dblclick click+shift auxclick click click } }
  - { do: click, text: Pad, button: right, expect: { text: contextmenu } }
  - { do: click, text: Pad, expect: { element: "#notes", text_matches: "contextmenu.* click$" } }
---
flow: hover-menus
x-page: |
  <style>nav ul { display: none; margin: 0 } nav:hover ul { display: block }</style>
  <nav>Products<ul><li><a href="#tea">Tea</a></ul></nav><button disabled onpointerenter="note('why')">Locked</button>
steps:
  - { do: nav, url: page }
  - { do: hover, text: Products }
  - { do: hover, text: Tea }
  - { do: hover, text: Tea }
  - { do: click, text: Tea, expect: { url_contains: "#tea" } }
  - { do: hover, text: Locked, expect: { text: why, no_text: Tea } }
---
flow: dismiss
dismiss: [{ role: button, name: No thanks }, { role: button, name: Accept, frame: "#consent" }]
x-page: |
  <button onclick="note('bought'); offer.showModal()">Buy</button><input aria-label="Name"><select aria-label="Size"><option>S<option>L</select>
  <iframe id="consent" src="{{other}}consent" style="position: fixed; inset: 0; width: 100%; height: 100%"></iframe>
  <dialog id="offer"><form method="dialog"><button>No thanks</button></form></dialog>
  <script>onmessage = () => consent.remove()</script>
x-files:
  consent: <button onclick="parent.postMessage('', '*')">Accept</button>
steps:
  - { do: nav, url: page }
  - { do: click, text: Buy }
  - { do: type, label: Name, text: Ada }
  - { do: click, text: Buy }
  - { do: select, label: Size, value: L, expect: { element: "#notes", text_is: bought bought, no_text: No thanks } }
---
flow: mouse-and-scroll
x-page: |
  <canvas width="200" height="100" onpointerdown="note(`down:${event.offsetX}`)" onpointerup="note(`up:${event.offsetX}`)"></canvas>
  <div id="list" style="height: 200px; overflow: auto"><div style="height: 6000px; position: relative"></div></div>
  <div style="height: 3000px"></div><footer>The end</footer>
  <script>
    (list.onscroll = () => {
      const first = Math.floor(list.scrollTop / 20);
      list.firstChild.innerHTML = Array.from({ length: 11 }, (_, i) => `<div style="position: absolute; top: ${(first + i) * 20}px">Row ${first + i}.</div>`).join('');
    })();
  </script>
steps:
  - { do: nav, url: page }
  - { do: mouse, op: down, selector: canvas, position: { x: 10, y: 10 } }
  - { do: mouse, op: move, selector: canvas, position: { x: 90, y: 10 } }
  - { do: mouse, op: up, expect: { element: "#notes", text_is: "down:10 up:90" } }
  - { do: mouse, op: wheel, selector: "#list", dy: 100, expect: { js: list.scrollTop === 100 } }
  - { do: scroll, selector: "#list", dy: 50, expect: { js: list.scrollTop === 150 && scrollY === 0 } }
  - { do: scroll, selector: "#list", until: { text: Row 47. }, expect: { element: { text: Row 47. }, in_viewport: true } }
  - { do: scroll, selector: "#list", until: { text: Row 999. }, auto_wait_ms: 100, x-fails: however far }
  - { expect: { element: footer, in_viewport: false } }
  - { do: scroll, text: The end, expect: { element: footer, in_viewport: true } }
  - { do: scroll, dy: -9000, expect: { js: scrollY === 0 } }
  - { do: highlight, text: The end }
---
flow: drag
x-page: |
  <style>div { width: 150px; height: 50px; border: 1px solid }</style>
  <div draggable="true" ondragstart="event.dataTransfer.setData('text/plain', 'parcel')">Parcel</div>
  <div id="knob" onpointerdown="this.setPointerCapture(event.pointerId)" onpointerup="note(document.elementFromPoint(event.x, event.y).id)">Knob</div>
  <section style="position: relative" ondragover="return false" ondrop="note(`${event.dataTransfer.getData('text/plain')}:${event.target.id}`); return false">
    <div id="shut">Shut</div><div id="lid" style="position: absolute; top: 0"></div>
    <p style="height: 2000px"></p><div id="van">Van</div>
  </section>
steps:
  - { do: nav, url: page }
  - { do: drag, text: Parcel, to: { text: Van }, x-firefox: { x-warns: real native drag } }
  - { do: drag, text: Knob, to: "#van" }
  - { do: drag, text: Parcel, to: { text: Shut }, auto_wait_ms: 300, x-fails: covered by <div id="lid"> }
  - { do: drag, text: Parcel, to: { text: Ship }, auto_wait_ms: 300, x-fails: nothing matches }
  - { expect: { element: "#notes", text_is: "parcel:van van" } }
---
flow: pages-that-scroll-by-themselves
x-page: |
  <style>html { scroll-behavior: smooth } button { display: block; height: 40px }</style>
  <a href="#far">Jump</a><div style="height: 2500px"></div><div id="far" onclick="note(event.target.textContent)"></div>
  <main id="feed"></main><p id="more">Loading</p>
  <script>
    far.innerHTML = Array.from({ length: 20 }, (_, i) => `<button>B${i}.</button>`).join('');
    new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && setTimeout(() => {
      feed.insertAdjacentHTML('beforeend', `<p style="height: 900px">Page ${feed.children.length + 1}</p>`);
    }, 40)).observe(more);
  </script>
steps:
  - { do: nav, url: page }
  - { do: click, text: Jump }
  - { do: click, text: B3., expect: { element: "#notes", text_is: B3. } }
  - { do: scroll, until: { text: Page 3 }, expect: { element: { text: Page 3 }, in_viewport: true } }
---
flow: a-drop-that-nothing-takes
x-page: <p draggable="true">Parcel</p><p style="height:99px">Wall</p>
steps:
  - { do: nav, url: page }
  - { do: drag, text: Parcel, to: { text: Wall }, x-warns: did not accept the drop }
---
flow: a-drag-that-is-followed-on-a-timer
x-page: |
  <p id="card">Card</p><p id="slot" style="margin-top: 400px; user-select: none">Slot</p>
  <script>
    let at, over;
    card.onpointerdown = () => setInterval(() => { over = at && document.elementFromPoint(at.x, at.y).id; }, 60);
    onpointermove = (event) => { at = event; };
    onpointerup = () => note(over);
  </script>
steps:
  - { do: nav, url: page }
  - { do: drag, text: Card, to: { text: Slot }, expect: { element: "#notes", text_is: slot } }
