flow: clock-advance
desc: Timers fire in order at their own times, with promise callbacks between them, and one that throws stops nothing
steps:
  - { do: clock, set: "2031-05-06T07:08:09Z" }
  - { do: nav, url: /clock/page.html }
  - do: eval
    code: |
      setTimeout(note, 200, 'timeout');
      clearTimeout(setTimeout(note, 50, 'cleared'));
      sleep(100).then(() => note('first')).then(() => sleep(100)).then(() => note('second'));
      setTimeout(() => { throw new Error('broken timer'); }, 150);
      addEventListener('error', () => note('error'));
      const interval = setInterval(note, 300, 'interval');
      setTimeout(clearInterval, 700, interval);
      AbortSignal.timeout(1000).onabort = (event) => note(event.target.reason.name);
      return true;
  - { do: clock, advance_ms: 999 }
  - { do: eval, code: "notes.splice(0).join(' ')", save_as: fired }
  - expect: { equals: ["${vars.fired}", "first@100 error@150 timeout@200 second@200 interval@300 interval@600"] }
  - { do: clock, advance_ms: 1, expect: { js: "notes.join() === 'TimeoutError@1000'" } }
