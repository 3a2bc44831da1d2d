import { api, showError } from "./common.js";

const form = document.querySelector("form");

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    await api("POST", "/api/session", Object.fromEntries(new FormData(form)));
    location.assign("/products");
  } catch (error) {
    showError(error.message);
  }
});
