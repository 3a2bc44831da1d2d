flow: clock-loaded-page
desc: The clock can be set on a loaded page, whose real timers can still be cleared, and set again without firing any
steps:
  - { do: nav, url: /clock/page.html }
  - { do: eval, code: "window.before = performance.now(); window.real = setInterval(() => { window.ticked = true; }, 5); return true;" }
  - { do: clock, set: "2001-02-03T04:05:06Z" }
  - do: eval
    code: "clearInterval(real); window.ticked = false; setTimeout(() => { window.firedAt = new Date().toISOString(); }, 1000); return true;"
    expect: { js: "!ticked && new Date().getUTCFullYear() === 2001 && performance.now() >= before" }
    hold_ms: 100
  - { do: clock, set: "2050-06-01T00:00:00Z", expect: { js: "!window.firedAt && new Date().getUTCFullYear() === 2050" } }
  - { do: clock, advance_ms: 5000, expect: { js: "firedAt === '2050-06-01T00:00:01.000Z'" } }
