// What only the page's own world can see. Each function is sent there alone, so it can use nothing outside itself,
// and the page can make it answer anything: the panel shows the answers as text and no more.

/** @returns {[string, string][]} Each library that has left a mark, with its version if it tells. */
function libraries() {
  const page = /** @type {any} */ (window);
  const elements = /** @type {any[]} */ (Array.from(document.querySelectorAll('*')).slice(0, 3000));
  /** @type {Record<string, () => unknown>} */
  const tests = {
    React: () => page.React?.version ?? elements.some((each) => Object.keys(each).some((key) => /^(__react(Fiber|Container|InternalInstance)\$|_reactRootContainer)/.test(key))),
    Vue: () => elements.find((each) => each.__vue_app__)?.__vue_app__.version ?? page.Vue?.version ?? elements.some((each) => each.__vue__),
    Angular: () => document.querySelector('[ng-version]')?.getAttribute('ng-version'),
    AngularJS: () => page.angular?.version.full,
    Svelte: () => page.__svelte,
    Preact: () => elements.some((each) => each.__k),
    Lit: () => page.litElementVersions?.[0] ?? page.litHtmlVersions?.[0],
    Ember: () => page.Ember?.VERSION,
    'Alpine.js': () => page.Alpine?.version,
    htmx: () => page.htmx?.version,
    Turbo: () => page.Turbo?.session,
    jQuery: () => page.jQuery?.fn.jquery,
    'Next.js': () => page.next?.version ?? page.__NEXT_DATA__ ?? page.__next_f,
    Nuxt: () => page.__NUXT__ ?? page.useNuxtApp,
    Remix: () => page.__remixContext,
    Lodash: () => page._?.cloneDeep && page._.VERSION,
    D3: () => page.d3?.version,
    ECharts: () => page.echarts?.version,
    webpack: () => Object.keys(page).some((key) => /^webpack(Chunk|Jsonp)/.test(key)),
    Sentry: () => page.__SENTRY__,
    'Google Tag Manager': () => page.google_tag_manager,
  };
  return Object.entries(tests).flatMap(([name, test]) => {
    try {
      const found = test();
      return found ? [/** @type {[string, string]} */ ([name, typeof found === 'string' ? found : ''])] : [];
    } catch {
      return [];
    }
  });
}

/**
 * @param {number[]} path Child indexes from the root element; -1 enters a shadow root.
 * @returns {{framework: string, components: string[], props: string[], handlers: [string, string][]}} Innermost first.
 */
function component(path) {
  /** @type {any} */
  let element = document.documentElement;
  for (const index of path) {
    const next = index < 0 ? element.shadowRoot : element.children[index];
    if (!next) break;
    element = next;
  }
  /** @type {ReturnType<typeof component>} */
  const found = { framework: '', components: [], props: [], handlers: [] };
  /** @type {(node: any, prefix: string) => any} */
  const keyed = (node, prefix) => node[Object.keys(node).find((key) => key.startsWith(prefix)) ?? Symbol()];
  /** @type {(framework: string, name: string | undefined, props: object | undefined) => void} */
  const add = (framework, name, props) => {
    if (!found.components.length) Object.assign(found, { framework, props: Object.keys(props ?? {}) });
    found.components.push(name || '(anonymous)');
  };
  for (let node = element; node; node = node.parentNode ?? node.host) {
    // Vue keeps its listeners under a symbol, and its virtual node only in development.
    const invokers = node._vei ?? node[Object.getOwnPropertySymbols(node).find(({ description }) => description === '_vei') ?? Symbol()];
    const listeners = keyed(node, '__reactProps$') ?? invokers ?? { onclick: node.onclick };
    if (found.handlers.length && found.components.length) break;
    if (!found.handlers.length && node.nodeType === 1) {
      for (const [name, listener] of Object.entries(listeners)) {
        if (/^on/.test(name) && typeof listener === 'function') found.handlers.push([`<${node.localName}> ${name}`, String(/** @type {any} */ (listener).value ?? listener).slice(0, 600)]);
      }
    }
    if (found.components.length) continue;
    for (let fiber = keyed(node, '__reactFiber$') ?? keyed(node, '__reactInternalInstance$'); fiber; fiber = fiber.return) {
      const type = fiber.type?.render ?? fiber.type;
      if (typeof type === 'function') add('React', fiber.type.displayName ?? type.displayName ?? type.name, fiber.memoizedProps);
    }
    for (let vm = node.__vue__; vm; vm = vm.$parent) add('Vue', vm.$options.name ?? vm.$options._componentTag, vm.$props);
    /** @type {(vnode: any, owner: any) => any} The innermost instance that rendered the element. */
    const ownerIn = (vnode, owner) => {
      if (vnode?.component) return ownerIn(vnode.component.subTree, vnode.component);
      if (vnode?.suspense) return ownerIn(vnode.suspense.activeBranch, owner);
      const inner = Array.isArray(vnode?.children) && vnode.children.values().map((/** @type {any} */ child) => ownerIn(child, owner)).find(Boolean);
      return inner || (vnode?.el?.nodeType === 1 && vnode.el.contains(element) && owner);
    };
    for (let instance = node.__vueParentComponent ?? ownerIn(node._vnode, undefined); instance; instance = instance.parent) {
      add('Vue', instance.type.name ?? instance.type.__name ?? instance.type.__file?.split('/').pop(), instance.props);
    }
  }
  return found;
}

/**
 * Searches the variables that the page has added to its window. It calls no getter.
 * @param {string} wanted In small letters.
 * @returns {{hits: [string, string][], cut: boolean}}
 */
function variables(wanted) {
  const [MOST_VALUES, MOST_HITS, DEPTH] = [200000, 50, 10];
  /** @type {[string, string][]} */
  const hits = [];
  const seen = new Set(/** @type {unknown[]} */ ([window]));
  /** @type {[string, object, number][]} */
  const queue = [['window', window, 0]];
  let values = 0;
  for (const [path, holder, depth] of queue) {
    try {
      for (const key of Object.keys(holder)) {
        if (++values > MOST_VALUES || hits.length >= MOST_HITS) return { hits, cut: true };
        const value = Object.getOwnPropertyDescriptor(holder, key)?.value;
        const place = /^[A-Za-z_$][\w$]*$/.test(key) ? `${path}.${key}` : `${path}[${/^\d+$/.test(key) ? key : JSON.stringify(key)}]`;
        if (/^(string|number|boolean|bigint)$/.test(typeof value)) {
          const at = String(value).toLowerCase().indexOf(wanted);
          if (at >= 0 || key.toLowerCase().includes(wanted)) hits.push([place, String(value).slice(Math.max(0, at - 1000), at + 1000)]);
        } else if (value && typeof value === 'object' && depth < DEPTH && !seen.has(value) && !(value instanceof Node) && !ArrayBuffer.isView(value)) {
          seen.add(value);
          queue.push([place, value, depth + 1]);
        }
      }
    } catch {
      // Another origin's window, or a revoked proxy.
    }
  }
  return { hits, cut: false };
}

/** @type {Record<string, (...values: any[]) => unknown>} */
export const PROBES = { component, libraries, variables };
