import ElementPlus from "element-plus";
import "element-plus/dist/index.css";
import { createApp } from "vue";
import { showResult } from "../result.js";
import { countries, people } from "../sample-data.js";

createApp({
  data: () => ({ countries, people, open: false, email: "", role: "Viewer", shipTo: "", birthplace: "", start: "2024-03-10", newsletter: false }),
  methods: {
    showResult,
    /** @param {string} query */
    suggest: async (query) => countries.filter((name) => name.toLowerCase().includes(query.toLowerCase())).map((value) => ({ value })),
    invite() {
      showResult(`Invited ${this.email} as ${this.role}`);
      this.open = false;
    },
  },
}).use(ElementPlus).mount("#root");
