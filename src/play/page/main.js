// Starts the page, and tells how the game stands. Each module sets up its own part when it is loaded.

import { counted, element } from "../../write/web/browser.js";
import { fromFragment } from "./address.js";
import { showAnswer, shownAnswer } from "./answer.js";
import { pick } from "./collections.js";
import { digitsOf, givensOf, isBeingTyped, isPartPlayed, newGame, titleOf } from "./game.js";
import "./keys.js";
import { isPlain, layoutOf, NO_LAYOUT } from "./layout.js";
import { clashes, onLiveChange, rating, ruleClashes, unknownLayout } from "./live.js";
import "./opening.js";
import "./saving.js";
import { GONE, onConnect, watchServer } from "./server.js";
import { format2Moves, unfinishedGames } from "./storage.js";
import { game, isKept, latestOf, markSolved, onOpen, open } from "./store.js";
import "./techniques.js";

/** @type {import("./game.js").Game | undefined} */
let lastJudged;
/** @type {import("./game.js").Game | undefined} */
let lastExplained;

/** Why there is no puzzle to play, if there is none. */
const fault = () => game.fault || (unknownLayout.failure === GONE ? "" : unknownLayout.failure);

function isFull() {
  const { size } = layoutOf(game);
  return size > 0 && digitsOf(game).filter(Boolean).length === size * size;
}

/** Only the server can tell that the further rules hold. */
const isSolved = () => isFull() && !clashes().length && (isPlain(game) || !!ruleClashes.answer);

function showHeading() {
  if (!game.puzzle && !game.fault) return;
  element("label").textContent = element("label").title = titleOf(game);
  document.title = `${titleOf(game)} · sudoku-dlx`;
  const clues = (isBeingTyped(game) ? game.entries : givensOf(game)).filter(Boolean).length;
  const facts = [
    layoutOf(game) !== NO_LAYOUT && counted(clues, "clue"),
    rating.isAwaited ? "rating…" : rating.answer,
    isSolved() && "solved",
  ];
  element("facts").textContent = fault() ? "invalid" : facts.filter(Boolean).join(" · ");
}

/** Says, once for each position, that it is unreadable, solved, or full and wrong. */
function judge() {
  const isOver = isFull() && isPartPlayed(game) && (isSolved() || clashes().length > 0);
  if (game === lastJudged || !(fault() || isOver)) return;
  lastJudged = game;
  if (fault()) {
    showAnswer({ title: "Invalid", body: `It cannot be played: ${fault()}.` });
  } else if (isSolved()) {
    markSolved();
    const body = isPlain(game)
      ? "Every row, column and box has each digit once."
      : "Every rule holds.";
    showAnswer({ title: "Solved", body });
  } else {
    showAnswer({ title: "Not solved", body: "The board is full, but the ringed digits clash." });
  }
}

function explainEmptyBoard() {
  if (unknownLayout.failure !== GONE || shownAnswer) return;
  const body = "Only the server can read this puzzle's rules. The game shows once it is back.";
  if (game !== lastExplained) showAnswer({ title: "Waiting", body, lacksServer: true });
  lastExplained = game;
}

/** An address or a saved game holds one position, and the game may have gone on since. */
function offerLatest() {
  const stored = isKept() ? undefined : latestOf(game);
  if (!stored) return;
  const entered = counted(stored.game.entries.filter(Boolean).length, "digit");
  showAnswer({
    title: "Played before",
    body: `You have another game of this puzzle, with ${entered} entered.`,
    actions: { Resume: () => open(stored.game, { stored }) },
  });
}

function followAddress() {
  try {
    const wanted = fromFragment(location.hash.slice(1));
    open(wanted, { own: format2Moves(wanted), isAtAddress: true });
  } catch (error) {
    const [stored] = unfinishedGames();
    open(stored?.game ?? newGame(), { stored, isAtAddress: true });
    const { message } = /** @type {Error} */ (error);
    showAnswer({ title: "Address", body: `It is damaged: ${message}.` });
  }
}

/**
 * Opens the first puzzle of the input, else the game that was played last, else an easy puzzle.
 * @param {import("./server.js").Setup} setup
 */
function openFirst({ collections: [first] }) {
  if (game.puzzle || game.fault) return;
  const [stored] = unfinishedGames();
  if (stored && !first.isInput) open(stored.game, { stored });
  else pick(1, first.name);
}

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.onclick = ({ target }) =>
    target instanceof Element && target.closest(".closes") && dialog.close();
}
onLiveChange(showHeading);
onLiveChange(judge);
onLiveChange(explainEmptyBoard);
onOpen(offerLatest);
onConnect(openFirst);
addEventListener("popstate", followAddress);
if (location.hash.length > 1) followAddress();
watchServer();
