flow: probe
x-page: |
  <style>div { height: 3000px } div:hover { color: red }</style>
  <div></div>
  <script>onkeydown = (event) => { window.modified = event.shiftKey || event.ctrlKey; };</script>
steps:
  - expect: { url_is: "about:blank" }
  - { do: tab_list, save_as: tabs }
  - { do: nav, url: page }
  - { do: press, key: a }
  - do: eval
    save_as: found
    code: |
      const permission = async (name) => (await navigator.permissions.query({ name })).state;
      const isEmpty = async (iterable) => (await Array.fromAsync(await iterable)).length === 0;
      const sent = (await (await fetch('/_/echo')).json()).headers;
      const cached = Number(await (await fetch('/_/count?header=Cache-Control:max-age=600')).text());
      const clean = {
        tabs: vars.tabs.length === 1 && vars.tabs[0].tabId === 1,
        cookies: !sent.cookie,
        headers: !sent['x-left'] && !sent.authorization && !sent['user-agent'].includes('Left') && !sent['accept-language']?.includes('de'),
        credentials: (await fetch('/_/private')).status === 401,
        local: localStorage.length === 0,
        session: sessionStorage.length === 0,
        indexedDB: await isEmpty(indexedDB.databases()),
        caches: await isEmpty(caches.keys()),
        files: await isEmpty((await navigator.storage.getDirectory()).keys()),
        buckets: await isEmpty(navigator.storageBuckets.keys()),
        locks: await isEmpty((await navigator.locks.query()).held),
        serviceWorker: await isEmpty(navigator.serviceWorker.getRegistrations()) && !navigator.serviceWorker.controller,
        httpCache: Number(await (await fetch('/_/count')).text()) === cached + 1,
        name: window.name === '',
        history: history.length <= 2 && history.state === null && document.referrer === '' && opener === null,
        viewport: innerWidth === 1280 && innerHeight === 720 && devicePixelRatio === 1 && visualViewport.scale === 1 && scrollY === 0,
        touch: navigator.maxTouchPoints === 0,
        media: matchMedia('(prefers-color-scheme: light) and (prefers-reduced-motion: no-preference)').matches,
        locale: !navigator.language.startsWith('de') && !Intl.DateTimeFormat().resolvedOptions().locale.startsWith('de'),
        timezone: Intl.DateTimeFormat().resolvedOptions().timeZone !== 'Pacific/Chatham',
        clock: new Date().getFullYear() !== 2001,
        script: !('left' in window),
        online: navigator.onLine,
        permissions: await permission('geolocation') !== 'granted' && await permission('notifications') !== 'granted',
        pointer: !document.querySelector('div:hover'),
        modifiers: window.modified === false,
      };
      return Object.keys(clean).filter((key) => !clean[key]).join() || 'nothing';
  - expect: { equals: ["${vars.found}", nothing] }
