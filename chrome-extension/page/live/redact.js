// Masks credentials and personal data.
// Every pattern is bounded or starts at a boundary, as the text is a page's and may be huge.

const MASK = '[redacted]';
const SECRET_NAME = /pass(word|wd|phrase|code)|secret|token|cookie|credential|authori[sz]ation|(api|access|private)[-_]?key|signature|[cx]srf|sess(ion)?[-_]?(id|key)|(^|[^a-z])(pass|pwd|auth|jwt|sid|sig|otp|pin|cvv|cvc|session)$/i;

const TOKENS = [
  /(?<![\w-])eyJ[\w-]{6,}\.[\w-]{6,}\.[\w-]*/g,
  /(?<=\b(?:Bearer|Basic) )(?=[a-z]{0,64}[\dA-Z._=-][\w.~+/=-]{0,64}?[\dA-Z._=-])[\w.~+/=-]{8,}/g,
  /\b(?:[sprw]k[-_](?=[\w-]{0,64}\d)|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|AKIA|AIza)[\w-]{12,}/g,
  /(?<![A-Za-z\d])(?=[A-Za-z]{0,31}\d)(?=\d{0,31}[A-Za-z])[A-Za-z\d]{32,}/g,
  /(?<=:\/\/[^\s/:@]{1,64}:)[^\s/@]{1,256}(?=@)/g,
];
const QUOTED_FIELD = /(["'])([\w.-]{1,64})\1(\s{0,8}:\s{0,8})("(?:[^"\\]|\\.)*"?|'[^']*'?|\d+)/g;
const ASSIGNED_FIELD = /(?<![\w.%[\]-])([\w.%[\]-]{1,64})(?:=|: )(?=[^\s&;,}#])/g;
const ASSIGNED_VALUE = /"[^"]{0,4096}"|'[^']{0,4096}'|(?:Bearer|Basic) \S+|[^\s&;,}#]+/y;
const FORM_PART = /(name="([^"\r\n]{1,64})"\r\n\r\n)[^\r]*/g;

/** @type {[RegExp, string][]} */
const PERSONAL = [
  [/(?<![\w.+%-])[\w.+%-]{1,64}(?:@|%40)(?!\dx\.)(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}\b/gi, '[email]'],
  [/(?<![\w.-])(?:\d{17}[\dXx]|\d{15,19}|\d{3}-\d\d-\d{4}|\d{4}(?:[ -]\d{4}){3})(?![\w-])/g, '[id]'],
  [/(?<![\w+])\+\d(?:[ ().-]{0,2}\d){7,14}(?!\d)/g, '[phone]'],
  [/(?<![\w.-])(?:1[3-9]\d[ -]?\d{4}[ -]?\d{4}|(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[.-]\d{4}|0\d{2,4}[ -]\d{3,4}[ -]?\d{3,4})(?![\w-])/g, '[phone]'],
];

/** @param {string} name */
const isSecret = (name) => SECRET_NAME.test(name.replace(/(\]|%5D)$/i, '').replace(/([a-z])([A-Z])/g, '$1_$2'));

/**
 * A value that is not secret is searched in turn: it may be an address with a query of its own.
 * @param {string} text
 */
function maskAssigned(text) {
  let masked = '';
  let end = 0;
  for (const { 0: head, 1: name, index } of text.matchAll(ASSIGNED_FIELD)) {
    if (index < end || !isSecret(name)) continue;
    const start = index + head.length;
    masked += text.slice(end, start) + MASK;
    ASSIGNED_VALUE.lastIndex = start;
    end = start + (ASSIGNED_VALUE.exec(text)?.[0].length ?? 0);
  }
  return masked + text.slice(end);
}

/** @param {string} text */
function secrets(text) {
  const named = maskAssigned(text
    .replace(QUOTED_FIELD, (all, mark, name, colon) => (isSecret(name) ? `${mark}${name}${mark}${colon}"${MASK}"` : all))
    .replace(FORM_PART, (all, head, name) => (isSecret(name) ? head + MASK : all)));
  return TOKENS.reduce((masked, pattern) => masked.replace(pattern, MASK), named);
}

/** @param {string} text */
function body(text) {
  let changed = false;
  try {
    const masked = JSON.stringify(JSON.parse(text, (name, value, /** @type {{source?: string}} */ { source } = {}) => {
      const hidden = value !== null && typeof value !== 'boolean' && isSecret(name) ? MASK : value;
      const kept = typeof hidden === 'string' ? secrets(hidden) : hidden;
      changed ||= kept !== value;
      // A long id would lose digits as a number.
      return typeof kept === 'number' ? /** @type {any} */ (JSON).rawJSON(source) : kept;
    }));
    return changed ? masked : text;
  } catch {
    return secrets(text);
  }
}

export const redaction = {
  /** Masks credentials. */
  secrets,
  /** Masks the credentials in a request's or a response's body. */
  body,
  /** @type {(text: string) => string} Masks credentials, e-mail addresses, and phone and id numbers. */
  personal: (text) => PERSONAL.reduce((masked, [pattern, mask]) => masked.replace(pattern, mask), secrets(text)),
  /** @type {(name: string, value: string) => string} Masks a header's or a field's value whole if its name says that it is secret. */
  field: (name, value) => (value && isSecret(name) ? MASK : secrets(value)),
};
