import { useState } from "react";

/** Three panels, each filled by an API call of its own. */
export function Report() {
  return (
    <main>
      <h1>Report</h1>
      {["profile", "orders", "invoices"].map((name) => <Panel key={name} name={name} />)}
    </main>
  );
}

/** @param {{name: string}} props */
function Panel({ name }) {
  const [text, setText] = useState("Not loaded");

  async function load() {
    setText("Loading…");
    const response = await fetch(`/api/${name}${location.search}`);
    setText((await response.json()).text);
  }

  return (
    <section>
      <button onClick={load}>Load {name}</button>
      <p role="status" aria-label={name}>{text}</p>
    </section>
  );
}
