// Runs on the blank page that a reset leaves a tab at.

/** Clears what belongs to the tab, and says what else the browser remembers. */
export async function forgetTabState() {
  window.name = '';
  sessionStorage.clear();
  // Those that a page can ask for, and that start out undecided where it may ask.
  const names = [
    'camera', 'clipboard-read', 'display-capture', 'geolocation', 'idle-detection', 'local-fonts', 'local-network-access',
    'microphone', 'midi', 'notifications', 'persistent-storage', 'window-management',
  ];
  const states = isSecureContext ? await Promise.allSettled(names.map((name) => navigator.permissions.query(/** @type {any} */ ({ name })))) : [];
  const decided = names[states.findIndex((state) => state.status === 'fulfilled' && state.value.state !== 'prompt')];
  return { origin, decided };
}
