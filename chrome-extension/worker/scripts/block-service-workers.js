// Runs in the page's own world.

/** @param {boolean} blocked Whether registering fails, as it does where a person has forbidden it. */
export function blockServiceWorkers(blocked) {
  const key = Symbol.for('flowctl.serviceWorkers');
  const scope = /** @type {any} */ (globalThis);
  const installed = key in scope;
  Object.defineProperty(scope, key, { value: blocked, configurable: true });
  const prototype = scope.ServiceWorkerContainer?.prototype;
  if (installed || !prototype) return;
  prototype.register = new Proxy(prototype.register, {
    apply(native, self, args) {
      if (!scope[key]) return Reflect.apply(native, self, args);
      const refusal = Promise.reject(new DOMException('Failed to register a ServiceWorker: the flow has service_workers: block.', 'SecurityError'));
      // A page that does not look at the outcome has no error.
      refusal.catch(() => {});
      return refusal;
    },
  });
}
