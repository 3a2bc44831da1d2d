steps:
  - do: nav
	url: /
