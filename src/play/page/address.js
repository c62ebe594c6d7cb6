// A game as the part of the address after `#`. docs/play.md states the form, which later releases must read.

import { CELLS, digitsIn } from "../../write/web/drawing.js";
import { legalDigits } from "./candidates.js";
import { lineOf, NO_GIVENS, newGame, restarted } from "./game.js";
import { ALL_DIGITS, isPlain } from "./layout.js";

/** @typedef {import("./game.js").Game} Game */

/** @param {Game} game */
export function toFragment(game) {
  const digits = (/** @type {number[]} */ layer) => layer.some(Boolean) && lineOf(layer);
  const sets = (/** @type {number[]} */ layer) =>
    layer.some(Boolean) && layer.map((set) => set.toString(32).padStart(2, "0")).join("");
  const fields = {
    puzzle: game.puzzle,
    rules: game.rules,
    entries: digits(game.entries),
    marked: sets(game.marks),
    struck: sets(game.struck),
    colours: digits(game.colours),
    label: game.label,
    from: game.from,
    number: game.from && game.number,
    fault: game.fault,
  };
  const filled = Object.entries(fields).filter(([, value]) => value);
  return `${new URLSearchParams(filled.map(([name, value]) => [name, `${value}`]))}`;
}

/**
 * Throws an error that names the part that is damaged.
 * @type {(fragment: string) => Game}
 */
export function fromFragment(fragment) {
  const fields = new URLSearchParams(fragment);
  const text = (/** @type {string} */ name) => fields.get(name) ?? "";
  /** @type {(name: string, form: RegExp, expected: string, usual: string) => string} */
  const field = (name, form, expected, usual) => {
    const value = fields.get(name) ?? usual;
    if (form.test(value)) return value;
    throw new Error(`its "${name}" must be ${expected}, and has ${value.length} characters`);
  };
  const digits = (/** @type {string} */ line) => [...line].map((digit) => Number(digit) || 0);
  const sets = (/** @type {string} */ name) => {
    const line = field(name, /^([\da-f][\da-v]){81}$/, "81 numbers of two digits", "00".repeat(81));
    return CELLS.map((cell) => Number.parseInt(line.slice(2 * cell, 2 * cell + 2), 32));
  };
  const [puzzle, rules, fault] = [text("puzzle"), text("rules"), text("fault")];
  // The server reads a puzzle that has other rules or letters.
  if (!fault && !rules) field("puzzle", /^([\d.]{81}|[\d.]{729})$|[^\d.]/, "81 digits or dots", "");
  const game = newGame({
    puzzle: isPlain({ puzzle, rules }) ? puzzle.replaceAll("0", ".") : puzzle,
    rules,
    fault,
    entries: digits(field("entries", /^[\d.]{81}$/, "81 digits or dots", NO_GIVENS)),
    marks: sets("marked"),
    struck: sets("struck"),
    colours: digits(field("colours", /^[0-6.]{81}$/, "81 digits up to 6 or dots", NO_GIVENS)),
    label: text("label"),
    from: text("from"),
    number: Number.parseInt(text("number"), 10) || 0,
  });
  return fields.has("marks") ? withFormat2Marks(game, sets("marks")) : game;
}

/**
 * Format 2 has one set for a cell: the player's marks, or all nine digits less those struck out. A digit
 * that the givens rule out could be neither marked nor struck, so only the second kind has all such digits.
 * @type {(game: Game, sets: number[]) => Game}
 */
function withFormat2Marks(game, sets) {
  const barred = legalDigits(restarted(game)).map((legal) => ALL_DIGITS & ~legal);
  const isStruck = sets.map((set, cell) =>
    barred[cell] ? (set & barred[cell]) === barred[cell] : digitsIn(set).length > 4,
  );
  return {
    ...game,
    marks: sets.map((set, cell) => (isStruck[cell] ? 0 : set)),
    struck: sets.map((set, cell) => (isStruck[cell] ? ALL_DIGITS & ~set : 0)),
  };
}
