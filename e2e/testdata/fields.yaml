flow: typing
x-page: |
  <form onsubmit="note('submitted'); return false"><label>Name <input value="old"></label></form>
  <input type="email" aria-label="Email" value="a@b"><input type="number" aria-label="Age" value="4">
  <textarea aria-label="Story">old
  lines</textarea><div contenteditable aria-label="Editor"><p>Old <b>rich</b></p><p>text</p></div>
  <input aria-label="Short" maxlength="3"><input aria-label="Keys" onkeydown="note(event.key)">
steps:
  - { do: nav, url: page }
  - { do: type, label: Name, text: "Zoë 👩‍👩‍👧 漢", expect: { element: { label: Name }, value: "Zoë 👩‍👩‍👧 漢", focused: true } }
  - { do: type, text: "", expect: { element: { label: Name }, value: "" } }
  - { do: type, label: Name, text: "two\nlines", x-warns: page changed }
  - { do: type, label: Email, text: .org, clear: false, expect: { element: { label: Email }, value: a@b.org } }
  - { do: type, label: Age, text: "2", clear: false, expect: { element: { label: Age }, value: "42" } }
  - { do: type, label: Age, text: 4 or 5, x-fails: takes only numbers }
  - { do: type, label: Story, text: "a\n\tb", expect: { element: { label: Story }, value: "a\n\tb" } }
  - { do: type, label: Story, text: "\nc", clear: false, keys: true, expect: { element: { label: Story }, value: "a\n\tb\nc" } }
  - { do: type, label: Editor, text: "!", clear: false, expect: { element: { label: Editor }, text_is: Old rich text! } }
  - { do: type, label: Editor, text: New, expect: { element: { label: Editor }, text_is: New } }
  - { do: type, label: Editor, text: "", expect: { element: { label: Editor }, text_is: "" } }
  - { do: type, label: Short, text: abcdef, x-warns: 'holds "abc"' }
  - { do: type, label: Keys, text: aB, keys: true }
  - { do: press, key: ControlOrMeta+A }
  - { do: press, key: Backspace, expect: { element: { label: Keys }, value: "" } }
  - { do: press, key: Shift+Tab, expect: { element: { label: Short }, focused: true } }
  - { do: blur, label: Short, expect: { element: { label: Short }, focused: false } }
  - { do: type, text: lost, auto_wait_ms: 0, x-fails: nothing has focus }
  - { expect: { no_text: submitted, text: a B } }
  - { do: press, label: Name, key: Enter, expect: { text: submitted } }
---
flow: fields-that-refuse
auto_wait_ms: 0
x-page: |
  <input aria-label="Fixed" readonly><input aria-label="Off" disabled><div inert><input aria-label="Inert"></div>
  <input aria-label="Deaf" onbeforeinput="return false"><input aria-label="Slippery" onfocus="thief.focus()"><input id="thief">
  <div contenteditable aria-label="Locked editor" onbeforeinput="return false">Kept</div>
  <input type="checkbox" aria-label="Box"><p>Words</p>
  <input aria-label="Hijacked" onkeydown="thief.focus()">
steps:
  - { do: nav, url: page }
  - { do: type, label: Fixed, text: x, x-fails: read-only }
  - { do: type, label: "Off", text: x, x-fails: disabled }
  - { do: type, label: Inert, text: x, x-fails: does not take focus }
  - { do: type, label: Deaf, text: x, x-fails: did not take the text }
  - { do: type, label: Locked editor, text: x, x-fails: did not take the text }
  - { do: type, label: Slippery, text: x, x-fails: 'does not take focus; <input id="thief">' }
  - { do: type, label: Box, text: x, x-fails: not editable }
  - { do: type, label: Hijacked, text: xy, keys: true, x-fails: did not take the text }
  - { do: press, text: Words, key: Enter, x-fails: does not take focus }
  - { do: press, key: Ctrl+A, x-fails: did you mean "Control" }
  - { expect: { element: "#thief", value: "" } }
