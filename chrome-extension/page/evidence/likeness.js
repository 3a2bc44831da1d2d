// How alike two names are.

/**
 * @param {string} text
 * @returns {string[]} In lower case, with camelCase and snake_case taken apart.
 */
export function wordsIn(text) {
  return text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/**
 * The Dice coefficient of two lists, repeats aside.
 * @param {string[]} a
 * @param {string[]} b
 */
function overlapOf(a, b) {
  const [left, right] = [new Set(a), new Set(b)];
  return left.size && right.size ? (2 * left.intersection(right).size) / (left.size + right.size) : 0;
}

/** @param {string[]} words */
function letterPairs(words) {
  const letters = Array.from(`^${words.join('')}$`);
  return words.length ? letters.slice(1).map((letter, i) => letters[i] + letter) : [];
}

/**
 * Shared words catch a rewording, and shared pairs of letters a respelling.
 * @param {string} a
 * @param {string} b
 * @returns {number} From 0 to 1.
 */
export function likeness(a, b) {
  const [left, right] = [wordsIn(a), wordsIn(b)];
  return Math.max(overlapOf(left, right), overlapOf(letterPairs(left), letterPairs(right)));
}
