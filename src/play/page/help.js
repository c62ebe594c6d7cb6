// The check, the solution, the true candidates, and a hint in stages.

import { button, enable } from "../../write/web/browser.js";
import { cellOf } from "../../write/web/drawing.js";
import { figureAt, ProofView } from "../../write/web/proof.js";
import { awaitAnswer, closeAnswer, revealAnswer, showAnswer, shownAnswer } from "./answer.js";
import { setOverlay } from "./board.js";
import { legalDigits, readyCells, shownMarks } from "./candidates.js";
import { afterStep, fixed, givensOf, isBeingTyped, mended, positionOf, withMarks } from "./game.js";
import { layoutOf, NO_LAYOUT } from "./layout.js";
import { onLiveChange } from "./live.js";
import { ask } from "./server.js";
import { onSettingsChange, settings } from "./settings.js";
import { game, play } from "./store.js";

/** @typedef {import("./server.js").Hint} Hint */

const TITLES = { check: "Check", solution: "Solution", truth: "True candidates" };

/** @type {{answer: import("./answer.js").Answer, proof?: ProofView} | undefined} */
let stage;

/** The stage of the hint that is on show, if one is. */
const currentStage = () => (stage?.answer === shownAnswer ? stage : undefined);

/** The chain or trial that is on show, if one is. */
export const shownProof = () => currentStage()?.proof;

/** The position, with the marks of the cells that show any. */
const markedPosition = () =>
  positionOf(
    game,
    shownMarks(game).map((shown, cell) => shown && game.marks[cell]),
  );

/** @type {(answer: import("./answer.js").Answer, proof?: ProofView) => void} */
function showStage(answer, proof) {
  stage = { answer, proof };
  showAnswer(answer);
}

/** @param {Hint} hint */
function showTechnique(hint) {
  const body = `${hint.step.name}, rated ${hint.step.rating}.`;
  showStage({ title: "Hint 1 of 3", body, actions: { "Where?": () => showPlace(hint) } });
}

/** @param {Hint} hint */
function showPlace(hint) {
  const body = `${hint.step.name}. ${hint.pointer.text}`;
  const actions = { "Why?": () => showReason(hint) };
  showStage({ title: "Hint 2 of 3", body, actions, overlay: hint.pointer.figure });
}

/** @param {Hint} hint */
function showReason({ step, candidates }) {
  const plainSingles = readyCells(game, legalDigits(game));
  const isPlainToSee = step.isSingle && plainSingles.includes(cellOf(step.place[0]));
  const isAboutCandidates = settings.showsCandidates || !isPlainToSee;
  const showLine = (/** @type {number} */ line) => {
    proof.show(step, line);
    setOverlay({ ...(isAboutCandidates && { candidates }), ...figureAt(step, line) });
  };
  const proof = new ProofView(showLine);
  const actions = { Apply: () => play(afterStep(game, step)) };
  showStage(
    { title: "Hint 3 of 3", body: proof.root, actions },
    step.lines.length ? proof : undefined,
  );
  showLine(0);
  revealAnswer();
}

/** @param {string} solution */
function fillIn(solution) {
  const set = isBeingTyped(game) ? fixed(game) : game;
  play({
    ...set,
    entries: givensOf(set).map((given, cell) => (given ? 0 : Number(solution[cell]))),
  });
}

/** @type {(title: string, finding: import("./server.js").Finding) => void} */
function showFinding(title, { text, hasMistake, struck = [], unmarked = [], ...overlay }) {
  const { solutions, wrong = [] } = overlay;
  /** @type {Record<string, () => void>} */
  const actions = {};
  if (hasMistake) actions["Show me"] = () => inquire("check");
  if (solutions?.length === 1) actions["Fill in"] = () => fillIn(solutions[0]);
  else if (wrong.length || struck.length) actions.Mend = () => play(mended(game, wrong, struck));
  else if (unmarked.length) actions["Mend marks"] = () => play(withMarks(game, unmarked));
  showAnswer({ title, body: text, actions, overlay });
}

/** Asks for a hint, or takes the one on show a stage further. */
export function hint() {
  const [further] = Object.values(currentStage()?.answer.actions ?? {});
  if (further) return further();
  if (layoutOf(game) === NO_LAYOUT) return;
  const { showsCandidates, limitsHints, techniques, nests } = settings;
  const applied = (showsCandidates && techniques.join()) || "none";
  const limit = limitsHints ? ["singles", ...techniques].join() : undefined;
  awaitAnswer("Hint", async (signal) => {
    const found = await ask("hint", { ...markedPosition(), applied, limit, nests }, signal);
    if ("step" in found) showTechnique(found);
    else showFinding("No hint", found);
  });
}

/** @param {keyof typeof TITLES} question */
function inquire(question) {
  awaitAnswer(TITLES[question], async (signal) =>
    showFinding(TITLES[question], await ask(question, markedPosition(), signal)),
  );
}

button("hint").onclick = hint;
for (const question of /** @type {(keyof typeof TITLES)[]} */ (Object.keys(TITLES))) {
  button(question).onclick = () => inquire(question);
}
// A hint goes on from what the board showed, which the switches change.
onSettingsChange(() => currentStage() && closeAnswer());
onLiveChange(() => {
  for (const id of ["hint", ...Object.keys(TITLES)])
    enable(button(id), layoutOf(game) !== NO_LAYOUT);
});
