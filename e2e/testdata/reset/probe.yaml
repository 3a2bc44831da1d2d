flow: probe
x-page: |
  <style>div { height: 3000px } div:hover { color: red }</style>
  <div></div>
  <script>
    const activated = navigator.userActivation.hasBeenActive;
    onkeydown = (event) => { window.modified = event.shiftKey || event.ctrlKey; };
  </script>
steps:
  - expect: { url_is: "about:blank" }
  - { do: tab_list, save_as: tabs }
  - { do: nav, url: /_/connection }
  - { do: read, selector: body, save_as: reused }
  - { do: http, url: "/_/release?key=${vars.key}" }
  - { do: nav, url: page }
  - { do: press, key: a }
  - do: eval
    save_as: seen
    code: |
      const list = async (iterable) => Array.fromAsync(await iterable, (item) => item.name ?? item.scope ?? item);
      const number = async (url) => Number(await (await fetch(url)).text());
      const permissions = ['geolocation', 'notifications', 'clipboard-read', 'midi'].map(async (name) => (await navigator.permissions.query({ name }).catch(() => ({}))).state);
      await number('/_/count?header=Cache-Control:max-age=600');
      const src = '/_/count?header=Cache-Control:max-age=600&header=Content-Type:text/javascript';
      await new Promise((onload) => document.head.append(Object.assign(document.createElement('script'), { src, onload })));
      const socket = new WebSocket(`ws://${location.host}/_/socket`);
      const state = {
        activated,
        socket: await new Promise((resolve) => { socket.onopen = socket.onerror = (event) => resolve(event.type); }),
        tabs: vars.tabs.map((tab) => tab.tabId),
        credentials: (await fetch('/_/private')).status,
        local: { ...localStorage },
        session: { ...sessionStorage },
        indexedDB: await list(indexedDB.databases()),
        caches: await caches.keys(),
        files: await list((await navigator.storage.getDirectory()).keys()),
        buckets: await navigator.storageBuckets?.keys(),
        locks: await list((await navigator.locks.query()).held),
        serviceWorkers: await list(navigator.serviceWorker.getRegistrations()),
        controlled: navigator.serviceWorker.controller !== null,
        fromCache: performance.getEntriesByType('resource').filter((each) => each.name.includes('/count')).map((each) => each.transferSize === 0),
        name,
        history: [history.length, history.state, document.referrer, opener === null],
        viewport: [innerWidth, innerHeight, devicePixelRatio, visualViewport.scale, scrollY, screen.width],
        touch: [navigator.maxTouchPoints, 'ontouchstart' in window],
        media: ['hover: hover', 'pointer: fine', 'prefers-color-scheme: dark', 'prefers-reduced-motion: reduce', 'scripting: enabled'].map((query) => matchMedia(`(${query})`).matches),
        print: matchMedia('print').matches,
        passkeys: await PublicKeyCredential.isUserVerifyingPlatformAuthenticatorAvailable(),
        patched: Object.getOwnPropertySymbols(window).map(String),
        agent: [navigator.userAgent, navigator.userAgentData?.mobile, navigator.languages],
        intl: Intl.DateTimeFormat().resolvedOptions(),
        year: new Date().getFullYear(),
        scripts: ['left' in window, 'devtoolsFormatters' in window, 'flowctlSocket' in window],
        online: navigator.onLine,
        permissions: await Promise.all(permissions),
        hovered: document.querySelector('div:hover') !== null,
        modified: window.modified,
        headers: { ...(await (await fetch('/_/echo')).json()).headers, referer: undefined },
      };
      // Only where there may be one, since such a worker rules the next reset out.
      if ((await fetch('long-lived.js')).ok) {
        state.visits = await new Promise((resolve) => { new SharedWorker('long-lived.js', { extendedLifetime: true }).port.onmessage = (event) => resolve(event.data); });
      }
      return { state, reused: vars.reused === 'true' };
  # A shared worker that the last flow had must start afresh, and be heard.
  - if: { js: "(await fetch('short-lived.js')).ok" }
    steps:
      - { do: route, url: /_/reply, body: mocked }
      - { do: eval, code: "new Promise((resolve) => { window.kept = new SharedWorker('short-lived.js'); kept.port.onmessage = ({ data }) => resolve(data.join()); })", save_as: told }
      - { expect: { equals: ["${vars.told}", "1,mocked"] } }
