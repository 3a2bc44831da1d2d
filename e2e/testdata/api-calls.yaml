flow: queries-and-forms
steps:
  - { do: http, url: "/_/reply?status=201#top", query: { body: "a&b c", header: ["X-A:1", "X-A:2"] }, status: 201, save_as: got }
  - expect: { that: "vars.got.body == 'a&b c' && vars.got.headers['x-a'] == '1, 2'" }
  - { do: http, url: /_/echo, form: { jar: rice & beans, n: [1, 2] }, save_as: got }
  - expect:
      - that: vars.got.json.method == 'POST' && vars.got.json.body == 'jar=rice+%26+beans&n=1&n=2'
      - that: vars.got.json.headers['content-type'] == 'application/x-www-form-urlencoded'
  - do: http
    method: PUT
    url: /_/echo
    headers: { Content-Type: multipart/form-data }
    multipart: { doc: [{ file: files/note.txt }, { name: b.bin, base64: "QmVhbg==" }], title: Tea }
    save_as: got
  - do: eval
    code: |
      const { body, headers } = vars.got.json;
      const form = await new Response(body, { headers: { 'content-type': headers['content-type'] } }).formData();
      const parts = [...form].map(async ([name, part]) => `${name}=${part.name ? [part.name, part.type, (await part.text()).trim()] : part}`);
      return (await Promise.all(parts)).join(' ');
    save_as: parts
    expect: { that: "vars.parts == 'title=Tea doc=note.txt,text/plain,From disk doc=b.bin,application/octet-stream,Bean'" }
  - { do: http, url: /_/echo, multipart: { doc: { name: a, content: b, mime: "a b\nc: d" } }, x-fails: is not a media type }
---
flow: credentials-stay-with-their-origin
steps:
  - { do: http, url: /_/private, basic: { user: ada, password: lovelace } }
  - { do: http, url: /_/private, basic: { user: ada, password: byron-1815 }, x-fails: answered 401 }
  - { do: http, url: /_/reply, query: { status: 302, header: "Location:/_/private" }, basic: { user: ada, password: lovelace } }
  - do: http
    url: /_/reply
    query: { status: 302, header: "Location:${vars.other}../../_/private" }
    basic: { user: ada, password: lovelace }
    x-fails: answered 401
  - { do: http, url: "/_/echo?status=500", basic: { user: ada, password: lovelace }, x-fails: 'Basic [A-Za-z0-9]*\*\*\*' }
  - { do: http, url: /_/private, basic: { user: "a:b", password: lovelace }, x-fails: colon }
  - { do: http, url: /_/private, basic: { user: ada, password: lovelace }, headers: { authorization: Bearer abcdefgh }, x-fails: remove one }
  - { do: emulate, http_auth: { user: ada, password: lovelace } }
  - { do: http, url: /_/private, form: { a: b } }
---
flow: a-redirect-can-be-the-response
x-page: <p>Home</p>
steps:
  - { do: http, url: "/_/reply?status=302&header=Location:/_/echo", redirects: false, x-fails: '(?s)answered 302.*redirects to "/_/echo"' }
  - { do: http, url: "/_/reply?status=302&header=Location:/_/echo", status: 302, x-fails: answered 200 }
  - do: http
    url: /_/reply
    query: { status: 303, header: ["Location:/_/drop", "Set-Cookie:seen=1; Path=/"] }
    redirects: false
    status: 303
    save_as: got
    expect: { that: "vars.got.headers.location == '/_/drop'" }
  - { do: nav, url: page, expect: { js: "document.cookie === 'seen=1'" } }
