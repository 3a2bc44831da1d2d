flow: aria-hidden-text-is-no-name
desc: Text that is hidden inside a button does not name it
steps:
  - { do: nav, url: /aria/names.html }
  - { do: click, role: button, name: Pay never, auto_wait_ms: 0, x-fails: "nothing matches .*Pay never" }
