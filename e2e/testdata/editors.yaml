flow: keys-follow-focus-to-the-next-box
x-page: |
  <p id="now" oninput="event.target.nextSibling?.focus()"><input aria-label="Now" maxlength="1"><input maxlength="1"><input maxlength="1"></p>
  <p id="later" oninput="requestAnimationFrame(() => event.target.value[1] && event.target.nextSibling?.focus())"><input aria-label="Later" maxlength="2"><input maxlength="2"></p>
  <p id="rebuilt"><input aria-label="Rebuilt" maxlength="1"><input maxlength="1"><input maxlength="1"></p>
  <input aria-label="Name" oninput="value[1] && nextSibling.focus()"><input id="mail">
  <script>
    rebuilt.oninput = ({ target }) => {
      const at = [...rebuilt.children].indexOf(target);
      rebuilt.replaceChildren(...rebuilt.cloneNode(true).children);
      rebuilt.children[at + 1]?.focus();
    };
  </script>
  <script>var values = (row) => Array.from(row.children, (box) => box.value).join()</script>
steps:
  - { do: nav, url: page }
  - { do: type, label: Now, text: "407", keys: true, expect: { js: "values(now) === '4,0,7'" } }
  - { do: type, label: Later, text: "1231", keys: true, expect: { js: "values(later) === '12,31'" } }
  - { do: type, label: Rebuilt, text: "582", keys: true, expect: { js: "values(rebuilt) === '5,8,2'" } }
  - { do: type, label: Name, text: Alice, keys: true, x-warns: 'to <input id="mail">, which got the rest of the keys' }
  - { do: nav, url: page }
  - { do: type, label: Now, text: "4071", keys: true, x-warns: 'holds "407"' }
---
flow: letters-of-other-layouts-have-keys
x-page: <input aria-label="Text" onkeydown="note('+' + event.key)" onkeyup="note('-' + event.key)">
steps:
  - { do: nav, url: page }
  - { do: type, label: Text, text: "Дé語की😀", keys: true, expect: { element: { label: Text }, value: "Дé語की😀" } }
  - { expect: { element: "#notes", text_is: "+Д -Д +é -é +語 -語 +क -क +ी -ी" } }
---
flow: editors-on-an-edit-context
browsers: [chromium]
x-page: |
  <div id="plain" role="textbox" aria-label="Plain" style="min-height: 40px">old</div>
  <div id="dead" role="textbox" aria-label="Dead" style="min-height: 40px"></div>
  <div id="locked" role="textbox" aria-label="Locked" onkeydown="return false">kept</div>
  <div id="stale" role="textbox" aria-label="Stale">old</div>
  <canvas id="painted" aria-label="Painted"></canvas>
  <script>
    for (const box of [plain, dead, locked, stale, painted]) box.editContext = new EditContext({ text: box.textContent });
    plain.editContext.ontextupdate = () => { plain.textContent = plain.editContext.text; };
  </script>
steps:
  - { do: nav, url: page }
  - { do: type, label: Plain, text: let a, expect: { element: "#plain", text_is: let a } }
  - { do: type, label: Plain, text: " = 1", clear: false, keys: true, expect: { element: "#plain", text_is: let a = 1 } }
  - { do: type, label: Plain, text: "", expect: { element: "#plain", text_is: "" } }
  - { do: type, label: Painted, text: ink, expect: { js: painted.editContext.text === 'ink' } }
  - { do: type, label: Dead, text: lost, auto_wait_ms: 200, x-fails: the editor did not take the text }
  - { do: type, label: Stale, text: new, auto_wait_ms: 200, x-fails: the editor could not be cleared }
  - { do: type, label: Locked, text: new, auto_wait_ms: 200, x-fails: the editor could not be cleared }
---
flow: editors-behind-a-hidden-textarea
x-page: |
  <div id="editor" style="position: relative; min-height: 40px"><textarea id="input" style="position: absolute; width: 1px; height: 1px; padding: 0; border: 0"></textarea><pre id="lines">one&#10;two</pre></div>
  <textarea aria-label="Plain" style="position: absolute; z-index: -1">old</textarea>
  <script>
    let all = false;
    input.onkeydown = ({ key, ctrlKey, metaKey }) => {
      if (key === 'Backspace' && all) lines.textContent = '';
      if (key.length === 1 || key === 'Backspace') all = key.toLowerCase() === 'a' && (ctrlKey || metaKey);
    };
    input.oninput = () => {
      lines.textContent += input.value;
      input.value = '';
    };
  </script>
steps:
  - { do: nav, url: page }
  - { do: type, selector: "#editor", text: three, expect: { element: pre, text_is: three } }
  - { do: type, label: Plain, text: new, expect: { element: { label: Plain }, value: new } }
  - { do: type, selector: "#input", text: " four", clear: false, expect: { element: pre, text_is: three four } }
