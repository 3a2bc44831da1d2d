flow: clock-endless-loops
desc: A day passes although the page asks for frames and zero delays without end
steps:
  - { do: clock, set: "2031-05-06T07:08:09Z" }
  - { do: nav, url: /clock/page.html }
  - do: eval
    code: |
      window.minutes = 0;
      setInterval(() => window.minutes++, 60000);
      const draw = (time) => { window.drawnAt = time; requestAnimationFrame(draw); };
      draw();
      (async () => { for (;;) await sleep(0); })();
      return true;
  - { do: clock, advance_ms: 86400000, expect: { js: "minutes === 1440 && drawnAt === performance.now()" } }
