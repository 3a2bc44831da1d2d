steps: [{ do: nav, url: / }]
