flow: book-parcel
desc: The price rises above 2 kg
data_file: parcels.csv
fixtures:
  email: { gen: email, unique: true }
  reference: { gen: pattern, pattern: "PK-####" }
steps:
  - { do: nav, url: /index.html }
  - { do: type, label: Email, text: "${vars.email}" }
  - { do: type, label: Reference, text: "${vars.reference}" }
  - { do: type, label: Weight, text: "${vars.weight}" }
  - { do: click, role: button, name: Book }
  - expect:
      element: { role: status }
      text_is: "${vars.reference} is booked for ${vars.email} at €${vars.price}"
