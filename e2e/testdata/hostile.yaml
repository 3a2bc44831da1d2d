flow: a-page-that-replaces-built-ins
x-page: |
  <input aria-label="Name"><button onclick="note('sent')">Send</button>
  <script>
    Element.prototype.getBoundingClientRect = Document.prototype.querySelectorAll = JSON.stringify = Array.from = () => { throw new Error('replaced'); };
    window.setTimeout = window.requestAnimationFrame = () => 0;
    Array.prototype.toJSON = () => 'legacy';
    for (const type of ['pointerdown', 'keydown', 'beforeinput', 'input']) addEventListener(type, (event) => event.stopImmediatePropagation(), true);
  </script>
steps:
  - { do: nav, url: page }
  - { do: type, label: Name, text: Ada }
  - { do: click, text: Send, expect: { text: sent } }
  - { do: eval, code: "[1, 2]", save_as: list, expect: { equals: ["${vars.list.1}", "2"] } }
---
flow: a-list-that-is-redrawn-all-the-time
x-page: |
  <ul id="rows" onclick="note(event.target.id)"></ul>
  <script>
    const draw = () => { rows.innerHTML = '<li>Tea <button id="tea">Remove</button><li>Milk <button id="milk">Remove</button>'; };
    let left = 20;
    const again = () => { draw(); if (left--) requestAnimationFrame(again); };
    again();
  </script>
steps:
  - { do: nav, url: page }
  - { do: click, role: button, within: { role: listitem, text: Milk }, expect: { element: "#notes", text_is: milk } }
---
flow: a-row-that-is-recycled-under-the-pointer
x-page: |
  <p onpointerover="this.firstChild.textContent = 'Milk'"><span>Tea</span><button style="position: absolute; left: 99px" onclick="note(this.previousSibling.textContent)">Remove</button></p>
steps:
  - { do: nav, url: page }
  - { do: click, role: button, within: { selector: p, text: Tea }, auto_wait_ms: 300, x-fails: nothing matches }
  - { expect: { no_selector: "#notes" } }
---
flow: a-label-that-changes-on-hover
x-page: |
  <button onpointerenter="this.textContent = 'Unfollow'" onclick="note('clicked')">Following</button>
steps:
  - { do: nav, url: page }
  - { do: click, role: button, name: Following, expect: { text: clicked } }
---
flow: buttons-that-act-on-the-press
x-page: |
  <button onmousedown="this.remove(); note('gone')">Clear</button>
  <button role="tab" onmousedown="this.style.marginTop = '200px'; note('tab')">Details</button>
  <button onclick="this.remove(); note('clicked')">Close</button><label><input type="checkbox" hidden>Agree</label>
steps:
  - { do: nav, url: page }
  - { do: click, text: Clear, x-warns: got no click }
  - { do: click, text: Details }
  - { do: click, text: Close }
  - { do: click, role: checkbox, auto_wait_ms: 0, x-fails: has no role }
  - { do: click, label: Agree, expect: { element: "#notes", text_is: gone tab clicked, selector: ":checked" } }
---
flow: a-click-that-leaves-later
x-page: <button onclick="setTimeout(() => location = 'next?ms=100', 50)">Go</button><p>Old</p>
x-files: { next: '<meta http-equiv="refresh" content="0;url={{other}}last">', last: <p>Arrived</p> }
steps:
  - { do: nav, url: page }
  - { do: click, text: Go, expect: { text: Arrived } }
---
flow: leave-page-prompt
x-page: <script>onbeforeunload = (event) => event.preventDefault()</script><a href="next">Leave</a>
x-files: { next: <p>Left</p> }
steps:
  - { do: nav, url: page }
  - { do: click, text: Leave, dialog: dismiss, expect: { url_is: page } }
  - { do: click, text: Leave, expect: { text: Left } }
---
flow: an-editor-that-applies-edits-itself
x-page: |
  <div contenteditable role="textbox" id="editor">Old</div>
  <script>editor.onbeforeinput = (event) => { event.preventDefault(); setTimeout(() => { editor.textContent = event.data; }, 30); };</script>
steps:
  - { do: nav, url: page }
  - { do: type, role: textbox, text: New, expect: { text: New }, max_wait_ms: 0 }
---
flow: controls-without-an-ordinary-box
x-page: |
  <img src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>" width="200" height="99" usemap="#m" alt="Map">
  <map name="m"><area shape="rect" coords="150,0,200,40" href="#north" alt="North"></map>
  <a href="#floated"><img style="float: left" width="40" height="40" alt="Floated" src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>"></a>
  <select size="3" aria-label="Pick"><option>One<option>Two</select>
  <select aria-label="Closed"><option>Red<option>Blue</select>
steps:
  - { do: nav, url: page }
  - { do: click, role: option, name: Two, expect: { element: { label: Pick }, value: Two } }
  - { do: click, role: option, name: Blue, auto_wait_ms: 0, x-fails: use a select step }
  - { do: click, role: link, name: Floated, expect: { url_contains: floated } }
  - { do: click, role: link, name: North, expect: { url_contains: north } }
---
flow: checks-that-would-pass-on-the-wrong-kind-of-element
max_wait_ms: 0
x-page: |
  <input value="typed"><textarea>Dear Ada</textarea><select multiple><option selected>a<option selected>b</select>
  <p role="checkbox" aria-checked="mixed">Some</p>
steps:
  - { do: nav, url: page }
  - { expect: { element: input, text_is: "" }, x-fails: check its value }
  - { expect: { not: { element: textarea, text_contains: Ada } }, x-fails: check its value }
  - { expect: { element: select, value: a }, x-fails: '"a, b"' }
  - { expect: { element: p, checked: false }, x-fails: partly checked }
  - { expect: { element: p, checked: true }, x-fails: partly checked }
