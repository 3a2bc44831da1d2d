ignore: ["(unclosed"]
steps:
  - expect: { url_matches: "*.html" }
  - expect: { url_matches: "a(?=b)" }
  - expect: { url_matches: '(a)\1' }
  - expect: { url_matches: '\Aa' }
  - expect: { url_matches: "[[:alpha:]]" }
  - expect: { url_matches: "a(?i)b" }
  - expect: { url_matches: "/^a$/i" }
