import "@shoelace-style/shoelace/dist/themes/light.css";
import "@shoelace-style/shoelace/dist/shoelace.js";
import { showResult } from "../result.js";

const form = document.querySelector("form");
const dialog = document.querySelector("sl-dialog");

form.addEventListener("submit", (event) => {
  event.preventDefault();
  showResult([...new FormData(form)].map(([name, value]) => `${name}=${value}`).sort().join(" "));
});
document.querySelector("sl-menu").addEventListener("sl-select", (event) => {
  if (event.detail.item.value === "delete") dialog.show();
});
dialog.querySelector("sl-button").addEventListener("click", () => {
  showResult(`Deleted because ${dialog.querySelector("sl-input").value}`);
  dialog.hide();
});
