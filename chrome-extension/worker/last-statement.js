// Makes statements return the value of their last one. eval() would, but a page's policy may forbid it.
// No parser is at hand, so the page's engine is asked which ways of cutting the code parse.

const MAX_CUTS = 200;
const COMMENTS = /(?:\s|\/\/.*|\/\*[^]*?\*\/)*/y;
/** After `return` these would turn from a block or a declaration into a value. */
const NOT_A_VALUE = /^(\{|(async\s+)?function\b|class\b|let\b)/;
/** With no semicolon before them, these go on with the line before. */
const CONTINUES = /^([([`/]|\+(?!\+)|-(?!-))/;

/** @typedef {(body: string) => Promise<boolean>} Parses Whether text is a function's body. It runs nothing. */

/**
 * Whether the code neither returns nor awaits, other than in functions of its own.
 * @param {string} code
 * @param {Parses} parses
 */
export async function isPlainScript(code, parses) {
  // A static block allows neither.
  return parses(/\b(return|await)\b/.test(code) ? `(class { static {${code}\n} })` : `${code}\n`);
}

/**
 * @param {string} code A plain script.
 * @param {Parses} parses
 * @returns {Promise<string>} The code as it is, unless it ends with an expression.
 */
export async function returningLast(code, parses) {
  const trimmed = code.trimEnd().replace(/;+$/, '');
  for (const cut of cutsOf(trimmed).slice(0, MAX_CUTS)) {
    const [before, last] = [trimmed.slice(0, cut), trimmed.slice(cut)];
    // Exactly one statement fits before an else. A cut inside a string, a comment or a statement leaves `before` open.
    if (!(await parses(`if (0) ${last}\nelse;`) && await parses(before)) || /\blet\s*$/.test(before)) continue;
    if (CONTINUES.test(last) && await parses(`${before} * 0`)) continue;
    const returning = `${before};return ${last}`;
    return !NOT_A_VALUE.test(last) && await parses(`${returning}\n`) ? returning : code;
  }
  return code;
}

/**
 * Where the last statement may start, the likeliest first: near the end, and outside all brackets.
 * @param {string} code
 */
function cutsOf(code) {
  /** @type {number[][]} */
  const [outside, inside] = [[], []];
  let depth = 0;
  for (let i = code.length; i >= 0; i--) {
    if (i === 0 || ';}\n'.includes(code[i - 1])) {
      COMMENTS.lastIndex = i;
      COMMENTS.test(code);
      if (COMMENTS.lastIndex < code.length) (depth ? inside : outside).push(COMMENTS.lastIndex);
    }
    depth += Number(')]}'.includes(code[i - 1])) - Number('([{'.includes(code[i - 1]));
  }
  return [...new Set([...outside, ...inside])];
}
