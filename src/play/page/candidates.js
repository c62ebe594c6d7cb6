// What follows at a glance from digits that must not repeat. It needs no server, so a game shows right
// without one.

import { bitOf, CELLS, digitsIn } from "../../write/web/drawing.js";
import { digitsOf } from "./game.js";
import { ALL_DIGITS, layoutOf } from "./layout.js";

/** @typedef {import("./game.js").Game} Game */

/**
 * For each open cell, the digits that would not clash there.
 * @param {Game} game
 */
export function legalDigits(game) {
  const [{ allowed, groups }, digits] = [layoutOf(game), digitsOf(game)];
  const legal = allowed.map((set, cell) => (digits[cell] ? 0 : set));
  for (const group of groups) {
    const placed = group.reduce((set, cell) => (digits[cell] ? set | bitOf(digits[cell]) : set), 0);
    for (const cell of group) legal[cell] &= ~placed;
  }
  return legal;
}

/**
 * The player's marks that are on show. One that a digit rules out is hidden until that digit goes.
 * @param {Game} game
 */
export const shownMarks = (game) => legalDigits(game).map((set, cell) => set & game.marks[cell]);

/**
 * The cells whose digit is repeated, or is not among the puzzle's own candidates.
 * @param {Game} game
 */
export function clashingCells(game) {
  const [{ allowed, groups }, digits] = [layoutOf(game), digitsOf(game)];
  /** @type {(cell: number, group: number[]) => boolean} */
  const isRepeated = (cell, group) =>
    group.includes(cell) && group.some((other) => other !== cell && digits[other] === digits[cell]);
  const clashes = (/** @type {number} */ cell) =>
    !(allowed[cell] & bitOf(digits[cell])) || groups.some((group) => isRepeated(cell, group));
  return CELLS.filter((cell) => digits[cell] && clashes(cell));
}

/**
 * The cells with one candidate, or with the only place of a digit in a house.
 * @type {(game: Game, candidates: number[]) => number[]}
 */
export function readyCells(game, candidates) {
  const { size, groups } = layoutOf(game);
  const houses = groups.filter((group) => group.length === size);
  const places = houses.flatMap((house) =>
    digitsIn(ALL_DIGITS).map((digit) => house.filter((cell) => candidates[cell] & bitOf(digit))),
  );
  const hidden = places.filter((cells) => cells.length === 1).flat();
  return CELLS.filter((cell) => digitsIn(candidates[cell]).length === 1 || hidden.includes(cell));
}
