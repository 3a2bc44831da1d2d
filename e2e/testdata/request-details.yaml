flow: headers-and-json
x-page: |
  <script>
    document.cookie = 'visit=first-visit';
    const post = (body, url = '/_/reply') => void fetch(url, { method: 'POST', body, headers: { 'X-Shelf': 'top', Authorization: 'Bearer tea-token-1' } });
  </script>
steps:
  - { do: nav, url: page }
  - do: eval
    code: post('{"jar":1,"lid":null,"tea":{"kind":"green","grams":50},"tags":[{"a":1,"b":2}],"id":9007199254740993}')
    expect: { request: { headers: { x-SHELF: top, sec-fetch-mode: cors }, json: { jar: 1, lid: null, tea: { kind: green }, tags: [{ a: 1 }] }, save_as: got } }
  - expect: { that: "vars.got.request.method == 'POST' && vars.got.request.json.tea.grams == 50 && vars.got.request.headers['x-shelf'] == 'top' && vars.got.request.url endsWith '/_/reply'" }
  - expect:
      not:
        - { request: { json: { jar: 2 } } }
        - { request: { json: { cap: null } } }
        - { request: { json: { tea: {} } } }
        - { request: { json: { tags: [] } } }
        - { request: { headers: { x-shelf: to } } }
  - { expect: { request: { headers: { x-row: a, x-shelf: low } } }, max_wait_ms: 0, x-fails: 'no x-row, x-shelf: "top"' }
  - { expect: { not: { request: { json: { id: 9007199254740992 } } } }, x-fails: beyond 2\^53 }
  - { expect: { equals: ["${vars.got.request.headers.authorization}", other] }, x-fails: 'seen:? +"\*\*\*"' }
  - { do: eval, code: "post('jar=1')", expect: { request: { body_contains: jar }, not: { request: { json: {} } } } }
  - { do: eval, code: "post(new Blob(['[1]']))", expect: { request: { json: [1] } } }
  - { do: eval, code: "void fetch('page')", expect: { not: { request: { headers: { cookie: visit=first-visit } } } }, x-fails: 'cookie: "\[redacted\]"' }
  - { do: route, url: mocked, body: ok }
  - { do: eval, code: "post('1', 'mocked')", expect: { request: { url: mocked, headers: { x-shelf: top, cookie: visit=first-visit }, json: 1 } } }
---
flow: count
x-page: <script>const get = (query = '') => fetch('/_/reply' + query).then((reply) => reply.text())</script>
steps:
  - { do: nav, url: page }
  - { do: eval, code: void get(), expect: { request: { url: /_/reply, count: 1 }, not: { request: { url: /_/reply, count: 2 } } } }
  - { expect: { request: { url: /_/reply, count: 2 } }, max_wait_ms: 50, x-fails: "1 of them: GET" }
  - { expect: { request: { url: /_/reply, count: 0 } }, x-fails: 1 of them }
  - { expect: { not: { request: { url: /_/reply, count: 1 } } }, max_wait_ms: 0, x-fails: not request }
  - { expect: { request: { url: /_/echo, count: 0 } } }
  - { if: { request: { url: /_/reply, count: 2 } }, do: log, text: two, x-skipped: true }
  - { if: { request: { url: /_/reply, count: 1 } }, do: log, text: one }
  - { do: eval, code: "void (get(), requestAnimationFrame(() => get()))", expect: { request: { url: /_/reply, count: 1 } }, x-fails: 2 of them }
  - { do: eval, code: "void get('?ms=100').then(() => get())", expect: { request: { url: /_/reply, status: 200, count: 1 } }, x-fails: 2 of them }
  - { do: eval, code: "void get('?ms=100').then(() => get())", expect: { request: { url: /_/reply, count: 1, save_as: got } }, x-fails: 2 of them }
  - { do: eval, code: "void (get(), setTimeout(get, 100))", expect: { request: { url: /_/reply, count: 1 } }, hold_ms: 5000, x-fails: 2 of them }
  - { do: eval, code: "void (get('?body=a'), setTimeout(get, 50))", expect: { request: { url: /_/reply, count: 2, save_as: got }, that: "vars.got.status == 200" } }
  - { do: eval, code: "void get('?ms=100&status=404')", expect: { request: { status: 404, count: 0 } }, x-fails: 1 of them }
  - { do: eval, code: "void get('?ms=60000')" }
  - { expect: { request: { status: 404, count: 0 } }, max_wait_ms: 100, x-fails: has no answer yet }
  - { do: nav, url: /_/drop, x-fails: could not open }
  - { expect: { request: { url: /_/reply, count: 0 } }, max_wait_ms: 100, x-fails: failed to load }
