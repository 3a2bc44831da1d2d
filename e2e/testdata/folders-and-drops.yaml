flow: a-folder
browsers: [chromium]
x-page: |
  <form><input type="file" name="all" webkitdirectory aria-label="Album" onchange="note([...files].map((file) => file.webkitRelativePath).sort())"></form>
  <input type="file" multiple aria-label="Plain">
  <button onclick="Object.assign(document.createElement('input'), { type: 'file', webkitdirectory: true, onchange() { note(`picked ${this.files.length}`) } }).click()">Pick</button>
steps:
  - { do: nav, url: page }
  - { do: upload, label: Album, files: files/album, expect: { text: "album/cover.txt,album/trip/beach.txt" } }
  - { do: upload, label: Album, files: files/album }
  - { do: eval, code: "(await fetch('/_/reply', { method: 'POST', body: new FormData(document.forms[0]) })).ok", expect: { request: { body_contains: Beach } } }
  - { do: upload, label: Album, files: [files/note.txt, files/leaflet.pdf], x-fails: it asks for a folder }
  - { do: upload, label: Album, files: [files/album, files/note.txt], x-fails: takes one folder }
  - { do: upload, label: Album, files: [files/album, { name: a.txt, content: a }], x-fails: written in place }
  - { do: upload, label: Plain, files: files/album, x-fails: "takes files, not a folder" }
  - { do: upload, text: Pick, files: files/album, expect: { text: picked 2 } }
  - { do: upload, label: Album, files: [], expect: { js: "document.forms[0].all.files.length === 0" } }
---
flow: drops-that-are-accepted
x-page: |
  <p ondragover="return false" ondrop="take(event)">Zone</p>
  <p ondragenter="cover.hidden = false">Veiled</p>
  <div id="cover" hidden style="position: fixed; inset: 0" ondragover="return false" ondrop="hidden = true; take(event)"></div>
  <p ondragenter="setTimeout(() => { this.ondragover = () => false; this.ondrop = take }, 80)">Late</p>
  <p ondragover="return false" ondrop="note(event.dataTransfer.items[0].webkitGetAsEntry().isDirectory); return false">Folders</p>
  <input type="file" aria-label="Letter" onchange="note(`input ${files[0].name}`)">
  <iframe src="{{other}}inner"></iframe>
  <script>
    async function take(event) {
      event.preventDefault();
      event.stopPropagation();
      const [file] = event.dataTransfer.files;
      note(`${event.target.textContent || 'cover'} ${event.isTrusted} ${(await file.text()).trim()}`);
    }
  </script>
x-files:
  inner: <p ondragover="return false" ondrop="textContent = event.dataTransfer.files.length; return false">Inside</p>
steps:
  - { do: nav, url: page }
  - { do: compute, expr: 'run.browser == "chromium"', save_as: trusted }
  - { do: upload, text: Zone, drop: true, files: files/note.txt, expect: { text: "Zone ${vars.trusted} From disk" }, x-firefox: { x-warns: real native drag } }
  - { do: upload, selector: p, nth: 0, drop: true, files: { name: a.txt, content: In place }, expect: { text: Zone false In place } }
  - { do: upload, text: Veiled, drop: true, files: files/note.txt, expect: { text: "cover ${vars.trusted} From disk" } }
  - { do: upload, text: Late, drop: true, files: files/note.txt, expect: { text: "Late ${vars.trusted} From disk" } }
  - { do: upload, text: Folders, drop: true, files: files/album, expect: { text: From disk true }, if: { that: 'run.browser == "chromium"' }, x-firefox: { x-skipped: true } }
  - { do: upload, label: Letter, drop: true, files: files/note.txt, expect: { text: input note.txt } }
  - { do: upload, label: Letter, drop: true, files: { name: b.txt, content: b }, expect: { text: input b.txt } }
  - do: upload
    frame: iframe
    text: Inside
    drop: true
    files: [files/note.txt, files/leaflet.pdf]
    expect: { element: { frame: iframe, selector: p }, text_is: "2" }
---
flow: drops-that-are-refused
auto_wait_ms: 0
x-page: |
  <p ondragleave="note('left')">Plain</p>
  <p ondragover="return false" ondrop="event.stopPropagation()">Careless</p>
  <p ondragover="event.dataTransfer.dropEffect = 'none'; return false" ondrop="note('wrong')">Forbidding</p>
  <p ondragover="return false" ondrop="return false">Swallowing</p>
  <p hidden>Gone</p><textarea aria-label="Notes"></textarea>
  <input type="file" aria-label="Single"><input type="file" aria-label="Off" disabled><iframe srcdoc="Inner"></iframe>
steps:
  - { do: nav, url: page }
  - { do: upload, text: Plain, drop: true, files: files/note.txt, x-fails: "did not accept the drop: it does not allow" }
  - expect: { text: left }
  - { do: upload, text: Plain, drop: true, files: { name: a.txt, content: a }, x-fails: "did not accept the drop: it does not allow" }
  - { do: upload, text: Careless, drop: true, files: files/note.txt, x-fails: a browser would open the file }
  - { do: upload, text: Forbidding, drop: true, files: files/note.txt, x-fails: it does not allow }
  - { do: upload, text: Swallowing, drop: true, files: files/note.txt, x-fails: never asked for the files }
  - { do: upload, text: Swallowing, drop: true, files: { name: a.txt, content: a }, x-fails: never asked for the files }
  - { do: upload, label: Notes, drop: true, files: files/note.txt, x-fails: did not accept the drop }
  - { do: upload, label: Single, drop: true, files: [files/note.txt, files/leaflet.pdf], x-fails: did not accept the drop }
  - { do: upload, label: "Off", drop: true, files: files/note.txt, x-fails: is disabled }
  - { do: upload, text: Gone, drop: true, files: files/note.txt, x-fails: is hidden }
  - { do: upload, selector: iframe, drop: true, files: files/note.txt, x-fails: is a frame }
  - { do: upload, text: Plain, drop: true, files: [], x-fails: no files to drop }
  - { do: tab_list, save_as: tabs, expect: [{ that: len(vars.tabs) == 1 }, { url_contains: /page, no_text: wrong }] }
