// What has happened since an action's input was sent: all that request, websocket, console, dialog and download checks may see.

const KEPT_EVENTS = 50000;
const KEPT_CHARS = 32e6;

/**
 * A list that says when it is no longer whole, so that nothing is taken to be absent from it.
 * @template T
 */
export class BoundedList {
  constructor() {
    /** @type {T[]} */
    this.items = [];
    this.chars = 0;
    this.overflowed = false;
  }

  /**
   * @param {T} item
   * @param {number} chars
   */
  add(item, chars) {
    if (this.items.length >= KEPT_EVENTS || this.chars + chars > KEPT_CHARS) {
      this.overflowed = true;
      return;
    }
    this.items.push(item);
    this.chars += chars;
  }
}

/** @type {(list: BoundedList<unknown>, what: string) => string | undefined} */
export function overflowOf({ overflowed, items }, what) {
  return overflowed ? `there were more ${what} than the ${items.length} that could be kept` : undefined;
}

export class EventWindow {
  /** @param {number} number Downloads are kept by the runner, which knows their window by this. */
  constructor(number) {
    this.number = number;
    /** @type {BoundedList<{text: string}>} */
    this.dialogs = new BoundedList();
    /** @type {BoundedList<{text: string, cut?: boolean}>} */
    this.console = new BoundedList();
    /** @type {BoundedList<Exchange>} */
    this.requests = new BoundedList();
    /** @type {BoundedList<SocketMessage>} */
    this.messages = new BoundedList();
    /** @type {{url: string, begun: boolean, asked: boolean}[]} The page's word of a download and the browser's come in either order. */
    this.downloads = [];
    /** How many tabs the session will have had once those that the page has opened are there. */
    this.tabsAnnounced = 0;
  }
}
