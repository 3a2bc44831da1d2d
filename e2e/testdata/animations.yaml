flow: css-animations-end-with-their-events-in-order
animations: skip
x-page: |
  <style>
    @keyframes slide { to { translate: 0 90px } }
    .slide { animation: slide 100s 3 forwards }
    .late { animation: slide 1s 100s }
    #fade { transition: opacity 100s 100s }
  </style>
  <button onclick="this.className = 'slide'">Slide</button>
  <button onclick="this.className = 'late'">Late</button>
  <button id="fade" onclick="this.style.opacity = 0.5">Fade</button>
  <script>
    const heard = [];
    for (const type of ['animationstart', 'animationend', 'animationcancel', 'transitionrun', 'transitionstart', 'transitionend', 'transitioncancel']) {
      addEventListener(type, () => heard.push(type));
    }
    const ended = (types) => heard.join(' ') === types && heard.splice(0).length > 0;
  </script>
steps:
  - { do: nav, url: page }
  - { do: click, text: Slide, expect: { js: "ended('animationstart animationend')" } }
  - expect: { js: "getComputedStyle(document.querySelector('.slide')).translate === '0px 90px'" }
  - { do: click, text: Late, expect: { js: "ended('animationstart animationend')" } }
  - { do: click, text: Fade, expect: { js: "ended('transitionrun transitionstart transitionend')" } }
---
flow: web-animations-end-in-turn
animations: skip
x-page: |
  <button>Go</button>
  <script>
    document.querySelector('button').onclick = async ({ target }) => {
      const first = target.animate({ opacity: [1, 0.5] }, 100000);
      await new Promise((resolve) => first.onfinish = resolve);
      note('first');
      await new Promise((resolve) => setTimeout(resolve, 30));
      first.reverse();
      await first.finished;
      note(`back at ${first.currentTime}`);
    };
  </script>
steps:
  - { do: nav, url: page }
  - { do: click, text: Go, expect: { element: "#notes", text_matches: first.*back at 0 } }
---
flow: shadow-roots-and-frames-are-reached
animations: skip
x-page: |
  <div id="closed"></div>
  <div><template shadowrootmode="open"><style>@keyframes k { to { opacity: 0 } }</style><p style="animation: k 100s" onanimationend="note('parsed')">a</p></template></div>
  <iframe src="{{other}}inner"></iframe>
  <script>
    const root = document.querySelector('#closed').attachShadow({ mode: 'closed' });
    root.innerHTML = `<button style="transition: color 100s" onclick="this.style.color = 'red'" ontransitionend="note('closed')">Paint</button>`;
  </script>
x-files:
  inner: |
    <style>@keyframes k { to { opacity: 0 } }</style><p style="animation: k 100s" onanimationend="this.textContent = 'Ended'">Going</p>
steps:
  - { do: nav, url: page, expect: { element: "#notes", text_contains: parsed } }
  - { do: click, text: Paint, expect: { element: "#notes", text_contains: closed } }
  - expect: { element: { frame: iframe, text: Ended } }
---
flow: what-would-never-end-goes-on
animations: skip
x-page: |
  <style>
    @keyframes k { to { opacity: 0.5 } }
    p { animation: k 100s }
  </style>
  <p id="finite" onanimationend="note('ended')">a</p>
  <p id="spinner" style="animation-iteration-count: infinite">Loading</p>
  <p id="paused" style="animation-play-state: paused">b</p>
  <script>const stateOf = (id) => document.getElementById(id).getAnimations()[0]?.playState;</script>
steps:
  - { do: nav, url: page, expect: { text: ended } }
  - expect: { js: "stateOf('spinner') === 'running' && stateOf('paused') === 'paused'" }
  - { expect: { no_text: Loading }, max_wait_ms: 100, x-fails: Loading }
---
flow: a-step-turns-skipping-off-and-on
x-page: |
  <button onclick="window.fade = this.animate({ opacity: [1, 0.5] }, 100000)">Go</button>
steps:
  - { do: nav, url: page }
  - { do: click, text: Go, expect: { js: "fade.playState === 'running'" }, hold_ms: 100 }
  - { do: emulate, animations: skip, expect: { js: "fade.playState === 'finished'" } }
  - { do: emulate, animations: play }
  - { do: click, text: Go, expect: { js: "fade.playState === 'running'" }, hold_ms: 100 }
  - { do: reload }
  - { do: click, text: Go, expect: { js: "fade.playState === 'running'" }, hold_ms: 100 }
