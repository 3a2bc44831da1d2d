flow: chart
desc: The bars keep their lengths and colour
steps:
  - { do: nav, url: /index.html }
  - expect:
      screenshot: sales
      element: { role: figure, name: Sales by region }
      mask: figcaption
