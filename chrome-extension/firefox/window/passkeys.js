// A virtual authenticator, which all tabs share.

/** @type {string | undefined} */
let authenticator;
/** @type {Set<string>} */
const counted = new Set();

const service = () => Cc['@mozilla.org/webauthn/service;1'].getService(Ci.nsIWebAuthnService);

/** @param {boolean} on */
export function usePasskeys(on) {
  if (on === (authenticator !== undefined)) return;
  counted.clear();
  if (!on) service().removeVirtualAuthenticator(authenticator);
  // It has resident keys and verifies its user, who always consents and passes.
  authenticator = on ? service().addVirtualAuthenticator('ctap2_1', 'internal', true, true, true, true) : undefined;
}

/** A key's first signature repeats the count of its registration, which a server takes for a cloned key. */
export function countPasskeyUse() {
  for (const { credentialId: id, isResidentCredential, rpId, privateKey, userHandle, signCount } of service().getCredentials(authenticator)) {
    if (counted.has(id)) continue;
    counted.add(id);
    service().removeCredential(authenticator, id);
    service().addCredential(authenticator, id, isResidentCredential, rpId, privateKey, userHandle, signCount + 1);
  }
}
