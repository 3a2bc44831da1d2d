import Quill from "quill";
import "quill/dist/quill.snow.css";
import { showResult } from "../result.js";

const quill = new Quill("#editor", { theme: "snow" });
// Quill leaves naming the editor to the app.
quill.root.setAttribute("role", "textbox");
quill.root.setAttribute("aria-label", "Message");
quill.on("text-change", () => showResult(quill.getSemanticHTML().replaceAll("&nbsp;", " ")));