---
flow: focus-is-taken-back
x-page: |
  <input aria-label="Card" oninput="if (this.value.length === 2) other.focus()"><input><input id="other">
  <input aria-label="Swapped" onfocus="this.outerHTML = '<input aria-label=Swapped>'">
  <p id="code" oninput="event.target.nextSibling?.focus()"><input aria-label="Digit"><input><input></p>
steps:
  - { do: nav, url: page }
  - { do: type, label: Card, text: "1234", keys: true, expect: [{ element: { label: Card }, value: "1234" }, { element: "#other", value: "" }] }
  - { do: type, label: Swapped, text: new, expect: { element: { label: Swapped }, value: new } }
  - { do: focus, label: Digit }
  - { do: type, text: "789", keys: true, expect: { element: "#code :last-child", value: "9" } }
---
flow: values-that-are-set
x-page: |
  <body onchange="note(event.target.value)"><input type="date" aria-label="Day"><input type="time" aria-label="Hour">
  <input type="color" aria-label="Tint"><input type="range" aria-label="Level" step="10">
steps:
  - { do: nav, url: page }
  - { do: type, label: Day, text: 2024-02-29 }
  - { do: type, label: Day, text: 2023-02-29, x-fails: does not take the value }
  - { do: type, label: Hour, text: "07:05" }
  - { do: type, label: Tint, text: "#AA00ff" }
  - { do: type, label: Level, text: "30" }
  - { do: type, label: Level, text: "35", x-fails: steps of 10 }
  - { expect: { element: "#notes", text_is: "2024-02-29 07:05 #aa00ff 30" } }
---
flow: native-selects
x-page: |
  <select aria-label="Rank" onchange="note(this.value); setTimeout(() => city.add(new Option('Oslo')), 60)">
    <option value="0">None<option value="2">1<option value="1">2<option disabled>Gone<optgroup label="Old" disabled><option>Older</optgroup></select>
  <select id="city" aria-label="City"></select><select multiple aria-label="Tags"><option selected>a<option>b<option>c</select>
  <div inert><select aria-label="Inert"><option>x<option>y</select></div>
steps:
  - { do: nav, url: page }
  - { do: select, label: Rank, value: "1", expect: { element: "#notes", text_is: "1" } }
  - { do: select, label: City, value: Oslo, expect: { element: "#city", value: Oslo } }
  - { do: select, label: Tags, value: [b, c], expect: { element: "[multiple] :checked", text_is: [b, c] } }
  - { do: select, label: Rank, value: Gone, auto_wait_ms: 0, x-fails: disabled }
  - { do: select, label: Rank, value: Older, auto_wait_ms: 0, x-fails: disabled }
  - { do: select, label: Rank, value: Non, auto_wait_ms: 0, x-fails: 'no option "Non".*"None", "1"' }
  - { do: select, label: Rank, value: ["1", "2"], x-fails: takes one value }
  - { do: select, label: Inert, value: "y", auto_wait_ms: 0, x-fails: inert }
---
flow: aria-combobox
x-page: |
  <ul role="listbox"><li role="option" onclick="note('wrong list')">Lime</ul>
  <input role="combobox" aria-label="Fruit" aria-controls="fruits" aria-expanded="false" readonly
    onclick="setTimeout(() => { this.ariaExpanded = true; document.body.append(popup.content.cloneNode(true)); }, 40)">
  <template id="popup"><ul id="fruits" role="listbox" onclick="note(event.target.textContent); this.remove(); document.querySelector('input').ariaExpanded = false">
    <li role="option">Lime juice</li><li role="option">Lime</li><li role="option" aria-disabled="true">Sloe</li></ul></template>
