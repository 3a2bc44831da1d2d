import Sortable from "sortablejs";
import { showResult } from "../result.js";

const lists = [...document.querySelectorAll("ul")];

/** @param {HTMLElement} list */
function describe(list) {
  return `${list.ariaLabel}: ${[...list.children].map((item) => item.textContent).join(" ")}`;
}

for (const list of lists) {
  Sortable.create(list, {
    group: "board",
    animation: 150,
    // By default SortableJS uses native drag and drop. Its fallback follows pointer events.
    forceFallback: location.search === "?fallback",
    onEnd: () => showResult(lists.map(describe).join(" / ")),
  });
}
