flow: kinds
x-page: |
  <style>iframe { height: 90px }</style>
  <iframe id="same" src="form"></iframe><iframe id="cross" src="{{other}}form" style="border: 20px solid; padding: 15px"></iframe>
  <iframe id="small" src="{{other}}form" style="scale: 0.5"></iframe><iframe id="boxed" sandbox="allow-scripts" src="form"></iframe>
  <iframe id="written"></iframe><iframe id="inline" srcdoc="<input type=checkbox>"></iframe>
  <iframe id="scriptless" sandbox srcdoc="<input type=checkbox><input aria-label=Word>"></iframe>
  <iframe id="data" src="data:text/html,<input type=checkbox>"></iframe>
  <iframe id="tilted" src="{{other}}form" style="rotate: 180deg"></iframe>
  <div style="height: 2000px"></div><iframe id="outer" src="{{other}}nest"></iframe>
  <script>onload = () => { written.contentDocument.write('<body contenteditable>Old'); written.contentDocument.close(); };</script>
x-files:
  form: <input aria-label="Word"><button onclick="note(document.querySelector('input').value)">Send</button>
  nest: <div style="height:600px"></div><iframe src="{{base}}form" height="70"></iframe>
steps:
  - { do: nav, url: page }
  - { do: type, label: Word, frame: "#same", text: one }
  - { do: type, label: Word, frame: "#cross", text: two }
  - { expect: { element: { label: Word, frame: "#same" }, focused: false } }
  - { do: press, key: "2" }
  - { do: click, text: Send, frame: "#cross", expect: { element: { selector: "#notes", frame: "#cross" }, text_is: two2 } }
  - { do: click, text: Send, frame: "#same", expect: { element: { selector: "#notes", frame: "#same" }, text_is: one } }
  - { do: click, text: Send, frame: "#small", expect: { element: { selector: "#notes", frame: "#small" }, count: 1 } }
  - { do: click, text: Send, frame: "#boxed", expect: { element: { selector: "#notes", frame: "#boxed" }, count: 1 } }
  - { do: check, role: checkbox, frame: "#inline" }
  - { do: check, role: checkbox, frame: "#data" }
  - { do: type, selector: body, frame: "#written", text: New }
  - { do: press, selector: body, frame: "#written", key: "!", expect: { element: { selector: body, frame: "#written" }, text_is: New! } }
  - { do: type, label: Word, frame: ["#outer", iframe], text: deep }
  - { do: click, text: Send, frame: ["#outer", iframe], expect: { element: { text: deep, frame: ["#outer", iframe] } } }
  - { do: eval, frame: "#cross", code: location.hostname, save_as: host, expect: { equals: ["${vars.host}", localhost] } }
  - { do: click, text: Send, frame: "#tilted", expect: { element: { selector: "#notes", frame: "#tilted" }, count: 1 } }
  - { do: check, role: checkbox, frame: "#scriptless" }
  - { do: type, label: Word, frame: "#scriptless", text: still, expect: { element: { label: Word, frame: "#scriptless" }, value: still } }
---
flow: late-and-navigating
x-page: |
  <script>setTimeout(() => document.body.insertAdjacentHTML('beforeend', '<iframe src="first?ms=100"></iframe>'), 100)</script><body>
x-files:
  first: <a href="{{other}}second?ms=100">Next</a>
  second: <a href="{{base}}third?ms=100">Next</a><p>Second</p>
  third: <a href="done" target="_top">Next</a>
  done: <h1>Done</h1>
steps:
  - { do: nav, url: page }
  - { do: click, text: Next, frame: iframe }
  - { do: click, text: Next, frame: iframe }
  - { do: click, text: Next, frame: iframe }
  - { expect: { url_is: done }, max_wait_ms: 0 }
---
flow: frames-that-are-in-the-way
x-page: |
  <div style="position: relative"><iframe id="veiled" src="{{other}}inner"></iframe><div id="veil" style="position: absolute; inset: 0" onclick="note('veil')"></div></div>
  <iframe id="unseen" src="inner" style="visibility: hidden"></iframe><iframe id="dead" src="/_/drop"></iframe>
  <iframe id="whole" src="{{other}}filled"></iframe>
  <iframe id="long" src="long" style="display: block; height: 2000px"></iframe>
x-files:
  inner: <button onclick="note('pressed')">Pay</button><select aria-label="Plan"><option>a<option>b</select>
  filled: <body style="height:100vh" onclick="note('inside')">
  long: <p>Top</p><p style="margin-top:1500px">Bottom</p>
steps:
  - { do: nav, url: page }
  - { expect: { element: { text: Top, frame: "#long" }, in_viewport: true } }
  - { expect: { element: { text: Bottom, frame: "#long" }, in_viewport: true }, max_wait_ms: 0, x-fails: not in the viewport }
  - { do: click, selector: "#whole", expect: { element: { text: inside, frame: "#whole" } } }
  - { do: click, text: Pay, auto_wait_ms: 0, x-fails: 'add frame: .*#veiled' }
  - { do: click, text: Pay, frame: "#veiled", auto_wait_ms: 300, x-fails: covered by <div id="veil"> }
  - { do: click, text: Pay, frame: "#unseen", auto_wait_ms: 0, x-fails: hidden }
  - { do: select, label: Plan, frame: "#unseen", value: b, auto_wait_ms: 0, x-fails: hidden }
  - { do: click, text: Pay, frame: iframe, auto_wait_ms: 0, x-fails: ambiguous }
  - { expect: { element: { text: Pay, frame: "#unseen" } }, max_wait_ms: 0, x-fails: frame is hidden }
  - { expect: { element: { text: Error, frame: "#dead" }, count: 0 }, max_wait_ms: 0, x-fails: failed to load }
  - { expect: [{ no_text: veil }, { element: { text: pressed, frame: "#veiled" }, count: 0 }] }
---
flow: files-dialogs-and-drags-in-a-frame
x-page: |
  <div id="host"></div>
  <script>host.attachShadow({ mode: 'open' }).innerHTML = '<iframe title="Desk" width="500" height="300" src="{{other}}desk"></iframe>'</script>
x-files:
  desk: |
    <input type="file" hidden id="pick" onchange="note(this.files[0].name)"><button onclick="pick.click()">Browse</button>
    <button onclick="note(confirm('Sure?'))">Ask</button><a href="/_/download?name=framed.txt&body=x">Save</a>
    <p style="height:80px" ondragover="return false" ondrop="note(event.dataTransfer.getData('text/plain')); return false">Tray</p>
    <p draggable="true" ondragstart="event.dataTransfer.setData('text/plain', 'letter')">Letter</p>
x-desk: &desk { title: Desk }
steps:
  - { do: nav, url: page }
  - { do: upload, text: Browse, frame: *desk, files: [files/note.txt] }
  - { do: click, text: Ask, frame: *desk, dialog: accept, expect: { dialog: Sure } }
  - { do: click, text: Save, frame: *desk, expect: { download: { name: framed.txt } } }
  - { do: drag, text: Letter, frame: *desk, to: { text: Tray, frame: *desk } }
  - { expect: { element: { selector: "#notes", frame: *desk }, text_is: note.txt true letter } }
