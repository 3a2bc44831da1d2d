import IMask from "imask";
import { showResult } from "../result.js";

const masks = {
  phone: { mask: "+{1} (000) 000-0000" },
  card: { mask: "0000 0000 0000 0000", lazy: false },
  amount: { mask: Number, scale: 2, radix: ".", thousandsSeparator: ",", padFractionalZeros: true },
};

for (const [id, options] of Object.entries(masks)) {
  const field = IMask(document.getElementById(id), options);
  field.on("accept", () => showResult(`${id} ${field.unmaskedValue}`));
}
