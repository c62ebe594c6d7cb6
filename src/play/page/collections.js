// Picking a puzzle by its number in a collection. Each paste and each opened file is a collection too.

import { button, element, enable, find } from "../../write/web/browser.js";
import { fromFragment } from "./address.js";
import { awaitAnswer } from "./answer.js";
import { focusBoard, scrollToTop } from "./focus.js";
import { isBeingTyped, nameOfGame, newGame } from "./game.js";
import { ask, onConnect, upload } from "./server.js";
import { game, onGameChange, open, resume } from "./store.js";

/** How often to ask again while a large input is being read. */
const RECOUNT_MS = 500;

const chooser = find("collections", HTMLSelectElement);
const field = find("number", HTMLInputElement);
/** @type {string[]} */
let names = [];
/** The collection that has the puzzle on the board, if one has, and how many puzzles it has. */
let [listedIn, total] = ["", Infinity];
/** @type {{number: number} | undefined} The puzzle that is on its way. */
let awaited;
let [followed, following] = ["", new AbortController()];

function showPlace() {
  const number = listedIn ? game.number : 0;
  if (!awaited) chooser.value = listedIn;
  if (document.activeElement !== field) field.value = number ? `${number}` : "";
  field.disabled = !listedIn;
  element("count").hidden = !listedIn;
  for (const id of ["first", "previous"]) enable(button(id), number > 1);
  for (const id of ["last", "next"]) enable(button(id), number > 0 && number < total);
}

/** @type {(picked: import("./server.js").Picked, from: string) => import("./game.js").Game} */
function gameOf({ puzzle = "", rules = "", error: fault = "", label, game: saved, number }, from) {
  if (!saved?.startsWith("puzzle=")) return newGame({ puzzle, rules, fault, label, from, number });
  const played = fromFragment(saved);
  return { ...played, label: nameOfGame(played), from, number };
}

/** @param {AbortSignal} signal */
async function count(signal) {
  const known = await ask("count", { collection: listedIn }, signal);
  total = known.isComplete ? known.records : Infinity;
  const records = known.records.toLocaleString("en");
  element("count").textContent = `of ${records}${known.isComplete ? "" : "+"}`;
  showPlace();
  if (!known.isComplete) setTimeout(() => count(signal).catch(() => {}), RECOUNT_MS);
}

/** A game names its collection, but another file may have that name by now. */
async function followGame() {
  const { from, number, puzzle } = game;
  const source = JSON.stringify([from, number, puzzle, names.includes(from)]);
  if (source === followed) return;
  following.abort();
  [followed, following] = [source, new AbortController()];
  if (from !== listedIn) [total, element("count").textContent] = [Infinity, ""];
  listedIn = names.includes(from) ? from : "";
  showPlace();
  if (!listedIn) return;
  const { signal } = following;
  try {
    const picked = await ask("pick", { collection: from, number }, signal);
    const isThere = isBeingTyped(game) || (picked.puzzle ?? "") === puzzle;
    if (isThere && picked.number === number) return await count(signal);
    listedIn = "";
    showPlace();
  } catch {
    // Either the game has changed, or the notice that the server has gone tells of this.
  }
}

/** @type {(from: string, number: number, signal: AbortSignal) => Promise<void>} */
async function fetchPuzzle(from, number, signal) {
  const picked = await ask("pick", { collection: from, number }, signal);
  (picked.game ? open : resume)(gameOf(picked, from));
  // On a phone the list lies below the keypad.
  scrollToTop();
}

/** @type {(wanted: number, from?: string) => Promise<void>} */
export async function pick(wanted, from = listedIn) {
  const asked = { number: Math.max(1, Math.min(wanted, Number.MAX_SAFE_INTEGER)) };
  awaited = asked;
  await awaitAnswer("Puzzle", (signal) => fetchPuzzle(from, asked.number, signal));
  if (awaited !== asked) return;
  awaited = undefined;
  showPlace();
}

const pickTyped = () => field.value && pick(Math.trunc(field.valueAsNumber));

/**
 * Opens the first puzzle of a text or a file, in any form that the command reads.
 * @type {(name: string, content: Blob, signal: AbortSignal) => Promise<void>}
 */
export const openCollection = async (name, content, signal) =>
  fetchPuzzle(await upload(name, content, signal), 1, signal);

onGameChange(followGame);
onConnect(({ collections }) => {
  names = collections.map(({ name }) => name);
  const none = Object.assign(new Option("Choose one…", ""), { disabled: true });
  chooser.replaceChildren(none, ...names.map((name) => new Option(name, name)));
  followed = "";
  followGame();
});
chooser.onchange = () => pick(1, chooser.value);
field.onchange = pickTyped;
field.onkeydown = (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  pickTyped();
  focusBoard();
};
field.onblur = () => awaited || showPlace();
button("first").onclick = () => pick(1);
button("previous").onclick = () => pick((awaited?.number ?? game.number) - 1);
button("next").onclick = () => pick((awaited?.number ?? game.number) + 1);
button("last").onclick = () => pick(Infinity);