steps:
  - { do: nav, url: page }
  - { do: select, label: Fruit, value: Lime, expect: { element: "#notes", text_is: Lime } }
  - { do: click, label: Fruit, expect: { selector: "#fruits" } }
  - { do: select, label: Fruit, value: Sloe, auto_wait_ms: 0, x-fails: disabled }
  - { do: select, label: Fruit, value: Kiwi, auto_wait_ms: 0, x-fails: 'Kiwi.*"Lime juice", "Lime"' }
---
flow: checking
x-page: |
  <body onchange="note(event.target.id)">
  <input type="checkbox" id="gone" hidden><label for="gone">Undisplayed</label>
  <label style="position: relative"><input type="checkbox" id="under"><span style="position: absolute; inset: 0"></span>Painted over</label>
  <label><input type="checkbox" id="done" checked>Already</label><label><input type="radio" id="radio">Only</label>
  <label><input type="checkbox" onclick="note('refused'); return false">Stubborn</label>
  <div role="switch" aria-checked="false" onclick="setTimeout(() => { this.ariaChecked = true; }, 60)">Slow</div>
  <label><input type="checkbox" id="all">Partly</label><script>all.indeterminate = true</script>
steps:
  - { do: nav, url: page }
  - { do: check, label: Undisplayed }
  - { do: check, role: checkbox, name: Painted over }
  - { do: check, label: Already }
  - { do: check, label: Already, checked: false }
  - { do: check, label: Only }
  - { do: check, label: Only, checked: false, x-fails: cannot be unchecked }
  - { do: check, label: Stubborn, max_wait_ms: 100, x-fails: still unchecked }
  - { do: check, role: switch }
  - { expect: { element: { role: switch }, checked: true }, max_wait_ms: 0 }
  - { expect: { element: "#notes", text_is: gone under done radio refused } }
  - { expect: { element: body, checked: false }, max_wait_ms: 0, x-fails: not a checkbox }
---
flow: switches-that-cancel-the-click
x-page: |
  <style>input { width: 0; height: 0; margin: 0 }</style>
  <script>function flip(event) { event.preventDefault(); const box = event.currentTarget.firstChild; box.ariaChecked = box.ariaChecked !== 'true'; }</script>
  <div onclick="flip(event)"><input type="checkbox" role="switch" aria-label="Alerts" aria-checked="false">Drawn</div>
  <label><input type="checkbox" aria-checked="true" onclick="return false">Stale</label>
steps:
  - { do: nav, url: page }
  - { do: check, label: Alerts, expect: { element: { label: Alerts }, checked: true } }
  - { do: check, label: Alerts, checked: false, expect: { element: { label: Alerts }, attr: { aria-checked: "false" } } }
  - { do: check, label: Stale, max_wait_ms: 0, x-fails: still unchecked }
---
flow: reading
x-page: <a href="/x">A  link</a><input value="typed" aria-label="Field"><ul><li>one<li>two</ul>
steps:
  - { do: nav, url: page }
  - { do: read, role: link, save_as: text }
  - { do: read, role: link, attr: href, save_as: href }
  - { do: read, label: Field, save_as: value }
  - { do: read, selector: li, all: true, save_as: items }
  - { expect: { equals: ["${vars.text}|${vars.href}|${vars.value}|${vars.items.1}", "A link|/x|typed|two"] } }
  - { do: read, selector: li, auto_wait_ms: 0, x-fails: ambiguous }
---
flow: wrappers-and-held-keys
x-page: |
  <div data-testid="email"><span>@</span><input></div><div data-testid="pair"><input><input></div>
  <input aria-label="Word">
steps:
  - { do: nav, url: page }
  - { do: type, testid: pair, text: x, auto_wait_ms: 0, x-fails: not editable }
  - { do: type, testid: email, text: x, auto_wait_ms: 0, x-fails: 'not editable.*it holds <input>' }
  - { do: press, key: Shift, phase: down }
  - { do: press, label: Word, key: KeyA }
  - { do: press, key: Shift, phase: up }
  - { do: press, key: KeyA, expect: { element: { label: Word }, value: Aa } }
