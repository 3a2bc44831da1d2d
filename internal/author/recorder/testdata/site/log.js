// Writes what happened where a journey's last step can read it.
window.log = (text) => document.querySelector("output").append(`${text};`);
addEventListener("message", ({ data }) => window.log(data));
