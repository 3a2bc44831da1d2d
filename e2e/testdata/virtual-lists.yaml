flow: a-clipping-box-is-scrolled-by-the-wheel
x-page: |
  <div style="height: 2000px"></div><section><div id="list"></div></section><iframe src="{{other}}inner" height="200"></iframe>
  <script src="/files/virtual-list.js"></script>
  <script>virtualList(list, 60, (n) => Object.assign(document.createElement('div'), { textContent: `Row ${n}.` }))</script>
x-files:
  inner: |
    <div id="list"></div><script src="/files/virtual-list.js"></script>
    <script>virtualList(list, 60, (n) => Object.assign(document.createElement('div'), { textContent: `Inner ${n}.` }))</script>
steps:
  - { do: nav, url: page }
  - { do: scroll, selector: "#list", dy: 300, expect: { element: "#list > * > :first-child", text_is: Row 10. } }
  - { do: scroll, text: Row 11., until: { text: Row 31. } }
  - { do: scroll, selector: section, dy: -120, until: { text: Row 2. } }
  - { do: scroll, frame: iframe, selector: "#list", until: { text: Inner 20. } }
  - { do: scroll, selector: "#list", until: { text: Row 60. }, auto_wait_ms: 500, x-fails: however far it is scrolled }
---
flow: a-box-that-slides-is-wheeled-to-a-rendered-row
x-page: |
  <div id="box" style="height: 100px; overflow: clip" onwheel="strip.style.translate = `0 ${y -= event.deltaY}px`; return false"><div id="strip"></div></div>
  <script>var y = 0; for (let n = 0; n < 90; n++) strip.innerHTML += `<p>Row ${n}.</p>`</script>
steps:
  - { do: nav, url: page }
  - { do: scroll, selector: "#box", until: { text: Row 80. }, expect: { element: { text: Row 80. }, in_viewport: true } }
  - { do: scroll, selector: "#box", until: { text: Row 3. }, expect: { element: { text: Row 3. }, in_viewport: true } }
---
flow: a-box-that-only-clips-scrolls-the-page
x-page: |
  <div id="card" style="height: 100px; overflow: hidden">Card</div><div style="height: 3000px"></div>
  <script>onscroll = () => scrollY > 1500 && !document.querySelector('p') && document.body.insertAdjacentHTML('beforeend', '<p>More</p>')</script>
steps:
  - { do: nav, url: page }
  - { do: scroll, selector: "#card", dy: 300, expect: { js: scrollY === 300 } }
  - { do: scroll, selector: "#card", until: { text: More } }
---
flow: select-searches-a-virtual-list
x-page: |
  <button id="combo" role="combobox" aria-label="Size" aria-controls="list" aria-expanded="false" onclick="ariaExpanded = true; popup.hidden = false">None</button>
  <div id="popup" hidden><div id="list" role="listbox" onclick="combo.textContent = event.target.textContent; combo.ariaExpanded = false; popup.hidden = true"></div></div>
  <div style="height: 3000px"></div>
  <script src="/files/virtual-list.js"></script>
  <script>virtualList(list, 30, (n) => Object.assign(document.createElement('div'), { role: 'option', textContent: `Size ${n}` }))</script>
steps:
  - { do: nav, url: page }
  - { do: select, label: Size, value: Size 22, expect: { element: "#combo", text_is: Size 22 } }
  - { do: select, label: Size, value: Size 2, expect: [{ element: "#combo", text_is: Size 2 }, { js: scrollY === 0 }] }
  - { do: select, label: Size, value: Size 30, auto_wait_ms: 800, x-fails: nothing matches }
---
flow: select-finds-rows-that-have-no-role
x-page: |
  <input id="combo" role="combobox" aria-label="Tags" readonly aria-controls="spoken" aria-activedescendant="active" aria-expanded="false"
    onclick="ariaExpanded = true; popup.hidden = false" onkeydown="ariaExpanded = false; popup.hidden = true">
  <p>Tag 17</p>
  <div id="popup" hidden onmousedown="return false">
    <div id="spoken" role="listbox" style="width: 0; height: 0; overflow: hidden"><div id="active" role="option">none</div></div>
    <div><div id="list"></div></div>
  </div>
  <script src="/files/virtual-list.js"></script>
  <script>
    const chosen = new Set(['Tag 3']);
    virtualList(list, 30, (n) => Object.assign(document.createElement('div'), { textContent: `Tag ${n}` }));
    list.onmousemove = ({ target }) => Object.assign(active, { ariaLabel: target.textContent, ariaSelected: chosen.has(target.textContent) });
    list.onclick = ({ target }) => {
      if (!chosen.delete(target.textContent)) chosen.add(target.textContent);
      combo.value = [...chosen];
    };
  </script>
steps:
  - { do: nav, url: page }
  - { do: select, label: Tags, value: [Tag 17, Tag 3], expect: [{ element: "#combo", value: "Tag 3,Tag 17" }, { element: "#popup", visible: false }] }
---
flow: select-takes-nothing-beside-an-empty-list
x-page: |
  <button role="combobox" aria-label="City" aria-expanded="true" aria-controls="list">None</button><ul id="list" role="listbox"></ul><p onclick="note('wrong')">Paris</p>
steps:
  - { do: nav, url: page }
  - { do: select, label: City, value: Paris, auto_wait_ms: 300, x-fails: nothing matches the option }
  - { expect: { no_text: wrong } }
---
flow: the-wheel-spares-what-is-beside-the-target
x-page: |
  <section style="overflow: hidden"><h2>Terms</h2><div style="height: 500px; overflow: auto"><div style="height: 4000px"></div></div></section>
  <div style="height: 4000px"></div>
steps:
  - { do: nav, url: page }
  - { do: scroll, selector: h2, dy: 300, expect: { js: scrollY === 300 } }
