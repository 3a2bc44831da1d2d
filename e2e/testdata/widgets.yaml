flow: roles-and-states-from-element-internals
x-page: |
  <label for="dark">Dark mode</label><x-part id="dark" data-role="switch" data-aria-checked="false">[ ]</x-part>
  <x-part data-role="button" data-aria-label="Send" data-aria-disabled="true">→</x-part>
  <x-part data-role="alert">Card declined</x-part>
  <x-part data-role="button" role="link">Terms</x-part>
  <x-part data-role="heading" data-aria-level="3">Totals</x-part>
  <h2>Danger</h2><x-part id="ask" data-role="dialog">Sure?</x-part>
  <iframe src="{{other}}page?inner"></iframe>
  <script>
    if (location.search) document.querySelector('iframe').remove();
    customElements.define('x-part', class extends HTMLElement {
      static formAssociated = true;
      #internals = this.attachInternals();
      connectedCallback() {
        Object.assign(this.#internals, { ...this.dataset });
        if (this.id === 'ask') this.#internals.ariaLabelledByElements = [document.querySelector('h2')];
        this.onclick = () => note(this.#internals.ariaChecked = String(this.#internals.ariaChecked !== 'true'));
      }
    });
  </script>
steps:
  - { do: nav, url: page }
  - { do: check, role: switch, name: Dark mode, expect: { element: { role: switch }, checked: true } }
  - { do: check, text: Dark mode, checked: false, expect: { element: "#notes", text_is: true false } }
  - { do: check, frame: iframe, role: switch }
  - { do: click, role: button, name: Send, auto_wait_ms: 100, x-fails: is disabled }
  - { expect: [{ element: { role: link, name: Terms } }, { element: { role: button }, count: 1 }, { element: { label: Send } }, { element: { role: dialog, name: Danger } }] }
  - { expect: { element: { role: heading, state: { level: 3 } }, text_is: Totals } }
  - { expect: { not: { element: { role: alert } } }, max_wait_ms: 100, x-fails: '"Card declined" is visible' }
---
flow: a-button-beats-a-summary
x-page: |
  <details><summary>Filters</summary>None</details><button onclick="note('drawer')">Filters</button><details><summary>Help</summary>Ask us</details>
steps:
  - { do: nav, url: page }
  - { do: click, role: button, name: Filters, expect: { element: "#notes", text_is: drawer } }
  - { do: click, role: button, name: Help, expect: { text: Ask us } }
---
flow: an-aria-radio-may-be-cleared
x-page: |
  <span role="radio" aria-checked="true" onclick="ariaChecked = ariaChecked !== 'true'">Stars</span>
  <span role="radio" aria-checked="true">Plan</span>
steps:
  - { do: nav, url: page }
  - { do: check, role: radio, name: Stars, checked: false, expect: { element: { text: Stars }, checked: false } }
  - { do: check, role: radio, name: Plan, checked: false, max_wait_ms: 100, x-fails: was clicked but is still checked }
---
flow: a-label-of-no-field-is-named
x-page: <label for="mail">Email</label><input id="email"><label>Emails per day <input></label><label>Phone</label><input>
steps:
  - { do: nav, url: page }
  - { do: type, label: Email, exact: true, text: a, auto_wait_ms: 100, x-fails: 'labels no field: its "for" is "mail"' }
  - { do: type, label: Phone, text: a, auto_wait_ms: 100, x-fails: 'labels no field: it has no "for"' }
---
flow: file-system-pickers-are-answered
browsers: [chromium]
x-page: |
  <script>
    const read = async (handle) => note(`${handle instanceof FileSystemHandle} ${handle.name} ${(await handle.getFile()).size > 0}`);
    const native = showOpenFilePicker;
  </script>
  <button onclick="showOpenFilePicker().then(([handle]) => read(handle))">One</button>
  <button onclick="showOpenFilePicker({ multiple: true }).then((handles) => note(handles.length))">Many</button>
  <button onclick="showOpenFilePicker({ types: [{ accept: { image: ['png'] } }] }).catch(() => {})">Wrong</button>
  <button onclick="showSaveFilePicker().catch(() => {})">Save</button>
steps:
  - { do: nav, url: page }
  - { do: upload, text: One, files: files/virtual-list.js }
  - { do: upload, text: Many, files: [widgets.yaml, editors.yaml] }
  - { expect: [{ element: "#notes", text_is: true virtual-list.js true 2 }, { js: showOpenFilePicker === native }] }
  - { do: upload, text: One, files: [widgets.yaml, editors.yaml], x-fails: "takes one file, not 2" }
  - { do: upload, text: Wrong, files: widgets.yaml, auto_wait_ms: 1000, x-fails: opened no file chooser }
  - { do: upload, text: Save, files: widgets.yaml, x-fails: a picker that upload cannot answer }
