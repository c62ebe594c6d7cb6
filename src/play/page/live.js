// What the server says of the position, asked again after each move. A late answer is dropped.

import { clashingCells } from "./candidates.js";
import { newGame, originalOf, positionOf } from "./game.js";
import { isPlain, layoutOf, learnLayout, NO_LAYOUT } from "./layout.js";
import { ask, onConnect } from "./server.js";
import { onSettingsChange, settings } from "./settings.js";
import { game, onGameChange } from "./store.js";

/** How long a move waits to be drawn together with its answer, so that the candidates do not blink. */
const PATIENCE_MS = 30;

/** @type {(() => void)[]} */
const listeners = [];
let patience = 0;

/** @param {() => void} listener Told when it is time to draw. */
export const onLiveChange = (listener) => listeners.push(listener);

/** @template {keyof import("./server.js").Answers} Question */
class Standing {
  /** @type {import("./server.js").Answers[Question] | undefined} */
  answer;
  /** Why there is no answer. */
  failure = "";
  isAwaited = false;
  #question;
  #onAnswer;
  #key = "";
  #asking = new AbortController();

  /**
   * @param {Question} question
   * @param {(answer: import("./server.js").Answers[Question]) => void} [onAnswer]
   */
  constructor(question, onAnswer) {
    this.#question = question;
    this.#onAnswer = onAnswer;
  }

  /** @param {object | null} about Null if nothing is to be asked. */
  async update(about) {
    if (JSON.stringify(about) === this.#key && !this.failure) return;
    this.#asking.abort();
    [this.#key, this.#asking] = [JSON.stringify(about), new AbortController()];
    [this.answer, this.failure, this.isAwaited] = [undefined, "", about !== null];
    if (!about) return;
    const { signal } = this.#asking;
    try {
      this.answer = await ask(this.#question, about, signal);
      this.#onAnswer?.(this.answer);
    } catch (error) {
      if (signal.aborted) return;
      this.failure = /** @type {Error} */ (error).message;
    }
    this.isAwaited = false;
    announceIfComplete();
  }
}

export const unknownLayout = new Standing("layout", (layout) => learnLayout(game, layout));
export const ruleClashes = new Standing("clashes");
export const reduction = new Standing("reduce");
export const rating = new Standing("rate");

export const clashes = () => [...new Set([...clashingCells(game), ...(ruleClashes.answer ?? [])])];

/** What the techniques leave of the candidates, if those are on show. */
export const shownReduction = () =>
  settings.showsCandidates ? reduction.answer?.candidates : undefined;

function announce() {
  clearTimeout(patience);
  patience = 0;
  for (const listener of listeners) listener();
}

function announceIfComplete() {
  const isComplete = ![unknownLayout, ruleClashes, reduction].some((it) => it.isAwaited);
  // All who listen to the game hear of a move before it is drawn.
  if (!patience || isComplete) queueMicrotask(announce);
}

function update() {
  const [{ puzzle, rules }, applied] = [game, settings.techniques.join()];
  const start = positionOf(newGame({ puzzle: originalOf(game), rules }));
  unknownLayout.update(puzzle && layoutOf(game) === NO_LAYOUT ? { puzzle, rules } : null);
  ruleClashes.update(puzzle && !isPlain(game) ? positionOf(game) : null);
  reduction.update(puzzle && applied ? { ...positionOf(game), applied } : null);
  rating.update(puzzle ? { ...start, nests: settings.nests } : null);
  patience ||= setTimeout(announce, PATIENCE_MS);
  announceIfComplete();
}

onGameChange(update);
onSettingsChange(update);
onConnect(update);
