export const people = [
  { name: "Mira", age: 41 },
  { name: "Anton", age: 29 },
  { name: "Zoe", age: 35 },
  { name: "Kofi", age: 52 },
];

export const countries = ["Austria", "Australia", "Brazil", "Canada", "Denmark", "Egypt", "Finland", "Ghana", "Hungary", "India",
  "Japan", "Kenya", "Latvia", "Mexico", "Norway", "Oman", "Peru", "Qatar", "Romania", "Spain", "Tunisia", "Uruguay", "Vietnam", "Zambia"];
