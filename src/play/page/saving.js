// The files that the page writes. Every command reads them.

import { button, enable, find, make } from "../../write/web/browser.js";
import { bitOf, digitsIn } from "../../write/web/drawing.js";
import { toFragment } from "./address.js";
import { legalDigits, shownMarks } from "./candidates.js";
import { digitsOf, lineOf, originalOf } from "./game.js";
import { ALL_DIGITS, layoutOf } from "./layout.js";
import { game, onGameChange } from "./store.js";

/** The entries of a classic game as a line of 81 cells, or with what is pencilled as 729 candidates. */
function positionLine() {
  const [digits, legal, marks] = [digitsOf(game), legalDigits(game), shownMarks(game)];
  const sets = layoutOf(game).allowed.map((allowed, cell) => {
    if (digits[cell]) return bitOf(digits[cell]);
    const isPencilled = marks[cell] || game.struck[cell];
    return isPencilled ? (marks[cell] || legal[cell]) & ~game.struck[cell] : allowed;
  });
  if (sets.every((set, cell) => digits[cell] || set === ALL_DIGITS)) return lineOf(digits);
  return lineOf(sets.flatMap((set) => digitsIn(ALL_DIGITS).map((it) => set & bitOf(it) && it)));
}

/** @type {(name: string, line: string) => void} */
function download(name, line) {
  const href = URL.createObjectURL(new Blob([line, "\n"], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const record = () => ({
  label: game.label,
  puzzle: originalOf(game),
  rules: game.rules || undefined,
});

function savePuzzle() {
  // A plain line has no room for the rules of a board.
  if (game.rules) return download("puzzle.jsonl", JSON.stringify(record()));
  const label = game.label.replace(/\s+/g, " ").trim();
  download("puzzle.txt", label ? `${originalOf(game)}\t${label}` : originalOf(game));
}

function saveGame() {
  const position = layoutOf(game).isClassic ? positionLine() : undefined;
  download("game.json", JSON.stringify({ ...record(), position, game: toFragment(game) }));
}

button("save").onclick = () => find("save-dialog", HTMLDialogElement).showModal();
button("save-puzzle").onclick = savePuzzle;
button("save-game").onclick = saveGame;
onGameChange(() => enable(button("save"), Boolean(game.puzzle)));
