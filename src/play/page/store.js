// The game on the board, with its undo list. Each move goes into the address and the browser's storage.

import { element, setAddress } from "../../write/web/browser.js";
import { toFragment } from "./address.js";
import {
  changeBetween,
  changed,
  isBeingTyped,
  isSamePosition,
  isSamePuzzle,
  newGame,
} from "./game.js";
import { keep, keptGames, NO_MOVES } from "./storage.js";

/**
 * @typedef {import("./game.js").Game} Game
 * @typedef {import("./storage.js").Moves} Moves
 * @typedef {import("./storage.js").Kept} Kept
 */

const MOST_UNDOS = 1000;

export let game = newGame({ puzzle: "" });
export let moves = NO_MOVES;
/** @type {Kept | undefined} The stored game that this one goes on from. */
let kept;
/** @type {(() => void)[]} */
const listeners = [];
/** @type {(() => void)[]} */
const openListeners = [];

/** @param {() => void} listener */
export const onGameChange = (listener) => listeners.push(listener);
/** @param {() => void} listener Told after those, if the change is no move but another game. */
export const onOpen = (listener) => openListeners.push(listener);

/** @type {(next: Game, nextMoves: Moves, method: "pushState" | "replaceState") => void} */
function show(next, nextMoves, method) {
  [game, moves] = [next, nextMoves];
  setAddress(method, toFragment(game));
  for (const listener of listeners) listener();
}

/** @type {(next: Game, nextMoves: Moves) => void} */
function move(next, nextMoves) {
  const stored = keep(kept, next, nextMoves, false);
  element("unkept").hidden = Boolean(stored);
  kept = stored ?? kept;
  show(next, nextMoves, "replaceState");
}

/** @param {Game} next */
export function play(next) {
  if (isSamePosition(next, game)) return;
  move(next, { past: [...moves.past, changeBetween(next, game)].slice(-MOST_UNDOS), future: [] });
}

/** @type {(from: keyof Moves, to: keyof Moves) => void} */
function travel(from, to) {
  const change = moves[from].at(-1);
  if (!change) return;
  const next = changed(game, change);
  const back = changeBetween(next, game);
  move(next, { ...moves, [from]: moves[from].slice(0, -1), [to]: [...moves[to], back] });
}

export const undo = () => travel("past", "future");
export const redo = () => travel("future", "past");

/** Takes the game off the list of unfinished ones, until the next move. */
export function markSolved() {
  if (kept && !kept.isSolved) kept = keep(kept, game, moves, true) ?? kept;
}

/**
 * Puts another game on the board, with the undo list of a `stored` one in that position, unless it brings
 * its `own`. Back returns to this one, unless the browser has moved to the new address itself.
 * @param {Game} next
 * @param {{stored?: Kept, own?: Moves, isAtAddress?: boolean}} options
 */
export function open(next, { stored, own, isAtAddress = false } = {}) {
  kept = stored ?? keptGames().find((it) => isSamePosition(it.game, next));
  const isNew = location.hash.length > 1 && toFragment(next) !== toFragment(game);
  const nextMoves = own ?? kept?.moves ?? (isSamePosition(next, game) ? moves : NO_MOVES);
  show(next, nextMoves, isNew && !isAtAddress ? "pushState" : "replaceState");
  for (const listener of openListeners) listener();
}

/**
 * The stored game of this puzzle that was played last. Puzzles that are being typed have nothing in common.
 * @param {Game} wanted
 */
export const latestOf = (wanted) =>
  isBeingTyped(wanted) ? undefined : keptGames().find((it) => isSamePuzzle(it.game, wanted));

/**
 * Opens a puzzle where it was left, if it was played.
 * @param {Game} fresh
 */
export function resume(fresh) {
  const [stored, { label, from, number }] = [latestOf(fresh), fresh];
  open(stored ? { ...stored.game, label, from, number } : fresh, { stored });
}

/** Whether the game on the board is a stored one. */
export const isKept = () => Boolean(kept);
