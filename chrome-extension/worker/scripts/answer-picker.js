// Runs in the page's own world.

/**
 * The debugger can only cancel showOpenFilePicker, so a file input asks in its place.
 * The page gets real handles, of copies in its private file system.
 * @returns {() => unknown} Restores the picker, and waits for the copies.
 */
export function answerPicker() {
  const page = /** @type {any} */ (globalThis);
  const original = page.showOpenFilePicker;
  // The browser refuses it in a frame of another origin, and so must this.
  if (!original || Array.from(location.ancestorOrigins).slice(-1).some((top) => top !== origin)) return () => {};
  /** @type {Promise<unknown> | undefined} */
  let copied;

  /** @param {File} file */
  async function copy(file) {
    const uploads = await (await navigator.storage.getDirectory()).getDirectoryHandle('.flowctl-uploads', { create: true });
    const folder = await uploads.getDirectoryHandle(crypto.randomUUID(), { create: true });
    const handle = await folder.getFileHandle(file.name, { create: true });
    await file.stream().pipeTo(await handle.createWritable());
    return handle;
  }

  /** @param {{accept?: Record<string, string | string[]>}} type */
  const isValid = ({ accept = {} }) => Object.entries(accept).every(([mime, endings]) => mime.includes('/') && [endings].flat().every((ending) => /^\.[a-z\d+.]{1,15}$/i.test(ending)));

  const picker = (page.showOpenFilePicker = (/** @type {{multiple?: boolean, types?: []}} */ options = {}) => new Promise((resolve) => {
    const { multiple = false, types = [] } = options;
    // The browser's own refusal.
    if (!types.every(isValid)) {
      resolve(original.call(page, options));
      return;
    }
    const input = Object.assign(document.createElement('input'), { type: 'file', multiple });
    input.onchange = () => resolve((copied = Promise.all(Array.from(input.files ?? [], copy))));
    input.showPicker();
  }));
  return () => {
    if (page.showOpenFilePicker === picker) page.showOpenFilePicker = original;
    return copied;
  };
}
