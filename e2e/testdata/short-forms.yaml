flow: storage-whole-and-as-json
x-page: <p>Shop</p>
steps:
  - { do: nav, url: page }
  - { do: storage, save_as: none, expect: { js: "JSON.stringify(vars.none) === '{}'" } }
  - { do: storage, key: cart, value: { items: [1, "2"], open: true } }
  - { do: storage, key: key, value: [a, { b: null }] }
  - { do: storage, area: session, key: price, value: 1.50 }
  - { do: storage, save_as: all }
  - expect: { equals: ["${vars.all.cart}", '{"items":[1,"2"],"open":true}'] }
  - expect: { equals: ["${vars.all.key}", '["a",{"b":null}]'] }
  - { do: storage, key: cart, value: null, expect: { js: "localStorage.length === 1 && sessionStorage.price === '1.50'" } }
---
flow: bare-scroll
x-page: <p style="height:9999px">Long</p>
steps:
  - { do: nav, url: page }
  - { do: scroll, expect: { js: scrollY === 600 } }
  - { do: scroll, dx: 0, expect: { js: scrollY === 600 } }
---
flow: a-cookie-is-encoded-only-if-it-must-be
max_wait_ms: 0
x-page: <p>Shop</p>
steps:
  - { do: nav, url: page, max_wait_ms: 30000 }
  - { do: cookies, op: set, name: c, value: "a; b", expect: { js: "document.cookie === 'c=a%3B%20b'" } }
  - { do: cookies, op: set, name: c, value: "a\nb", expect: { js: "document.cookie === 'c=a%0Ab'" } }
  - { do: cookies, op: set, name: c, value: " a", expect: { js: "document.cookie === 'c=%20a'" } }
  - { do: cookies, op: set, name: c, value: "é 50%3B,=", expect: { js: "document.cookie === 'c=é 50%3B,='" } }
---
flow: eval-gives-its-last-expression
max_wait_ms: 30000
x-page: <meta http-equiv="Content-Security-Policy" content="script-src 'none'"><p>Strict</p>
steps:
  - { do: nav, url: page }
  - { do: eval, code: "const a = 1; a + 1", save_as: v, expect: { equals: ["${vars.v}", 2] } }
  - { do: eval, code: "const a = 2\na + vars.v; // sum; 9", save_as: v, expect: { equals: ["${vars.v}", 4] } }
  - { do: eval, code: "function f() { return ')' } f() + '; 1'", save_as: v, expect: { equals: ["${vars.v}", "); 1"] } }
  - { do: eval, code: "let n = 1;\nn\n+ 2\n- 1", save_as: v, expect: { equals: ["${vars.v}", 2] } }
  - { do: eval, code: "let n = 1\n++n", save_as: v, expect: { equals: ["${vars.v}", 2] } }
  - { do: eval, code: "let n = 1; `a;\n` + n /* ; 5 */", save_as: v, expect: { js: "vars.v === 'a;\\n1'" } }
  - { do: eval, code: "var own = 3; ({\n  own,\n})", save_as: v, expect: { js: "vars.v.own === 3 && !('own' in window)" } }
---
flow: a-last-statement-does-what-it-did
x-page: <p>Shop</p>
steps:
  - { do: nav, url: page }
  - { do: eval, code: "window.n = 0; for (const i of [1, 2, 3])\n n += i", save_as: v, expect: { js: "n === 6 && vars.v === null" } }
  - { do: eval, code: "n = 0; if (n)\n n = 5", expect: { js: n === 0 } }
  - { do: eval, code: "const list = [4, 5]\n[1]", save_as: v, expect: { js: vars.v === null } }
  - { do: eval, code: "n = late(); function late() { return 7 }", expect: { js: n === 7 } }
  - { do: eval, code: "n = 0; window.f = () => n++", save_as: v, expect: { js: "n === 0 && vars.v === null" } }
  - { do: eval, code: "n = 0; new Promise(() => {})", save_as: v, expect: { js: vars.v === null } }
  - { do: eval, code: "n = 0; window.it = [8].values()", expect: { js: it.next().value === 8 } }
  - { do: eval, code: "n = 0; ({ get bad() { throw 1 } })", save_as: v, expect: { js: vars.v === null } }
  - { do: eval, code: "let o = {}; for (let i = 0; i < 60; i++) o = { a: o, b: o }; window.big = o", save_as: v, expect: { js: vars.v === null } }
  - { do: eval, code: "if (n) return 1; 2", save_as: v, expect: { js: vars.v === null } }
  - { do: eval, code: "const a = await 3; return a", save_as: v, expect: { js: vars.v === 3 } }
  - { do: eval, code: "await (n = 4); n", save_as: v, expect: { js: "n === 4 && vars.v === null" } }
  - { do: eval, code: "n = 1; missing()", x-fails: threw ReferenceError }
  - { do: eval, code: "n = {} n", x-fails: does not parse }
  - { do: eval, code: "throw ''", x-fails: threw a value with no message }
---
flow: no-check-rests-on-a-last-expression
max_wait_ms: 0
x-page: <p>Shop</p>
steps:
  - { do: nav, url: page, max_wait_ms: 30000 }
  - { expect: { js: "1 === 2; true" }, x-fails: statements with no return }
  - { expect: { not: { js: "true; false" } }, x-fails: statements with no return }
  - { expect: { js: "const f = () => { return 1 }; f()" }, x-fails: statements with no return }
  - { expect: { not: { js: "const f = () => { return 1 }; f()" } }, x-fails: statements with no return }
  - { do: log, text: never, if: { js: "const a = 1; a" }, x-fails: statements with no return }
  - expect: { js: "const a = 1; return a" }
