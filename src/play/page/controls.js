// The moves that a player makes, and the buttons for them.

import { button, element, enable, make } from "../../write/web/browser.js";
import { bitOf, CELLS, COLOURS, digitsIn, nameOf, swatch } from "../../write/web/drawing.js";
import { showAnswer } from "./answer.js";
import { advance, highlight, isPastEnd, select, selected, setHighlight } from "./board.js";
import { legalDigits, shownMarks } from "./candidates.js";
import {
  digitsOf,
  fixed,
  givensOf,
  isBeingTyped,
  isPartPlayed,
  LAYERS,
  restarted,
  withCell,
} from "./game.js";
import { ALL_DIGITS, layoutOf, NO_LAYOUT } from "./layout.js";
import { onLiveChange, shownReduction } from "./live.js";
import { game, moves, onGameChange, onOpen, play, redo, undo } from "./store.js";

/** @typedef {keyof typeof TOOLS} Mode */

/** @param {number} digit */
function enter(digit) {
  const isRepeated = game.entries[selected] === digit && !isBeingTyped(game);
  if (!givensOf(game)[selected]) play(withCell(game, "entries", selected, isRepeated ? 0 : digit));
}

/**
 * Switches a digit among the cell's marks, or among those struck out. It refuses what would not show.
 * @type {(layer: "marks" | "struck", title: string, digit: number) => void}
 */
function pencil(layer, title, digit) {
  if (digitsOf(game)[selected]) return;
  const [bit, cell] = [bitOf(digit), nameOf(selected)];
  const left = (shownReduction()?.[selected] ?? ALL_DIGITS) | game.struck[selected];
  if (!(legalDigits(game)[selected] & bit)) {
    showAnswer({ title, body: `The rules leave no room for ${digit} in ${cell}.` });
  } else if (layer === "struck" && !(left & bit) && !game.marks[selected]) {
    showAnswer({ title, body: `The techniques have already removed ${digit} from ${cell}.` });
  } else {
    play(withCell(game, layer, selected, game[layer][selected] ^ bit));
  }
}

/** @param {number} number */
function colour(number) {
  play(withCell(game, "colours", selected, game.colours[selected] === number ? 0 : number));
}

/** @param {number} digit */
function light(digit) {
  setHighlight(digit === highlight ? 0 : digit);
  showControls();
}

const TOOLS = {
  digit: enter,
  mark: (/** @type {number} */ digit) => pencil("marks", "Mark", digit),
  strike: (/** @type {number} */ digit) => pencil("struck", "Strike", digit),
  colour,
  highlight: light,
};
/** @type {Mode} */
let mode = "digit";
const keypad = digitsIn(ALL_DIGITS).map((digit) => make("button", { onclick: () => type(digit) }));

/** @type {(tool: Mode) => number} */
function keysOf(tool) {
  const { size } = layoutOf(game);
  return tool === "colour" && size ? COLOURS.length : size;
}

/** Takes away one layer that the cell shows: its digit, else its marks, else what is struck, else its colour. */
export function erase() {
  if (mode === "highlight") return light(0);
  const struck = legalDigits(game).map((legal, cell) => legal & game.struck[cell]);
  const shown = { ...game, marks: shownMarks(game), struck };
  const layer = mode === "colour" ? "colours" : LAYERS.find((it) => shown[it][selected]);
  if (layer && layoutOf(game) !== NO_LAYOUT) play(withCell(game, layer, selected, 0));
}

/**
 * Uses a tool with a digit, or erases with 0. While the clues are typed, each key goes on to the next cell.
 * @type {(digit: number, tool?: Mode) => void}
 */
export function type(digit, tool = mode) {
  const isClue = isBeingTyped(game) && tool === "digit";
  if (digit > keysOf(tool) || (isClue && isPastEnd)) return;
  if (digit) TOOLS[tool](digit);
  else erase();
  if (isClue) advance();
}

/** Typing goes on after the last clue, so that the next key overwrites none. */
function resumeTyping() {
  const last = game.entries.findLastIndex(Boolean);
  if (!isBeingTyped(game) || last < 0) return;
  select(last);
  advance();
}

export function rubOut() {
  const goesBack = !isPastEnd && !game.entries[selected];
  if (isBeingTyped(game)) select(goesBack ? Math.max(selected - 1, 0) : selected);
  erase();
}

/**
 * Undoes or redoes, and selects the cell that this changes, if it is just one.
 * @param {() => void} travel
 */
function follow(travel) {
  const before = game;
  travel();
  const cells = CELLS.filter((cell) => LAYERS.some((it) => before[it][cell] !== game[it][cell]));
  if (cells.length !== 1) return;
  select(cells[0]);
  if (travel === redo && isBeingTyped(game) && game.entries[selected]) advance();
}

export const undoMove = () => follow(undo);
export const redoMove = () => follow(redo);

/** @param {Mode} wanted */
export function setMode(wanted) {
  mode = wanted;
  showControls();
}

/** @param {Mode} wanted */
export const toggleMode = (wanted) => setMode(mode === wanted ? "digit" : wanted);

function showControls() {
  const isTyped = isBeingTyped(game);
  element("keypad").dataset.mode = mode;
  for (const choice of element("modes").querySelectorAll("button")) {
    choice.ariaPressed = `${choice.value === mode}`;
  }
  keypad.forEach((key, index) => {
    const name = (mode === "colour" && COLOURS[index]) || `${index + 1}`;
    enable(key, index < keysOf(mode));
    key.ariaPressed = index + 1 === highlight && mode !== "colour" ? "true" : null;
    if (key.ariaLabel === name) return;
    key.ariaLabel = name;
    key.replaceChildren(COLOURS.includes(name) ? swatch(index + 1) : name);
  });
  enable(button("undo"), moves.past.length > 0);
  enable(button("redo"), moves.future.length > 0);
  enable(button("restart"), isPartPlayed(game));
  enable(button("fix"), game.entries.some(Boolean));
  button("restart").hidden = element("keys").hidden = isTyped;
  button("fix").hidden = button("blank").hidden = element("typing").hidden = !isTyped;
}

element("keypad").prepend(...keypad);
for (const choice of element("modes").querySelectorAll("button")) {
  choice.onclick = () => setMode(/** @type {Mode} */ (choice.value));
}
button("blank").onclick = () => type(0);
button("undo").onclick = undoMove;
button("redo").onclick = redoMove;
button("erase").onclick = () => (mode === "digit" ? rubOut() : erase());
button("restart").onclick = () => play(restarted(game));
button("fix").onclick = () => play(fixed(game));
onGameChange(showControls);
onOpen(resumeTyping);
onLiveChange(showControls);
showControls();
