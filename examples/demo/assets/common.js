/** An error from the API, with what is wrong in each form field. */
export class ApiError extends Error {
  /** @param {{error?: string, fields?: Record<string, string>}} problem */
  constructor(problem) {
    super(problem.error ?? "The server could not answer.");
    this.fields = problem.fields ?? {};
  }
}

/**
 * Calls the API. Every failure is an ApiError.
 * @param {string} method
 * @param {string} path
 * @param {object} [body] A file is sent as it is, anything else as JSON.
 * @returns {Promise<any>}
 */
export async function api(method, path, body) {
  const response = await fetch(path, { method, body: body instanceof Blob ? body : JSON.stringify(body) }).catch(() => {
    throw new ApiError({ error: "The server could not be reached." });
  });
  const reply = await response.json().catch(() => ({}));
  if (!response.ok) throw new ApiError(reply);
  return reply;
}

/** @param {string} message An empty one hides the alert. */
export function showError(message) {
  document.querySelector("#error").textContent = message;
}

document.querySelector("#sign-out")?.addEventListener("click", () => {
  api("DELETE", "/api/session").then(
    () => location.assign("/login"),
    (error) => showError(error.message),
  );
});
