// The ways to another puzzle: generated, typed, pasted, dropped or left unfinished.

import { button, counted, element, enable, find, make } from "../../write/web/browser.js";
import { fromFragment } from "./address.js";
import { awaitAnswer } from "./answer.js";
import { select } from "./board.js";
import { openCollection } from "./collections.js";
import { setMode } from "./controls.js";
import { focusBoard } from "./focus.js";
import { newGame, titleOf, unfixed } from "./game.js";
import { layoutOf } from "./layout.js";
import { ask, onConnect } from "./server.js";
import { forget, restore, unfinishedGames } from "./storage.js";
import { game, open } from "./store.js";

/** The address of a game among other words. It holds none of the signs that end it here. */
const ADDRESS = /http:\/\/(?:127\.0\.0\.1|localhost)[^\s#]*#(puzzle=[^\s<>"'()[\],;!]+)/g;
/** A dot is a blank, but not after a list of cells that is complete. */
const FULL_STOP = /(?<==(?:[\d.]{81}|[\da-v]{162}|[\d.]{729}))\.$/;

const dialog = find("new-dialog", HTMLDialogElement);
const [levels, fileChooser] = [find("levels", HTMLSelectElement), find("file", HTMLInputElement)];
const pasted = find("pasted", HTMLTextAreaElement);

/**
 * A game that is forgotten keeps its row while the dialog is open, so that it can be restored.
 * @param {import("./storage.js").Kept} stored
 */
function rowOf(stored) {
  const when = new Date(stored.time).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const entered = counted(stored.game.entries.filter(Boolean).length, "digit");
  const title = titleOf(stored.game);
  const resumer = make(
    "button",
    { className: "closes", onclick: () => open(stored.game, { stored }) },
    title,
    make("span", { className: "faint" }, `${entered} entered, ${when}`),
  );
  const remover = make("button", {});
  const offer = (/** @type {boolean} */ isKept) => {
    remover.textContent = isKept ? "Forget" : "Restore";
    remover.ariaLabel = `${remover.textContent} ${title}`;
    enable(resumer, isKept);
    remover.onclick = () => {
      (isKept ? forget : restore)(stored);
      offer(!isKept);
    };
  };
  offer(true);
  return make("li", { className: "row" }, resumer, remover);
}

function showDialog() {
  const rows = unfinishedGames().map(rowOf);
  element("unfinished").replaceChildren(...rows);
  element("unfinished-title").hidden = element("unfinished").hidden = rows.length === 0;
  enable(button("retype"), layoutOf(game).isClassic);
  dialog.showModal();
}

function generate() {
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  awaitAnswer("Generate", async (signal) =>
    open(newGame(await ask("generate", { level: levels.value, seed }, signal))),
  );
}

/** @param {import("./game.js").Game} typed */
function startTyping(typed) {
  dialog.close();
  open(typed);
  setMode("digit");
  select(0);
  focusBoard();
}

/** @param {string} text Puzzles, or the address of a game. */
function readText(text) {
  const addresses = new Set(
    [...text.matchAll(ADDRESS)].map(([, fragment]) => fragment.replace(FULL_STOP, "")),
  );
  awaitAnswer("Paste", async (signal) => {
    if (addresses.size === 1) open(fromFragment([...addresses][0]));
    else await openCollection("pasted", new Blob([text]), signal);
    // Text that was refused stays, to be corrected.
    if (pasted.value === text) pasted.value = "";
  });
}

/** @param {File} file */
const readFile = (file) => awaitAnswer("Open", (signal) => openCollection(file.name, file, signal));

/** @type {(event: Event, data: DataTransfer | null) => void} */
function receive(event, data) {
  const [file, text] = [data?.files[0], data?.getData("text")];
  const isNumber = event.target instanceof HTMLInputElement && /^\s*\d{1,15}\s*$/.test(text ?? "");
  if (isNumber || (text && event.target === pasted)) return;
  event.preventDefault();
  for (const shown of document.querySelectorAll("dialog")) shown.close();
  // A spreadsheet copies a picture of the cells along with their text.
  if (text) readText(text);
  else if (file) readFile(file);
}

onConnect((setup) => {
  if (levels.length === 0) levels.append(...setup.levels.map((level) => new Option(level)));
});
button("new").onclick = showDialog;
button("generate").onclick = generate;
button("type").onclick = () => startTyping(newGame());
button("retype").onclick = () => startTyping(unfixed(game));
button("read").onclick = () => readText(pasted.value);
button("open").onclick = () => fileChooser.click();
fileChooser.onchange = () => {
  if (fileChooser.files?.length) readFile(fileChooser.files[0]);
  fileChooser.value = "";
};
addEventListener("paste", (event) => receive(event, event.clipboardData));
addEventListener("drop", (event) => receive(event, event.dataTransfer));
addEventListener("dragover", (event) => event.preventDefault());
