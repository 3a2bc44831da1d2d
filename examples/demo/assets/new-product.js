import { api, showError } from "./common.js";

const form = document.querySelector("form");
const fields = [...form.querySelectorAll("input, select")];

/** @param {Record<string, string>} faults What is wrong, by field name. */
function showFaults(faults) {
  for (const field of fields) {
    field.setAttribute("aria-invalid", String(field.name in faults));
    document.getElementById(`${field.name}-fault`).textContent = faults[field.name] ?? "";
  }
  fields.find((field) => field.name in faults)?.focus();
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const invalid = fields.filter((field) => !field.validity.valid);
  showError("");
  showFaults(Object.fromEntries(invalid.map((field) => [field.name, field.dataset.fault])));
  if (invalid.length > 0) return;

  const values = Object.fromEntries(new FormData(form));
  try {
    const product = await api("POST", "/api/products", { ...values, quantity: Number(values.quantity) });
    sessionStorage.setItem("notice", `Added ${product.name}.`);
    location.assign("/products");
  } catch (error) {
    showError(error.message);
    showFaults(error.fields);
  }
});
