// A virtual authenticator, which all tabs share.

/** @type {string | undefined} */
let authenticator;

/** @param {boolean} on */
export function usePasskeys(on) {
  if (on === (authenticator !== undefined)) return;
  const service = Cc['@mozilla.org/webauthn/service;1'].getService(Ci.nsIWebAuthnService);
  Services.prefs.setBoolPref('security.webauth.webauthn_enable_softtoken', on);
  Services.prefs.setBoolPref('security.webauth.webauthn_enable_usbtoken', !on);
  if (!on) service.removeVirtualAuthenticator(authenticator);
  // It has resident keys and verifies its user, who always consents and passes.
  authenticator = on ? service.addVirtualAuthenticator('ctap2_1', 'internal', true, true, true, true) : undefined;
}
