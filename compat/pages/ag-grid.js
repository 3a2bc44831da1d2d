import { AllCommunityModule, createGrid, ModuleRegistry } from "ag-grid-community";
import { showResult } from "../result.js";
import { countries } from "../sample-data.js";

ModuleRegistry.registerModules([AllCommunityModule]);

createGrid(document.getElementById("grid"), {
  rowData: Array.from({ length: 5000 }, (_, i) => ({
    order: `Order ${String(i + 1).padStart(4, "0")}`,
    country: countries[i % countries.length],
    total: 90000 - i * 10,
  })),
  columnDefs: [
    { field: "order", filter: true, floatingFilter: true },
    { field: "country", editable: true },
    { field: "total" },
  ],
  rowSelection: { mode: "multiRow" },
  onSelectionChanged: ({ api }) => showResult(`Picked ${api.getSelectedRows().map((row) => row.order)}`),
  onCellValueChanged: ({ data }) => showResult(`${data.order} goes to ${data.country}`),
});
