flow: the-reply-is-changed
fail_on: [http_5xx]
x-page: |
  <script>
    const get = (url, options) => fetch(url, options).then(async (reply) => `${reply.status} ${reply.headers.get('x-shelf')} ${await reply.text()}`, () => 'failed');
    const jar = '?body=' + encodeURIComponent('{"id":12345678901234567890,"tea":{"name":"Assam","old":1},"tags":[1,2]}');
  </script>
steps:
  - { do: route, url: "/_/{reply,packed}", passthrough: true, merge: { tea: { old: null, price: 98765432109876543210 }, tags: [é] } }
  - { do: nav, url: page }
  - do: eval
    code: get('/_/packed' + jar)
    save_as: got
    expect: { equals: ["${vars.got}", '200 null {"id":12345678901234567890,"tea":{"name":"Assam","price":98765432109876543210},"tags":["é"]}'] }
  - { do: eval, code: "get('/_/reply?body=words').then(note)", expect: { text: failed }, x-warns: "which is not JSON" }
  - { do: route, url: /_/count, passthrough: true, merge: { moved: true } }
  - { do: eval, code: "get('/_/count?status=302&header=Location:/_/echo').then(note)", expect: { text: '"moved":true' } }
  - { do: route, url: /_/reply, passthrough: true, status: 201 }
  - do: eval
    code: get('/_/reply?status=500&body=real&header=X-Shelf:low').then(note)
    expect: { text: 201 low real, request: { status: 201 }, not: { request: { status: 500 } } }
  - { do: route, url: /_/reply, passthrough: true, headers: { x-shelf: top }, times: 1 }
  - { do: eval, code: "get('/_/reply?body=real&header=X-Shelf:low').then(note)", expect: { text: 200 top real } }
  - { do: route, url: /_/drop, passthrough: true, status: 200 }
  - { do: eval, code: "get('/_/drop').then((got) => note('drop ' + got))", expect: { text: drop failed } }
  - { do: route, url: /_/echo, passthrough: true, delay_ms: 150 }
  - do: eval
    code: |
      const began = performance.now();
      const got = await get('/_/echo', { method: 'POST', body: 'tea' });
      note(`${got.includes('"body":"tea"')} ${performance.now() - began > 140}`);
    expect: { text: true true }
  - { do: route, url: /_/echo, passthrough: false, merge: {}, x-fails: "needs passthrough: true" }
---
flow: a-page-gets-a-header
x-page: <p>Shop</p><script>note('ran')</script>
steps:
  - { do: route, url: page, passthrough: true, headers: { content-security-policy: "script-src 'none'" } }
  - { do: nav, url: page, expect: { text: Shop, no_text: ran } }
---
flow: a-download-is-changed
x-page: <a download href="/_/download?name=a.json&body={}">Save</a>
steps:
  - { do: route, url: /_/download, passthrough: true, merge: { tea: 1 } }
  - { do: nav, url: page }
  - { do: click, text: Save, expect: { download: { name: a.json, contains: tea }, request: { url: /_/download, status: 200 } } }
---
flow: a-gate-holds-a-mock
fail_on: [request_failed]
x-page: <button onclick="fetch('/_/reply').then((reply) => reply.text()).then((text) => note(text + ++window.loads))">Load</button><script>loads = 0</script>
steps:
  - { do: route, url: /_/reply, gate: list, body: jar }
  - { do: nav, url: page }
  - { do: release, gate: lists, x-fails: 'no route has the gate "lists".*there is the gate "list"' }
  - { do: click, text: Load, expect: { request: { url: /_/reply, count: 1 }, no_text: jar }, hold_ms: 100 }
  - { expect: { not: { request: { url: /_/reply } } }, x-fails: not request }
  - { expect: { not: { request: { status: 200 } } }, max_wait_ms: 50, x-fails: 'is held at the gate "list"' }
  - { do: release, gate: list, expect: { text: jar1, request: { url: /_/reply, status: 200, count: 1 } } }
  - { do: click, text: Load, expect: { text: jar2 } }
  - { do: release, gate: list }
  - { do: route, url: /_/reply, gate: list, body: tin }
  - { do: click, text: Load, expect: { request: { url: /_/reply }, no_text: tin } }
  - { do: route, url: /_/reply, remove: true }
  - { do: release, gate: list, expect: { text: tin3 } }
  - { do: route, url: /_/reply, gate: early, body: box }
  - { do: release, gate: early, auto_wait_ms: 0, x-warns: no request reached the gate }
  - { do: click, text: Load, expect: { text: box4 } }
  - { do: route, url: /_/reply, gate: never, body: bag }
  - { do: click, text: Load, expect: { request: { url: /_/reply } } }
---
flow: a-gate-holds-the-real-reply
fail_on: [http_5xx]
x-page: <script>const load = () => void fetch('/_/reply?status=503').then((reply) => note(reply.status))</script>
steps:
  - { do: route, url: /_/reply, passthrough: true, gate: slow }
  - { do: nav, url: page }
  - { do: eval, code: load(), expect: { no_text: "503" }, hold_ms: 100 }
  - { expect: { request: { status: 503 } }, max_wait_ms: 0, x-fails: no answer yet }
  - { do: release, gate: slow, expect: { text: "503" }, x-fails: "http_5xx: GET .* answered 503" }
---
flow: a-gate-cannot-hold-the-page
steps:
  - { do: route, url: page, gate: door, body: Shop }
  - { do: nav, url: page, max_wait_ms: 2000, x-fails: did not answer, x-warns: the gate "door" holds the page }
