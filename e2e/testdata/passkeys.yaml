flow: a-passkey-signs-in-from-any-tab
emulate: { passkeys: true }
x-page: |
  <button onclick="register('required')">Register</button><button onclick="signIn()">Sign in</button>
  <button onclick="register('discouraged')">Add a key</button><button onclick="signIn([{ type: 'public-key', id: bytes(localStorage.id) }])">Use the key</button>
  <button onclick="window.open('page?now')">Popup</button>
  <script>
    const challenge = new Uint8Array(16);
    const bytes = (text) => new Uint8Array(JSON.parse(text));
    const text = (buffer) => JSON.stringify([...new Uint8Array(buffer)]);
    async function register(residentKey) {
      const { rawId, response } = await navigator.credentials.create({ publicKey: {
        challenge, attestation: 'direct', rp: { name: 'Shop' }, user: { id: new TextEncoder().encode(residentKey), name: 'ada', displayName: 'Ada' },
        pubKeyCredParams: [{ type: 'public-key', alg: -7 }], authenticatorSelection: { residentKey, userVerification: 'required' },
      } });
      localStorage.id = text(rawId);
      localStorage.uses = new DataView(response.getAuthenticatorData()).getUint32(33);
      note('registered ' + residentKey);
    }
    // A server takes a count of uses that does not grow for a cloned key.
    const signIn = (allowCredentials) => navigator.credentials.get({ publicKey: { challenge, allowCredentials, userVerification: 'required' } }).then(({ rawId, response }) => {
      const uses = new DataView(response.authenticatorData).getUint32(33);
      note(text(rawId) === localStorage.id && uses > localStorage.uses ? `welcome${allowCredentials ? ' key' : ''}` : 'cloned');
      localStorage.uses = uses;
    }, (error) => note(error.name));
    if (location.search) onload = () => signIn();
  </script>
steps:
  - { do: nav, url: "${vars.other}page" }
  - { do: click, text: Sign in, expect: { text: NotAllowedError } }
  - { do: click, text: Register, expect: { text: registered } }
  - { do: nav, url: page }
  - { do: nav, url: "${vars.other}page" }
  - { do: click, text: Sign in, expect: { text: welcome } }
  # In Firefox a popup opens behind its opener, and may not ask.
  - if: { that: 'run.browser == "chromium"' }
    x-firefox: { x-skipped: true }
    steps:
      - { do: click, text: Popup }
      - { do: tab_activate, index: 1, expect: { text: welcome } }
      - { do: tab_close }
  - { do: reload }
  - { do: click, text: Sign in, expect: { text: welcome } }
  - { do: click, text: Add a key, expect: { text: registered discouraged } }
  - { do: tab_open, url: "${vars.other}page" }
  - { do: click, text: Use the key, expect: { text: welcome key } }
  - { do: emulate, passkeys: false }
  - { expect: { js: PublicKeyCredential.isUserVerifyingPlatformAuthenticatorAvailable() }, max_wait_ms: 0, x-fails: js did not hold }
