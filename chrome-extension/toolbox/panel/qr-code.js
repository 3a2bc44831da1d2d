// A QR encoder for bytes at error correction level L (ISO/IEC 18004). It runs here because the panel must work with no broker.

/** For versions 1 to 40: how many blocks the data is split into, and the check bytes of each. */
const QR_BLOCKS = [1, 1, 1, 1, 1, 2, 2, 2, 2, 4, 4, 4, 4, 4, 6, 6, 6, 6, 7, 8, 8, 9, 9, 10, 12, 12, 12, 13, 14, 15, 16, 17, 18, 19, 19, 20, 21, 22, 24, 25];
const QR_CHECK_BYTES = [7, 10, 15, 20, 26, 18, 20, 24, 30, 18, 20, 24, 26, 30, 22, 24, 28, 30, 28, 28, 28, 28, 30, 30, 26, 28, ...Array(14).fill(30)];

/** @type {((x: number, y: number) => number)[]} A module is flipped where its mask gives 0. */
const QR_MASKS = [
  (x, y) => (x + y) % 2, (_, y) => y % 2, (x) => x % 3, (x, y) => (x + y) % 3, (x, y) => (Math.floor(x / 3) + Math.floor(y / 2)) % 2,
  (x, y) => (x * y) % 2 + (x * y) % 3, (x, y) => ((x * y) % 2 + (x * y) % 3) % 2, (x, y) => ((x + y) % 2 + (x * y) % 3) % 2,
];

/**
 * @param {Uint8Array} bytes
 * @returns {number[][] | undefined} Rows of modules, 1 for dark. Undefined if no version holds so much.
 */
export function qrModules(bytes) {
  for (let version = 1; version <= QR_BLOCKS.length; version++) {
    const places = qrDataPlaces(qrFixedPatterns(version, 0));
    const bits = qrBits(bytes, version, places.length >> 3);
    if (!bits) continue;
    const candidates = QR_MASKS.map((mask, number) => {
      const rows = qrFixedPatterns(version, number);
      places.forEach(({ x, y }, i) => (rows[y][x] = Number(bits[i] ?? 0) ^ Number(mask(x, y) === 0)));
      return { rows, penalty: qrPenalty(rows) };
    });
    return candidates.sort((a, b) => a.penalty - b.penalty)[0].rows;
  }
  return undefined;
}

/**
 * @param {number} version
 * @param {number} mask
 * @returns {number[][]} With -1 where data goes.
 */
function qrFixedPatterns(version, mask) {
  const size = 17 + 4 * version;
  const rows = Array.from({ length: size }, () => Array(size).fill(-1));
  /** @type {(x: number, y: number, rings: number[]) => void} */
  const target = (x, y, rings) => {
    for (let dy = 1 - rings.length; dy < rings.length; dy++) {
      for (let dx = 1 - rings.length; dx < rings.length; dx++) if (rows[y + dy]?.[x + dx] !== undefined) rows[y + dy][x + dx] = rings[Math.max(Math.abs(dx), Math.abs(dy))];
    }
  };
  for (const [x, y] of [[3, 3], [size - 4, 3], [3, size - 4]]) target(x, y, [1, 1, 0, 1, 0]);
  const gaps = Math.floor(version / 7) + 1;
  const step = version === 32 ? 26 : 2 * Math.ceil((size - 13) / gaps / 2);
  const centres = version > 1 ? [6, ...Array.from({ length: gaps }, (_, i) => size - 7 - i * step)] : [];
  for (const y of centres) for (const x of centres) if (rows[y][x] < 0) target(x, y, [1, 0, 1]);
  for (let i = 8; i < size - 8; i++) rows[6][i] = rows[i][6] = 1 - (i % 2);

  const format = qrWithRemainder(0b01000 | mask, 0x537) ^ 0x5412;
  const nearCorner = [0, 1, 2, 3, 4, 5, 7, 8];
  for (let i = 0; i < 8; i++) rows[nearCorner[i]][8] = rows[8][size - 1 - i] = (format >> i) & 1;
  for (let i = 0; i < 7; i++) rows[8][nearCorner[i]] = rows[size - 1 - i][8] = (format >> (14 - i)) & 1;
  rows[size - 8][8] = 1;
  for (let i = 0; version >= 7 && i < 18; i++) {
    const [near, far] = [Math.floor(i / 3), size - 11 + (i % 3)];
    rows[near][far] = rows[far][near] = (qrWithRemainder(version, 0x1f25) >> i) & 1;
  }
  return rows;
}

