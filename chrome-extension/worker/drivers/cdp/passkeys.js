// A virtual authenticator. The browser gives each tab its own, so they are kept alike.

import { ignore } from '../../problems.js';

const OPTIONS = {
  protocol: 'ctap2', ctap2Version: 'ctap2_1', transport: 'internal', hasResidentKey: true, hasUserVerification: true, isUserVerified: true, automaticPresenceSimulation: true,
};

/** @type {WeakMap<Channel, {id: Promise<string>, holds: Map<string, unknown>}>} */
const authenticators = new WeakMap();

/** @type {Translations[string]} */
function report({ credential, credentialId: id = credential.credentialId }, channel) {
  const holds = authenticators.get(channel)?.holds;
  if (credential) holds?.set(id, credential);
  else holds?.delete(id);
  channel.emit('onPasskey', { id, passkey: credential });
}

/** @type {Translations} */
export const PASSKEY_EVENTS = {
  'WebAuthn.credentialAdded': report,
  'WebAuthn.credentialAsserted': report,
  'WebAuthn.credentialUpdated': report,
  'WebAuthn.credentialDeleted': report,
};

/** @type {(channel: Channel, setup: Setup, starting: boolean) => Promise<unknown>} */
export async function applyPasskeys(channel, { passkeys, keyring = new Map() }, starting) {
  if (starting) authenticators.delete(channel);
  if (!passkeys) return authenticators.delete(channel) && channel.send('WebAuthn.disable');
  const authenticator = authenticators.get(channel) ?? { id: addAuthenticator(channel), holds: new Map() };
  authenticators.set(channel, authenticator);
  const authenticatorId = await authenticator.id;
  const { holds } = authenticator;
  const stale = Array.from(holds.keys()).filter((each) => holds.get(each) !== keyring.get(each));
  const missing = Array.from(keyring).filter(([each, credential]) => holds.get(each) !== credential);
  authenticator.holds = new Map(keyring);
  return Promise.all([
    ...stale.map((credentialId) => channel.send('WebAuthn.removeCredential', { authenticatorId, credentialId }).catch(ignore)),
    ...missing.map(([, credential]) => channel.send('WebAuthn.addCredential', { authenticatorId, credential })),
  ]);
}

/** @param {Channel} channel */
async function addAuthenticator(channel) {
  const [, { authenticatorId }] = await Promise.all([channel.send('WebAuthn.enable', { enableUI: false }), channel.send('WebAuthn.addVirtualAuthenticator', { options: OPTIONS })]);
  return authenticatorId;
}
