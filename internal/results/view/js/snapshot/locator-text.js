// Reads a locator as it is written on one line of a flow.

const TOKEN = /\s*(?:("(?:[^"\\]|\\.)*")|'((?:[^']|'')*)'|([{}[\],]|:(?=\s|$))|((?:[^{}[\],:]|:(?!\s|$))+))/y;
const NESTED = ['within', 'has', 'has_not', 'and'];
const TEXTS = ['alt', 'description', 'label', 'name', 'name_matches', 'placeholder', 'role', 'selector', 'testid', 'text', 'text_matches', 'title', 'xpath'];
const OTHERS = ['exact', 'frame', 'nth', 'state', 'visible', 'x', 'y'];

/** @param {string} text YAML's flow style, with every scalar as text. */
function parse(text) {
  let at = 0;
  const next = () => {
    TOKEN.lastIndex = at;
    const [, doubled, single, mark, plain] = TOKEN.exec(text) ?? [];
    if (!TOKEN.lastIndex) throw new Error('it is not finished');
    at = TOKEN.lastIndex;
    return { mark, scalar: doubled ? JSON.parse(doubled) : single?.replaceAll("''", "'") ?? plain?.trim() };
  };
  /** @type {(token: ReturnType<typeof next>) => any} */
  const value = ({ mark, scalar }) => {
    if (!mark) return scalar;
    if (mark !== '{' && mark !== '[') throw new Error(`a value is missing before ${mark}`);
    const items = [];
    const end = mark === '{' ? '}' : ']';
    for (let token = next(); token.mark !== end;) {
      if (mark === '{' && next().mark !== ':') throw new Error(`a colon and a space must follow ${token.scalar ?? token.mark}`);
      items.push(mark === '{' ? [token.scalar, value(next())] : value(token));
      token = next();
      if (token.mark === ',') token = next();
      else if (token.mark !== end) throw new Error('put a text that holds , : [ ] { } in quotes');
    }
    return mark === '{' ? Object.fromEntries(items) : items;
  };
  const parsed = value(next());
  if (text.slice(at).trim()) throw new Error(`${text.slice(at).trim()} follows its end`);
  return parsed;
}

/** @param {string} text */
const plainValue = (text) => (/^(true|false|-?\d+(\.\d+)?)$/.test(text) ? JSON.parse(text) : text);

/** @type {(written: any) => Locator} */
function locatorOf(written) {
  if (typeof written === 'string') return { selector: written };
  if (!Object.keys(written).length) throw new Error('it has no key');
  return Object.fromEntries(Object.entries(written).map(([key, value]) => {
    if (key === 'use') throw new Error('a snapshot does not know the named locators of the flow');
    if (NESTED.includes(key)) return [key, locatorOf(value)];
    if (key === 'frame') return [key, [value].flat().map(locatorOf)];
    if (key === 'state') return [key, Object.fromEntries(Object.entries(value).map(([name, text]) => [name, plainValue(text)]))];
    if (!TEXTS.includes(key) && !OTHERS.includes(key)) throw new Error(`${key} is no key of a locator`);
    if (typeof value !== 'string') throw new Error(`put the value of ${key} in quotes`);
    return [key, TEXTS.includes(key) ? value : plainValue(value)];
  }));
}

/** @param {string} text With or without its braces, or a CSS selector. */
export function readLocator(text) {
  text = text.trim();
  return locatorOf(text.startsWith('{') ? parse(text) : /^\w+: /.test(text) ? parse(`{${text}}`) : text);
}
