flow: aria-roles
desc: Implicit and explicit roles, and what hides them
steps:
  - { do: nav, url: /aria/roles.html }
  # Landmarks
  - expect: { element: { selector: "#top", role: banner }, count: 1 }
  - expect: { element: { selector: "#inner-header", role: banner }, count: 0 }
  - expect: { element: { selector: "#bottom", role: contentinfo }, count: 1 }
  - expect: { element: { selector: "#named-section", role: region }, count: 1 }
  - expect: { element: { selector: "#plain-section", role: region }, count: 0 }
  - expect: { element: { selector: "#named-form", role: form }, count: 1 }
  - expect: { element: { selector: "#plain-form", role: form }, count: 0 }
  - expect: { element: { selector: "#sidebar", role: complementary }, count: 1 }
  - expect: { element: { selector: "#remark", role: complementary }, count: 0 }
  # Controls
  - expect: { element: { selector: "#link", role: link }, count: 1 }
  - expect: { element: { selector: "#anchor", role: link }, count: 0 }
  - expect: { element: { selector: "#password", role: textbox }, count: 1 }
  - expect: { element: { selector: "#search", role: searchbox }, count: 1 }
  - expect: { element: { selector: "#suggesting", role: combobox }, count: 1 }
  - expect: { element: { selector: "#range", role: slider }, count: 1 }
  - expect: { element: { selector: "#upload", role: button }, count: 1 }
  - expect: { element: { selector: "#summary", role: button }, count: 1 }
  - expect: { element: { selector: "#single", role: combobox }, count: 1 }
  - expect: { element: { selector: "#several", role: listbox }, count: 1 }
  - expect: { element: { selector: "#editable", role: textbox }, count: 0 }
  # Tables and pictures
  - expect: { element: { selector: "#column", role: columnheader }, count: 1 }
  - expect: { element: { selector: "#row-head", role: rowheader }, count: 1 }
  - expect: { element: { selector: "#data", role: cell }, count: 1 }
  - expect: { element: { selector: "#grid-data", role: gridcell }, count: 1 }
  - expect: { element: { selector: "#photo", role: img }, count: 1 }
  - expect: { element: { selector: "#photo", role: image }, count: 1 }
  - expect: { element: { selector: "#ornament", role: img }, count: 0 }
  # The role attribute
  - expect: { element: { selector: "#fallback", role: switch }, count: 1 }
  - expect: { element: { selector: "#fallback", role: checkbox }, count: 0 }
  - expect: { element: { selector: "#demoted", role: heading }, count: 0 }
  - expect: { element: { selector: "#stubborn", role: button }, count: 1 }
  - expect: { element: { selector: "#layout-item", role: listitem }, count: 0 }
  # Hidden or not
  - expect: { element: { selector: "#muted", role: button }, count: 0 }
  - expect: { element: { selector: "#undisplayed", role: button }, count: 0 }
  - expect: { element: { selector: "#invisible", role: button }, count: 0 }
  - expect: { element: { selector: "#folded", role: button }, count: 0 }
  - expect: { element: { selector: "#unslotted", role: button }, count: 0 }
  - expect: { element: { selector: "#muted-by-slot", role: button }, count: 0 }
  - expect: { element: { selector: "#boxless", role: button }, count: 1 }
  - expect: { element: { selector: "#choice", role: option }, count: 1 }
  - { do: click, role: button, name: More }
  - expect: { element: { selector: "#folded", role: button }, count: 1 }
