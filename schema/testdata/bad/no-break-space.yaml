flow: pasted
steps:
  - do: click
    text: Save
