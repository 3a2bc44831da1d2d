name: keys
base-url: http://localhost
workers: 2
viewport: { width: 1, height: 1 }
steps:
  - { do: clik, selector: a, retry: 11 }
  - { do: goto, url: / }
  - { do: click, selecter: a }
  - { do: click, selector: a, url: / }
  - { do: click, selector: a, timeout: 100 }
  - { do: click, selector: a, url_contains: /home }
  - { do: nav, url: /, selector: a }
  - { action: click, selector: a }
  - click: "#save"
  - { selector: a }
  - { desc: nothing }
  - reload
  - { do: click, bid: 3 }
  - { do: click, target: { role: button, nme: Save } }
  - { do: click, selector: a, selector: b }
  - { id: twice, do: back }
  - { id: twice, do: back }
  - { id: s01, do: back }
  - { do: emulate, viewport: { width: 1, height: 1, depth: 1 } }
  - { expect: { text: a }, save_as: b }
