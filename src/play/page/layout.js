// The board and the rules of a puzzle. Those of a classic one are known here; the server reads any other.

import { bitOf, CELLS, housesOf } from "../../write/web/drawing.js";
import { CLASSIC_SHEET } from "../../write/web/sheet.js";

/**
 * Lists have 81 places, of which a smaller board takes the top left ones.
 * @typedef {object} Layout
 * @property {number} size
 * @property {boolean} isClassic
 * @property {number[]} allowed The digits that the puzzle allows in each cell. Just one is a given.
 * @property {number[][]} groups Lists of cells in which no digit repeats.
 * @property {string[][]} [rulesAt] The further rules on each cell, in words.
 * @property {import("../../write/web/sheet.js").Sheet} sheet
 *
 * @typedef {{puzzle: string, rules: string}} Spelled
 */

export const ALL_DIGITS = 0x1ff;
const HOUSES = CELLS.slice(0, 27).map((house) =>
  CELLS.filter((cell) => housesOf(cell).includes(house)),
);

/**
 * Stands for a layout that is not known, so that no move can be made.
 * @type {Layout}
 */
export const NO_LAYOUT = {
  size: 0,
  isClassic: false,
  allowed: CELLS.map(() => 0),
  groups: [],
  sheet: CLASSIC_SHEET,
};

/** @type {Map<string, Layout>} */
const known = new Map();
const keyOf = (/** @type {Spelled} */ { puzzle, rules }) => `${rules} ${puzzle}`;

/** @type {(spelled: Spelled, layout: Layout) => void} */
export const learnLayout = (spelled, layout) => known.set(keyOf(spelled), layout);

/** Whether it is 81 cells or 729 candidates, under the classic rules. */
export const isPlain = (/** @type {Spelled} */ { puzzle, rules }) =>
  !rules && /^([\d.]{81}|[\d.]{729})$/.test(puzzle);

/** @type {(spelled: Spelled) => Layout} */
export function layoutOf(spelled) {
  if (!isPlain(spelled)) return known.get(keyOf(spelled)) ?? NO_LAYOUT;
  const width = spelled.puzzle.length / 81;
  const allowed = CELLS.map((cell) => {
    const digits = [...spelled.puzzle.slice(cell * width, (cell + 1) * width)].map(Number);
    const set = digits.filter(Boolean).reduce((all, digit) => all | bitOf(digit), 0);
    return set || (width === 1 ? ALL_DIGITS : 0);
  });
  return { size: 9, isClassic: true, allowed, groups: HOUSES, sheet: CLASSIC_SHEET };
}

/** @type {(size: number, cell: number) => boolean} */
export const isWithin = (size, cell) => cell % 9 < size && cell < 9 * size;
