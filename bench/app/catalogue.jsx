import { useState } from "react";

const ROWS = 1000;

/** A table of 10,000 elements: ten in each row. */
export function Catalogue() {
  return (
    <table>
      <tbody>{Array.from({ length: ROWS }, (_, i) => <Row key={i} number={i} />)}</tbody>
    </table>
  );
}

/** @param {{number: number}} props */
function Row({ number }) {
  const [reserved, setReserved] = useState(false);
  const item = `item ${String(number).padStart(4, "0")}`;
  return (
    <tr>
      <td><a href={`#${number}`}>About {item}</a></td>
      <td><span>Aisle {number % 40}</span></td>
      <td><b>{(number * 7) % 100}</b> in <i>stock</i></td>
      <td><button onClick={() => setReserved(!reserved)}>{reserved ? "Release" : "Reserve"} {item}</button></td>
    </tr>
  );
}
