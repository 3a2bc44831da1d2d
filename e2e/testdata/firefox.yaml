flow: a-shortcut-s-letter-is-in-lower-case
browsers: [firefox]
x-page: <input aria-label="Text" onkeydown="if (event.code === 'KeyI') { note(event.key); return false }">
steps:
  - { do: nav, url: page }
  - { do: press, label: Text, key: Control+I }
  - { do: press, key: Shift+I, expect: { element: "#notes", text_is: i I } }
---
flow: an-object-s-content-is-no-navigation
x-page: |
  <button onclick="document.body.insertAdjacentHTML('beforeend', '<object data=dot.svg></object><embed src=inner>')">Add</button>
  <button onclick="note('pressed')">Press</button><a href="inner">Leave</a>
x-files:
  dot.svg: <svg xmlns="http://www.w3.org/2000/svg"/>
  inner: <h1>Inner</h1>
steps:
  - { do: nav, url: page }
  - { do: click, text: Add, expect: { request: { url: dot.svg, status: 200 } } }
  - { do: click, text: Press, expect: { text: pressed } }
  - { do: click, text: Leave, expect: { element: h1, text_is: Inner } }
---
flow: an-editor-reads-what-is-pasted
x-page: |
  <div style="position: relative"><pre id="lines">old</pre>
  <textarea aria-label="Code" style="position: absolute; width: 1px; height: 1px; padding: 0; border: 0"
    onkeydown="return false" onpaste="lines.append(event.clipboardData.getData('text/plain')); return false"></textarea></div>
steps:
  - { do: nav, url: page }
  - { do: type, label: Code, text: er, clear: false, expect: { element: pre, text_is: older } }
