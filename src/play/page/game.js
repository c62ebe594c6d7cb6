// A game as a value, and the moves that make a new one.

import { bitOf, CELLS, cellOf, digitOf, digitsIn } from "../../write/web/drawing.js";
import { isWithin, layoutOf } from "./layout.js";

/**
 * A game holds only what the player has done. Candidates are computed from it, and never stored.
 * @typedef {object} Game
 * @property {string} puzzle One line, as the command writes it.
 * @property {string} rules Its board, unless that is the classic one.
 * @property {string} fault Why its record cannot be read. There is then no puzzle.
 * @property {string} label
 * @property {string} from The collection, if there is one.
 * @property {number} number Its place there.
 * @property {number[]} entries A digit or 0 for each cell.
 * @property {number[]} marks A set for each cell: the digits that the player has pencilled in.
 * @property {number[]} struck The same for those that the player has ruled out.
 * @property {number[]} colours
 *
 * @typedef {typeof LAYERS[number]} Layer
 *
 * The values in which one game differs from another. For a layer, those of the cells that differ.
 * @typedef {Record<string, string | number | Record<number, number>>} Change
 */

export const LAYERS = /** @type {const} */ (["entries", "marks", "struck", "colours"]);
const FACTS = /** @type {const} */ (["puzzle", "rules", "fault", "label", "from", "number"]);
export const NO_GIVENS = ".".repeat(81);
export const NONE = CELLS.map(() => 0);
const BLANK = { entries: NONE, marks: NONE, struck: NONE, colours: NONE };

/** @type {(facts?: Partial<Game>) => Game} */
export const newGame = (facts) => ({
  ...{ puzzle: NO_GIVENS, rules: "", fault: "", label: "", from: "", number: 0 },
  ...BLANK,
  ...facts,
});

/** @param {number[]} digits */
export const lineOf = (digits) => digits.map((digit) => digit || ".").join("");

/** @param {Game} game */
export const givensOf = (game) =>
  layoutOf(game)
    .allowed.map(digitsIn)
    .map((digits) => (digits.length === 1 ? digits[0] : 0));

/** @param {Game} game */
export function digitsOf(game) {
  const { size } = layoutOf(game);
  return givensOf(game).map((given, cell) =>
    isWithin(size, cell) ? given || game.entries[cell] : 0,
  );
}

/** @param {Game} game */
export const isBeingTyped = (game) => game.puzzle === NO_GIVENS && !game.rules;
/** @param {Game} game */
export const isPartPlayed = (game) => LAYERS.some((layer) => game[layer].some(Boolean));
/** @param {Game} game */
export const originalOf = (game) => (isBeingTyped(game) ? lineOf(game.entries) : game.puzzle);
/** @param {Game} game */
export const nameOfGame = (game) => game.label || (game.from && `${game.from}, no. ${game.number}`);
/** @param {Game} game */
export const titleOf = (game) =>
  nameOfGame(game) || (isBeingTyped(game) ? "Your own puzzle" : "Untitled puzzle");

/** @type {(one: Game, other: Game) => boolean} */
export const isSamePuzzle = (one, other) =>
  one.puzzle === other.puzzle && one.rules === other.rules;
/** @type {(one: Game, other: Game) => boolean} */
export const isSamePosition = (one, other) =>
  isSamePuzzle(one, other) && LAYERS.every((layer) => `${one[layer]}` === `${other[layer]}`);

/**
 * What the server is told. Only some questions depend on the player's `marks`.
 * @param {Game} game
 */
export const positionOf = ({ puzzle, rules, entries, struck }, marks = NONE) => ({
  ...{ puzzle, rules },
  ...{ entries, struck, marks },
});

/** @type {(game: Game, layer: Layer, cell: number, value: number) => Game} */
export const withCell = (game, layer, cell, value) => ({
  ...game,
  [layer]: game[layer].with(cell, value),
});

/** @type {(game: Game) => Game} */
export const restarted = (game) => ({ ...game, ...BLANK });
/** @type {(game: Game) => Game} */
export const fixed = (game) =>
  newGame({ puzzle: lineOf(game.entries), label: nameOfGame(game) || "Typed in" });
/** @type {(game: Game) => Game} */
export const unfixed = (game) =>
  isBeingTyped(game) ? game : newGame({ entries: givensOf(game), label: nameOfGame(game) });

/** @type {(sets: number[], candidates: number[], isIn: boolean) => number[]} */
function including(sets, candidates, isIn) {
  const changed = [...sets];
  for (const candidate of candidates) {
    const [cell, bit] = [cellOf(candidate), bitOf(digitOf(candidate))];
    changed[cell] = isIn ? changed[cell] | bit : changed[cell] & ~bit;
  }
  return changed;
}

/** @type {(game: Game, step: {place: number[], eliminate: number[]}) => Game} */
export const afterStep = (game, { place, eliminate }) => ({
  ...game,
  entries: place.reduce((entries, it) => entries.with(cellOf(it), digitOf(it)), game.entries),
  marks: including(game.marks, eliminate, false),
  struck: including(game.struck, eliminate, true),
});

/**
 * The game without its `wrong` entries, and with the right candidates that were `struck` put back.
 * @type {(game: Game, wrong: number[], struck: number[]) => Game}
 */
export const mended = (game, wrong, struck) => ({
  ...game,
  entries: game.entries.map((digit, cell) => (wrong.includes(cell) ? 0 : digit)),
  struck: including(game.struck, struck, false),
});

/** @type {(game: Game, candidates: number[]) => Game} */
export const withMarks = (game, candidates) => ({
  ...game,
  marks: including(game.marks, candidates, true),
});

/** @type {(from: Game, to: Game) => Change} */
export function changeBetween(from, to) {
  /** @type {Change} */
  const change = {};
  for (const key of FACTS) if (from[key] !== to[key]) change[key] = to[key];
  for (const layer of LAYERS) {
    const cells = [...to[layer].entries()].filter(([cell, value]) => value !== from[layer][cell]);
    if (cells.length) change[layer] = Object.fromEntries(cells);
  }
  return change;
}

/** @type {(game: Game, change: Change) => Game} */
export function changed(game, change) {
  const layers = LAYERS.map((layer) => [layer, Object.assign([...game[layer]], change[layer])]);
  return { ...game, ...change, ...Object.fromEntries(layers) };
}
