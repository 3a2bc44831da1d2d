flow: popups
x-page: <title>Home</title><a href="child?ms=100" target="_blank">Open</a><button onclick="open('{{other}}child', '', 'width=400,height=300')">Window</button>
x-files:
  child: <title>Child</title><button onclick="window.close()">Finish</button>
steps:
  - { do: nav, url: page }
  - { do: click, text: Open, expect: { title: Home } }
  - { do: tab_activate, url_contains: child, expect: { title: Child } }
  - { do: tab_list, save_as: tabs, expect: { js: "vars.tabs.map((tab) => `${tab.index}${tab.title}${tab.active}`).join() === '0Homefalse,1Childtrue'" } }
  - { do: tab_close, expect: { title: Home } }
  - { do: click, text: Window }
  - { do: tab_activate, index: 1 }
  - { do: click, text: Finish, expect: { title: Home } }
  - { do: tab_open, url: child, active: false, expect: { title: Home } }
  - { do: screenshot }
  - { do: tab_activate, url_contains: nowhere, auto_wait_ms: 0, x-fails: no tab matches }
---
flow: uploads
x-page: |
  <body onchange="Promise.all([...event.target.files].map(async (f) => `${f.name}:${f.type}:${(await f.text()).trim()}`)).then((all) => note(all.join() || 'none'))">
  <label>Avatar <input type="file" hidden></label><input type="file" multiple aria-label="Papers"><input type="file" disabled aria-label="Shut">
  <button onclick="const i = document.createElement('input'); i.type = 'file'; i.onchange = () => note(i.files[0].name); setTimeout(() => i.click(), 30)">Browse</button>
  <button>Dud</button>
steps:
  - { do: nav, url: page }
  - { do: upload, label: Avatar, files: [files/note.txt], expect: { text: "note.txt:text/plain:From disk" } }
  - do: upload
    label: Papers
    files: [{ name: é.csv, mime: text/csv, content: ü }, { name: b.bin, mime: a/b, base64: aGk= }, files/note.txt]
    expect: { text: "é.csv:text/csv:ü,b.bin:a/b:hi,note.txt" }
  - { do: upload, text: Browse, files: [{ name: chosen.txt, content: x }], expect: { text: chosen.txt } }
  - { do: upload, label: Avatar, files: [files/note.txt, files/note.txt], x-fails: takes one file }
  - { do: upload, label: Shut, files: [files/note.txt], auto_wait_ms: 0, x-fails: disabled }
  - { do: upload, text: Dud, files: [files/note.txt], auto_wait_ms: 0, x-fails: no file chooser }
---
flow: downloads
x-page: |
  <a href="/_/download?name=März.csv&body=a,b&ms=50">Report</a><a href="/_/download?name=tab.txt&body=x" target="_blank">In a tab</a>
  <button onclick="Object.assign(document.createElement('a'), { href: window.URL.createObjectURL(new Blob(['made here'])), download: 'blob.txt' }).click()">Blob</button>
  <a href="/_/download?name=cut.txt&body=half&header=Content-Length:99">Cut short</a>
steps:
  - { do: nav, url: page }
  - { do: click, text: Report, expect: { download: { name: März.csv, contains: "a,b" } } }
  - { expect: { download: { contains: other } }, max_wait_ms: 0, x-fails: download }
  - { do: hover, text: Report, expect: { download: { name: März.csv } }, max_wait_ms: 0, x-fails: download }
  - { do: click, text: Blob, expect: { download: { name: blob.txt, contains: made here } } }
  - { do: click, text: In a tab, expect: { download: { name: tab.txt } } }
  - { do: click, text: Cut short, expect: { download: { name: cut.txt } }, max_wait_ms: 500, x-fails: download }
---
flow: clipboard
x-page: <input aria-label="Paste here"><button onclick="navigator.clipboard.writeText('from the page').then(() => note('copied'))">Copy</button>
steps:
  - { do: nav, url: page }
  - { do: click, text: Copy, expect: { text: copied } }
  - { do: clipboard, save_as: held, expect: { equals: ["${vars.held}", from the page] } }
  - { do: clipboard, text: from the flow }
  - { do: press, label: Paste here, key: ControlOrMeta+V, expect: { element: input, value: from the flow } }
---
flow: a-window-that-its-opener-writes
x-page: |
  <button onclick="const w = window.open(); w.document.write('<button onclick=&quot;alert(1); opener.note(`answered`); window.close()&quot;>Reply</button>'); w.document.close()">Open</button>
  <button onclick="print(); note('printed')">Print</button>
steps:
  - { do: nav, url: page }
  - { do: click, text: Open }
  - { do: tab_activate, index: 1 }
  - { do: click, text: Reply, expect: { text: answered } }
  - { do: click, text: Print, expect: { text: printed } }
---
flow: history
x-page: |
  <a href="{{other}}next">Away</a><button onclick="history.pushState(null, '', '?step=2')">Push</button><button onclick="note('alive')">Ping</button>
x-files: { next: "<script>alert('Welcome')</script><p>Elsewhere</p>" }
steps:
  - { do: nav, url: page }
  - { do: click, text: Push, expect: { url_is: "page?step=2" } }
  - { do: click, text: Away, expect: { dialog: Welcome, text: Elsewhere } }
  - { do: back, expect: { url_is: "page?step=2" } }
  - { do: click, text: Ping, expect: { text: alive } }
  - { do: back, expect: { url_is: page } }
  - { do: forward, expect: { url_is: "page?step=2" } }
---
flow: closing-a-tab-on-an-error-page
x-page: <title>Home</title><a href="/_/drop">Broken</a>
steps:
  - { do: nav, url: page }
  - { do: tab_open, url: page }
  - { do: click, text: Broken, x-warns: never_loaded }
  - { do: tab_close, expect: { title: Home } }
