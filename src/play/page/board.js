// The board: the game, its candidates and clashes, and whatever an answer marks on it.

import { element, find, make } from "../../write/web/browser.js";
import {
  CELLS,
  COLOURS,
  digitsIn,
  drawBoard,
  drawLegend,
  nameOf,
} from "../../write/web/drawing.js";
import { frameOf } from "../../write/web/sheet.js";
import { legalDigits, readyCells, shownMarks } from "./candidates.js";
import { focusBoard, rescueFocus } from "./focus.js";
import { digitsOf, givensOf, isBeingTyped } from "./game.js";
import { isWithin, layoutOf } from "./layout.js";
import { clashes, onLiveChange, shownReduction } from "./live.js";
import { settings } from "./settings.js";
import { game } from "./store.js";

/** @typedef {import("../../write/web/drawing.js").Scene} Scene */

export let selected = 0;
/** Whether the last clue has been typed, so that one key too many changes nothing. */
export let isPastEnd = false;
export let highlight = 0;
/** @type {Partial<Scene>} */
let overlay = {};

/** The drawing is a picture, so a button lies on each cell for the pointer and for screen readers. */
const buttons = CELLS.map((cell) =>
  make("button", {
    tabIndex: -1,
    ariaLabel: nameOf(cell),
    onclick() {
      select(cell);
      focusBoard();
    },
  }),
);

/** @param {number} cell */
export function select(cell) {
  const hasFocus = element("cells").contains(document.activeElement);
  Object.assign(buttons[selected], { tabIndex: -1, ariaCurrent: null });
  [selected, isPastEnd] = [cell, false];
  Object.assign(buttons[selected], { tabIndex: 0, ariaCurrent: "true" });
  if (hasFocus) focusBoard();
}

/** Goes on to the next clue to type. */
export function advance() {
  if (selected < 80) select(selected + 1);
  else isPastEnd = true;
}

/** @type {(rows: number, columns: number) => void} */
export function moveSelection(rows, columns) {
  const { size } = layoutOf(game).sheet;
  const around = (/** @type {number} */ line) => (line + size) % size;
  select(9 * around(Math.floor(selected / 9) + rows) + around((selected % 9) + columns));
  focusBoard();
}

/** @param {number} digit Or 0 for none. */
export function setHighlight(digit) {
  highlight = digit;
  redraw();
}

/** @param {Partial<Scene>} marks */
export function setOverlay(marks) {
  overlay = marks;
  redraw();
}

/** For a change that the next drawing will show anyway. */
export function dropOverlay() {
  overlay = {};
}

/**
 * A cell shows the player's marks if it has any, and else its candidates if those are on. A digit that is
 * struck out leaves the candidates; where those are not on show, it is crossed.
 * @returns {Scene}
 */
function scene() {
  const [legal, marks, reduced] = [legalDigits(game), shownMarks(game), shownReduction()];
  const left = legal.map((set, cell) => set & ~game.struck[cell] & (reduced?.[cell] ?? set));
  const isAided = settings.showsCandidates && (!isBeingTyped(game) || game.entries.some(Boolean));
  const crossed = legal.map((set, cell) => (isAided && !marks[cell] ? 0 : set & game.struck[cell]));
  const isQuiet = !settings.showsReady || Object.values(overlay).flat().length > 0;
  return {
    sheet: layoutOf(game).sheet,
    givens: givensOf(game),
    digits: digitsOf(game),
    candidates: marks.map((set, cell) => set || (isAided ? left[cell] : 0)),
    ...(!overlay.candidates && { ownMarks: marks, crossed }),
    ready: isQuiet ? [] : readyCells(game, left),
    clash: clashes(),
    colours: game.colours,
    highlight,
    ...overlay,
  };
}

/** @type {(shown: Scene, cell: number) => string} */
function description(shown, cell) {
  /** @type {(name: string, set?: number) => string} */
  const listed = (name, set = 0) => (set ? `${name} ${digitsIn(set).join(" ")}` : "");
  const small = listed(shown.ownMarks?.[cell] ? "marks" : "candidates", shown.candidates[cell]);
  const digit = shown.digits[cell];
  const parts = [
    digit ? `${shown.givens[cell] ? "given" : "entry"} ${digit}` : small || "empty",
    listed("struck", shown.crossed?.[cell]),
    shown.solutions &&
      `solution ${[...new Set(shown.solutions.map((it) => it[cell]))].join(" or ")}`,
    shown.ready?.includes(cell) && "ready",
    shown.clash?.includes(cell) && "clash",
    shown.wrong?.includes(cell) && "wrong",
    shown.lacking?.includes(cell) && "lacks its digit",
    COLOURS[game.colours[cell] - 1],
  ];
  return `${nameOf(cell)}: ${parts.filter(Boolean).join(", ")}`;
}

function redraw() {
  const [shown, { sheet, rulesAt }] = [scene(), layoutOf(game)];
  drawBoard(find("board", SVGSVGElement), shown);
  drawLegend(element("legend"), shown);
  const { before, side, whole } = frameOf(sheet);
  element("cells").style.cssText =
    `--size: ${sheet.size}; --before: ${before / whole}; --side: ${side / whole}`;
  for (const [cell, button] of buttons.entries()) {
    button.hidden = !isWithin(sheet.size, cell);
    button.ariaLabel = description(shown, cell);
    button.ariaDescription = rulesAt?.[cell].join(", ") || null;
  }
  if (buttons[selected].hidden) select(0);
  rescueFocus();
}

element("cells").append(...buttons);
select(selected);
onLiveChange(redraw);
