flow: clock-paused
desc: Under a paused clock a page still renders, but no delay runs out
steps:
  - { do: clock, set: "2031-05-06T07:08:09Z" }
  - { do: nav, url: /clock/page.html, expect: { element: "#rendered", text_is: rendered } }
  - do: eval
    code: "setTimeout(note, 1, 'late'); for (let i = 0; i < 10; i++) await sleep(0); return note('prompt');"
    expect: { js: "notes.join() === 'prompt@0'" }
    hold_ms: 100
