import { defineTool, flatChildren, flatClosest, isVisible, makeNote, matchesCss, pageElements, say, spacedText } from '../../panel/kit.js';

const TABLES = 'table, [role=table], [role=grid], [role=treegrid]';
const TABLE_ROWS = 'tr, [role=row]';
const TABLE_CELLS = 'td, th, [role=cell], [role=gridcell], [role=columnheader], [role=rowheader]';

/**
 * The outermost matches in a box as it is rendered, through shadow roots and slots, but not in a table inside it.
 * @param {Element} box
 * @param {string} selector
 * @returns {Element[]}
 */
function partsOf(box, selector) {
  return flatChildren(box).flatMap((child) => {
    if (!(child instanceof Element) || matchesCss(child, TABLES)) return [];
    return matchesCss(child, selector) ? [child] : partsOf(child, selector);
  });
}

/**
 * @param {Element} table
 * @returns {{names: string[], rows: string[][]}} A cell that spans is repeated in each place.
 */
function readTable(table) {
  const lines = partsOf(table, TABLE_ROWS).filter(isVisible).map((row) => partsOf(row, TABLE_CELLS));
  const grid = lines.map(() => /** @type {string[]} */ ([]));
  lines.forEach((cells, y) => {
    let x = 0;
    for (const cell of cells) {
      const { colSpan = 1, rowSpan = 1 } = /** @type {HTMLTableCellElement} */ (cell);
      const text = spacedText(cell, { transform: true }).trim();
      while (grid[y][x] !== undefined) x++;
      for (const row of grid.slice(y, rowSpan ? y + rowSpan : undefined)) for (let i = 0; i < colSpan; i++) row[x + i] = text;
      x += colSpan;
    }
  });
  const firstData = lines.findIndex((cells) => !cells.every((cell) => matchesCss(cell, 'th, thead td, [role=columnheader]')));
  const heads = grid.splice(0, firstData < 0 ? 1 : firstData);
  const width = [...heads, ...grid].reduce((most, row) => Math.max(most, row.length), 0);
  /** @type {string[]} */
  const names = [];
  for (let x = 0; x < width; x++) {
    let name = Array.from(new Set(heads.map((row) => row[x]).filter(Boolean))).join(' ') || `column ${x + 1}`;
    while (names.includes(name)) name += ` ${x + 1}`;
    names.push(name);
  }
  return { names, rows: grid.map((row) => names.map((_, x) => row[x] ?? '')) };
}

/**
 * An apostrophe keeps a spreadsheet from reading a formula. One that splits at semicolons or tabs starts cells inside the text too.
 * @param {string} text
 */
function csvCell(text) {
  const inert = /^[+-]?\d[\d,.]*%?$/.test(text) ? text : text.replace(/(^|[;\t\r\n])(?=[\s"\p{C}]*[=+\-@＝＋－＠])/gu, "$1'");
  return `"${inert.replaceAll('"', '""')}"`;
}

defineTool({
  id: 'table',
  name: ['Table to JSON or CSV', '表格转 JSON 或 CSV'],
  about: ['Export a table or an ARIA grid', '导出表格或 ARIA 网格'],
  open(view) {
    /** @param {Element | null} table */
    const show = (table) => {
      if (!table) return view.show(makeNote(say('That is not in a table.', '所选位置不在表格中。'), 'warn'));
      const { names, rows } = readTable(table);
      return view.show(
        view.text('CSV', [names, ...rows].map((row) => `${row.map(csvCell).join(',')}\r\n`).join(''), { file: 'table.csv' }),
        view.text('JSON', JSON.stringify(rows.map((row) => Object.fromEntries(names.map((name, x) => [name, row[x]]))), null, 2), { file: 'table.json', keep: false }));
    };
    const tables = pageElements(TABLES).filter(isVisible);
    if (tables.length === 1) show(tables[0]);
    if (!tables.length) view.show(makeNote(say('This page shows no table.', '此页面没有表格。')));
    return view.pick((element) => show(flatClosest(element, (each) => matchesCss(each, TABLES))), tables.length > 1);
  },
});
