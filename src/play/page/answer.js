// The panel that shows one answer at a time. A move closes it, and ends the wait for it.

import { button, element, make } from "../../write/web/browser.js";
import { dropOverlay, setOverlay } from "./board.js";
import { rescueFocus } from "./focus.js";
import { changeBetween } from "./game.js";
import { GONE, onConnect } from "./server.js";
import { game, onGameChange } from "./store.js";

/**
 * @typedef {object} Answer
 * @property {string} title
 * @property {string | Node} body
 * @property {Record<string, () => void>} [actions] Buttons by their label. The first is the usual one.
 * @property {Partial<import("./board.js").Scene>} [overlay]
 * @property {boolean} [staysPut] Whether the page is not to scroll to it.
 * @property {boolean} [lacksServer] Whether it is untrue once the server is back.
 */

/** An answer that comes sooner needs no word about the wait. */
const NOTICEABLE_MS = 150;

let waiting = new AbortController();
let lastGame = game;
/** @type {Answer | undefined} */
export let shownAnswer;

/** @param {Answer} answer */
function display(answer) {
  const hadFocus = element("answer-actions").contains(document.activeElement);
  const buttons = Object.entries(answer.actions ?? {}).map(([label, onclick], index) =>
    make("button", { onclick, className: index ? "" : "primary" }, label),
  );
  shownAnswer = answer;
  element("answer-title").textContent = answer.title;
  element("answer-actions").replaceChildren(...buttons);
  element("answer-body").replaceChildren(answer.body);
  element("answer").hidden = false;
  if (hadFocus) (buttons[0] ?? button("close")).focus();
  setOverlay(answer.overlay ?? {});
  if (!answer.staysPut) revealAnswer();
}

/** @param {Answer} answer */
export function showAnswer(answer) {
  waiting.abort();
  display(answer);
}

/** Brings the answer into sight, with as much of the board as fits above it. */
export function revealAnswer() {
  scrollTo(0, 0);
  element("answer").scrollIntoView({ block: "nearest" });
}

function hide() {
  waiting.abort();
  shownAnswer = undefined;
  element("answer").hidden = true;
  element("answer-body").replaceChildren();
  rescueFocus();
}

export function closeAnswer() {
  hide();
  setOverlay({});
}

/**
 * Runs `work` in place of any other. The panel tells of a long wait, and of a failure.
 * @param {string} title
 * @param {(signal: AbortSignal) => Promise<void>} work
 */
export async function awaitAnswer(title, work) {
  waiting.abort();
  waiting = new AbortController();
  const { signal } = waiting;
  const notice = { title, body: "Working on it…", actions: { Cancel: closeAnswer } };
  const timer = setTimeout(() => signal.aborted || display(notice), NOTICEABLE_MS);
  try {
    await work(signal);
    if (!signal.aborted) closeAnswer();
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    const lacksServer = message === GONE;
    if (!signal.aborted) showAnswer({ title, body: `That failed: ${message}.`, lacksServer });
  } finally {
    clearTimeout(timer);
  }
}

button("close").onclick = closeAnswer;
onConnect(() => shownAnswer?.lacksServer && closeAnswer());
onGameChange(() => {
  const isOnlyColoured = `${Object.keys(changeBetween(lastGame, game))}` === "colours";
  lastGame = game;
  if (isOnlyColoured) return;
  hide();
  dropOverlay();
});