/**
 * @param {number} value
 * @param {number} generator
 * @returns {number} The value followed by its BCH check bits.
 */
function qrWithRemainder(value, generator) {
  const shifted = value << (31 - Math.clz32(generator));
  let rest = shifted;
  while (Math.clz32(rest) <= Math.clz32(generator)) rest ^= generator << (Math.clz32(generator) - Math.clz32(rest));
  return shifted | rest;
}

/** @param {number[][]} rows Data snakes up and down through pairs of columns, from the right. */
function qrDataPlaces(rows) {
  const places = [];
  for (let right = rows.length - 1, upward = true; right > 0; right -= right === 8 ? 3 : 2, upward = !upward) {
    for (let i = 0; i < rows.length; i++) {
      const y = upward ? rows.length - 1 - i : i;
      for (const x of [right, right - 1]) if (rows[y][x] < 0) places.push({ x, y });
    }
  }
  return places;
}

/**
 * @param {Uint8Array} bytes
 * @param {number} version
 * @param {number} room In bytes, check bytes included.
 * @returns {string | undefined} The interleaved blocks as 0s and 1s, if they fit.
 */
function qrBits(bytes, version, room) {
  const [count, checks] = [QR_BLOCKS[version - 1], QR_CHECK_BYTES[version - 1]];
  const capacity = room - count * checks;
  /** @type {(value: number, width?: number) => string} */
  const binary = (value, width = 8) => value.toString(2).padStart(width, '0');
  if (bytes.length + (version < 10 ? 2 : 3) > capacity) return undefined;
  const message = `0100${binary(bytes.length, version < 10 ? 8 : 16)}${Array.from(bytes, (byte) => binary(byte)).join('')}0000`;
  const data = Array.from(message.padEnd(capacity * 8, '1110110000010001').matchAll(/.{8}/g), ([byte]) => parseInt(byte, 2));
  const blocks = Array.from({ length: count }, (_, i) => data.splice(0, Math.floor(data.length / (count - i))));
  /** @param {number[][]} lists The last is the longest. */
  const interleaved = (lists) => lists[count - 1].flatMap((_, i) => lists.flatMap((list) => list[i] ?? []));
  return [...interleaved(blocks), ...interleaved(blocks.map((block) => qrCheckBytes(block, checks)))].map((byte) => binary(byte)).join('');
}

/**
 * Reed-Solomon over GF(256).
 * @param {number[]} block
 * @param {number} count
 */
function qrCheckBytes(block, count) {
  /** @type {(a: number, b: number) => number} */
  const times = (a, b) => (b ? (b & 1 ? a : 0) ^ times((a << 1) ^ (a & 0x80 ? 0x11d : 0), b >> 1) : 0);
  let generator = [1];
  for (let root = 1; generator.length <= count; root = times(root, 2)) generator = [...generator, 0].map((term, i, terms) => term ^ times(terms[i - 1] ?? 0, root));
  const rest = [...block, ...Array(count).fill(0)];
  for (let i = 0; i < block.length; i++) for (let j = count; j >= 0; j--) rest[i + j] ^= times(generator[j], rest[i]);
  return rest.slice(block.length);
}

/** @param {number[][]} rows How hard they are to scan: long runs, false finders, solid squares and imbalance. */
function qrPenalty(rows) {
  const lines = [...rows, ...rows.map((_, x) => rows.map((row) => row[x]))].map((line) => line.join('')).join(' ');
  const runs = Array.from(lines.matchAll(/0{5,}|1{5,}/g)).reduce((sum, [run]) => sum + run.length - 2, 0);
  const finders = lines.match(/(?=00001011101|10111010000)/g)?.length ?? 0;
  const squares = rows.slice(1).flatMap((row, y) => row.filter((dark, x) => dark === row[x + 1] && dark === rows[y][x] && dark === rows[y][x + 1])).length;
  const share = rows.flat().filter(Boolean).length / rows.length ** 2;
  return runs + 40 * finders + 3 * squares + 10 * Math.floor(Math.abs(share - 0.5) * 20);
}
