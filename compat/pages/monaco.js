import { editor } from "monaco-editor";
import { showResult } from "../result.js";

self.MonacoEnvironment = { getWorker: () => new Worker("monaco.worker.js") };

const options = new URLSearchParams(location.search);
const code = editor.create(document.querySelector("#editor"), {
  value: Array.from({ length: Number(options.get("lines") ?? 3) }, (_, i) => `line ${i + 1}`).join("\n"),
  ariaLabel: "Code",
  editContext: options.get("input") !== "textarea",
  readOnly: options.has("locked"),
});
code.onDidChangeModelContent(() => showResult(JSON.stringify(code.getValue())));
