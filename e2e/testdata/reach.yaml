flow: a-position-is-scrolled-to
x-page: |
  <body onclick="note(`${event.target.id} ${Math.round(event.offsetX)} ${Math.round(event.offsetY)}`)">
  <div style="position: fixed; inset: 0 0 auto; height: 500px; background: tan"></div>
  <div id="plan" style="width: 4000px; height: 4000px; margin-top: 500px"></div>
  <div style="width: 300px; height: 150px; overflow: auto"><div id="inner" style="width: 2000px; height: 2000px"></div></div>
steps:
  - { do: nav, url: page }
  - { do: click, selector: "#plan", position: { x: 3000, y: 2900 } }
  - { do: click, selector: "#plan", position: { x: 20, y: 900 } }
  - { do: click, selector: "#inner", position: { x: 1500, y: 600 } }
  - { expect: { element: "#notes", text_is: plan 3000 2900 plan 20 900 inner 1500 600 } }
  - { do: click, selector: "#inner", position: { x: 2500, y: 10 }, auto_wait_ms: 300, x-fails: "the position 2500, 10 is outside .* which is 2000 by 2000" }
---
flow: a-position-in-a-tall-frame-is-scrolled-to
x-page: |
  <iframe src="{{other}}tall" style="height: 4100px; width: 600px"></iframe>
x-files:
  tall: |
    <div id="plan" style="height: 4000px" onclick="note(Math.round(event.offsetY))"></div>
steps:
  - { do: nav, url: page }
  - { do: click, frame: iframe, selector: "#plan", position: { x: 20, y: 2900 }, expect: { element: { frame: iframe, selector: "#notes" }, text_is: "2900" } }
---
flow: cells-come-out-from-under-sticky-columns
x-page: |
  <style>
    section { width: 500px; height: 200px; overflow: auto; display: grid; grid-template-columns: 320px repeat(20, 80px); grid-auto-rows: 30px }
    b { position: sticky; inset-inline-start: 0; background: tan; z-index: 1 }
    header { position: sticky; top: 0; grid-column: 1 / -1; grid-row: span 4; background: plum; z-index: 2 }
  </style>
  <body onclick="note(event.target.textContent)">
  <script>
    for (const dir of ['ltr', 'rtl']) {
      const row = (r) => '<b></b>' + Array.from({ length: 20 }, (_, c) => `<button>${dir} ${r}.${c}!</button>`).join('');
      document.write(`<section dir="${dir}"><header></header>${Array.from({ length: 30 }, (_, r) => row(r)).join('')}</section>`);
    }
  </script>
steps:
  - { do: nav, url: page }
  - { do: click, text: ltr 25.18! }
  - { do: click, text: ltr 9.5! }
  - { do: click, text: rtl 25.18! }
  - { do: click, text: rtl 9.5! }
  - { expect: { element: "#notes", text_is: ltr 25.18! ltr 9.5! rtl 25.18! rtl 9.5! } }
---
flow: lines-are-pressed-on-their-stroke
x-page: |
  <svg width="900" height="2400" fill="none" stroke="teal" onclick="note(event.target.closest('[id]')?.id)">
    <path id="elbow" d="M21 13H277V221"/><path id="curve" d="M20 380C20 220 300 220 310 387"/>
    <g id="edge" transform="translate(400 17) rotate(9) scale(1.3)"><polyline points="0,0 190,7 183,141" stroke-dasharray="9 5"/></g>
    <path id="long" d="M703 5V2390H890"/><path id="dead" d="M20 500H300V600" pointer-events="none"/>
  </svg>
steps:
  - { do: nav, url: page }
  - { do: click, selector: "#elbow" }
  - { do: click, selector: "#curve" }
  - { do: click, selector: "#edge" }
  - { do: click, selector: "#long" }
  - { expect: { element: "#notes", text_is: elbow curve edge long } }
  - { do: click, selector: "#dead", auto_wait_ms: 300, x-fails: "pointer-events: none" }
---
flow: a-forced-click-says-that-its-target-is-hidden
x-page: <button hidden>Ghost</button>
steps:
  - { do: nav, url: page }
  - { do: click, selector: button, force: true, auto_wait_ms: 100, x-fails: "nothing to press, as it is hidden: it has display: none" }
---
flow: the-pointer-enters-a-frame-once
x-page: <iframe src="{{other}}inner"></iframe>
x-files:
  inner: <body onpointermove="note(event.target.textContent)"><p>hover</p><p>click</p><label><input type="checkbox" style="display:none">check</label>
steps:
  - { do: nav, url: page }
  - { do: hover, frame: iframe, selector: p, text: hover }
  - { do: click, frame: iframe, selector: p, text: click }
  - { do: check, frame: iframe, label: check }
  - { expect: { element: { frame: iframe, selector: "#notes" }, text_is: hover click check } }
