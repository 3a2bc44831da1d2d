// Runs in the page's own world.

/**
 * A drop's files can be reached only while its event lasts, so a page that has not asked by then does not have them.
 * @returns {() => boolean} Restores the page's getters, and says whether it asked.
 */
export function watchFileReads() {
  const { prototype } = DataTransfer;
  const files = Object.getOwnPropertyDescriptor(prototype, 'files')?.get;
  let asked = false;
  const restorers = ['files', 'items'].map((name) => {
    const original = Object.getOwnPropertyDescriptor(prototype, name) ?? {};
    Object.defineProperty(prototype, name, {
      get() {
        // Until the drop, the list is empty.
        asked ||= files?.call(this).length > 0;
        return original.get?.call(this);
      },
    });
    return () => Object.defineProperty(prototype, name, original);
  });
  return () => {
    for (const restore of restorers) restore();
    return asked;
  };
}
