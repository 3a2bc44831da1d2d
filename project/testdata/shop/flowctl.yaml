projects:
  desktop: {}
  phone: { tag: smoke }
