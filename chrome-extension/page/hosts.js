// The elements that can have a shadow root. Attaching one fires no event, so every look asks them all;
// following the tree's changes spares it the rest of the page.

const SHADOW_HOST_TAGS = new Set('article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span'.split(' '));

/** After this many changes between two looks it is cheaper to start afresh. */
const FOLLOWED_CHANGES = 200;

/** @type {WeakMap<Node, {hosts: Set<Element>, changes: MutationRecord[], observer: MutationObserver}>} */
const hostIndexes = new WeakMap();

/** @param {Element} element */
export function isCustomTag({ localName }) {
  // On a form it may be a field of that name.
  return typeof localName === 'string' && localName.includes('-');
}

/** @param {Element} element */
export function mayHostShadow(element) {
  return SHADOW_HOST_TAGS.has(element.localName) || isCustomTag(element);
}

/**
 * @param {Document | ShadowRoot} root
 * @returns {Set<Element>}
 */
export function possibleHostsIn(root) {
  const index = hostIndexes.get(root) ?? indexHosts(root);
  const { hosts } = index;
  const changes = [...index.changes.splice(0), ...index.observer.takeRecords()];
  const isElement = (/** @type {Node} */ node) => node instanceof Element;
  for (const node of changes.flatMap(({ addedNodes }) => Array.from(addedNodes).filter(isElement))) addHosts(hosts, node);
  if (changes.some(({ removedNodes }) => Array.from(removedNodes).some(isElement))) {
    for (const host of hosts) if (host.getRootNode() !== root) hosts.delete(host);
  }
  return hosts;
}

/** @param {Document | ShadowRoot} root */
function indexHosts(root) {
  /** @type {MutationRecord[]} */
  const changes = [];
  const observer = new MutationObserver((records) => {
    if (changes.length + records.length <= FOLLOWED_CHANGES) {
      changes.push(...records);
      return;
    }
    observer.disconnect();
    hostIndexes.delete(root);
  });
  const index = { hosts: new Set(), changes, observer };
  addHosts(index.hosts, root);
  // While it is parsed the whole document is change.
  if (document.readyState !== 'loading') {
    observer.observe(root, { subtree: true, childList: true });
    hostIndexes.set(root, index);
  }
  return index;
}

/**
 * @param {Set<Element>} hosts
 * @param {Element | Document | ShadowRoot} top
 */
function addHosts(hosts, top) {
  if (top instanceof Element && mayHostShadow(top)) hosts.add(top);
  const elements = top.querySelectorAll('*');
  for (let i = 0, count = elements.length; i < count; i++) if (mayHostShadow(elements[i])) hosts.add(elements[i]);
}
