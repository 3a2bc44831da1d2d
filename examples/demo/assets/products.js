import { api, showError } from "./common.js";

/** @typedef {{sku: string, name: string, category: string, quantity: number}} Product */

const LOW_STOCK = 5;
const search = document.querySelector("#search");
const summary = document.querySelector("#summary");
const notice = document.querySelector("#notice");
const retry = document.querySelector("#retry");
const importFile = document.querySelector("#import-file");
let latestLoad = 0;

/** @param {number} count */
function countOf(count) {
  return count === 1 ? "1 product" : `${count} products`;
}

/** @param {number} quantity */
function stockLevel(quantity) {
  if (quantity === 0) return { level: "out", label: "Sold out" };
  return quantity < LOW_STOCK ? { level: "low", label: "Running low" } : { level: "good", label: "In stock" };
}

/** @param {Product} product */
function productRow(product) {
  const row = document.querySelector("#row").content.firstElementChild.cloneNode(true);
  [product.name, product.sku, product.category, product.quantity].forEach((text, i) => (row.cells[i].textContent = text));
  const { level, label } = stockLevel(product.quantity);
  Object.assign(row.querySelector(".badge"), { className: `badge ${level}`, textContent: label });
  row.querySelector("button").addEventListener("click", () => {
    if (!confirm(`Delete ${product.name}?`)) return;
    change(api("DELETE", `/api/products/${product.sku}`).then(() => `Deleted ${product.name}.`));
  });
  return row;
}

async function load() {
  const thisLoad = ++latestLoad;
  const result = await api("GET", `/api/products?q=${encodeURIComponent(search.value)}`).catch((error) => error);
  if (thisLoad !== latestLoad) return;

  const failed = result instanceof Error;
  showError(failed ? result.message : "");
  retry.hidden = !failed;
  summary.textContent = failed ? "" : countOf(result.length);
  document.querySelector("tbody").replaceChildren(...(failed ? [] : result.map(productRow)));
}

/** @param {Promise<string>} outcome Resolves to the notice to show once the list is up to date. */
async function change(outcome) {
  notice.textContent = "";
  try {
    const message = await outcome;
    await load();
    notice.textContent = message;
  } catch (error) {
    showError(error.message);
  }
}

search.addEventListener("input", load);
retry.addEventListener("click", load);
document.querySelector("#import").addEventListener("click", () => importFile.click());
importFile.addEventListener("change", async () => {
  await change(api("POST", "/api/import", importFile.files[0]).then(({ imported }) => `Imported ${countOf(imported)}.`));
  importFile.value = "";
});

notice.textContent = sessionStorage.getItem("notice");
sessionStorage.removeItem("notice");
load();
