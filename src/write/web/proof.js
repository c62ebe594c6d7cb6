// Tells a step, and a chain or a trial a line at a time. Lines count from 1; line 0 is the whole step.

import { counted, enable, make, reveal } from "./browser.js";

/**
 * @typedef {import("./drawing.js").Figure} Figure
 * @typedef {import("./drawing.js").Arrow} Arrow
 * @typedef {{text: string, depth: number, after: number | null, figure: Figure}} Line
 *
 * @typedef {object} Step
 * @property {string} name
 * @property {string} text
 * @property {string} effect
 * @property {string} rating
 * @property {boolean} isSingle
 * @property {number[]} place
 * @property {number[]} eliminate
 * @property {Figure} figure
 * @property {Line[]} lines
 */

/** The most lines that can be taken in at once. */
const SHORT_PROOF = 20;
/** The lines whose arrows stay in view in a longer proof. */
const RECENT_LINES = 5;

/**
 * The lines that hold at `line`: itself, and those that it goes on from.
 * @type {(step: Step, line: number) => number[]}
 */
function linesInForce(step, line) {
  const inForce = [];
  for (let at = line; at > 0; at = (step.lines[at - 1].after ?? -1) + 1) inForce.unshift(at);
  return inForce;
}

/**
 * All that these lines draw, with the arrows of only the last few.
 * @type {(step: Step, lines: number[], withArrows: number) => Figure}
 */
function figureOfLines(step, lines, withArrows) {
  const own = (/** @type {number} */ line) => step.lines[line - 1].figure;
  /** @type {(line: number) => Arrow[]} */
  const numbered = (line) =>
    (own(line).arrows ?? []).map(([a, b, isStrong]) => [a, b, isStrong, line]);
  return {
    marked: lines.flatMap((line) => own(line).marked ?? []),
    denied: lines.flatMap((line) => own(line).denied ?? []),
    tried: lines.flatMap((line) => own(line).tried ?? []),
    triedOnLines: lines.filter((line) => own(line).tried),
    supposed: lines.flatMap((line) => own(line).supposed ?? []),
    supposedOnLines: lines.filter((line) => own(line).supposed),
    arrows: lines.slice(-withArrows).flatMap(numbered),
  };
}

/** @type {(step: Step, line: number) => Figure} */
export function figureAt(step, line) {
  const [count, effect] = [step.lines.length, { place: step.place, eliminate: step.eliminate }];
  const isShort = count <= SHORT_PROOF;
  if (line > 0) {
    const figure = figureOfLines(step, linesInForce(step, line), isShort ? count : RECENT_LINES);
    const { houses, cells } = step.lines[line - 1].figure;
    return { ...figure, houses, cells, ...(line === count ? effect : {}) };
  }
  if (!isShort) return effect;
  const all = step.lines.map((_, index) => index + 1);
  return { ...step.figure, arrows: figureOfLines(step, all, count).arrows, ...effect };
}

/** @type {(sign: string, words: string, title: string) => HTMLButtonElement} */
const lineButton = (sign, words, title) =>
  make("button", { title, ariaLabel: `${sign} ${words}` }, sign, make("span", {}, ` ${words}`));

/** The text of a step, and the buttons that move through its lines. */
export class ProofView {
  #text = make("div", {
    className: "reason",
    tabIndex: 0,
    role: "region",
    ariaLabel: "The reason",
  });
  #back = lineButton("↑", "Line back", "Up arrow");
  #next = lineButton("↓", "Next line", "Down arrow");
  #counter = make("output", {});
  #buttons = make(
    "nav",
    { className: "lines", ariaLabel: "Lines" },
    this.#back,
    this.#counter,
    this.#next,
  );
  /** @type {Step | undefined} */
  #step;
  #line = 0;
  #goToLine;

  /** @param {(line: number) => void} goToLine */
  constructor(goToLine) {
    this.#goToLine = goToLine;
    this.#back.onclick = () => this.move(-1);
    this.#next.onclick = () => this.move(1);
    this.root = make("div", { className: "proof" }, this.#buttons, this.#text);
    new ResizeObserver(() => this.#revealLine()).observe(this.#text);
  }

  /** @param {number} lines */
  move(lines) {
    const line = this.#line + lines;
    if (line >= 0 && line <= (this.#step?.lines.length ?? 0)) this.#goToLine(line);
  }

  focus() {
    this.#text.focus({ preventScroll: true });
  }

  /** @param {string} sentence */
  say(sentence) {
    [this.#step, this.#line, this.#buttons.hidden] = [undefined, 0, true];
    this.#text.replaceChildren(make("p", {}, sentence));
  }

  /** @type {(step: Step, line: number) => void} */
  show(step, line) {
    const count = step.lines.length;
    if (step !== this.#step) this.#text.replaceChildren(...this.#wording(step));
    if (step !== this.#step || line === 0) this.#text.scrollTop = 0;
    [this.#step, this.#line, this.#buttons.hidden] = [step, line, count === 0];
    enable(this.#back, line > 0);
    enable(this.#next, line < count);
    this.#counter.value = line ? `Line ${line} of ${count}` : counted(count, "line");
    const inForce = new Set(linesInForce(step, line));
    this.#text.querySelectorAll("li").forEach((item, index) => {
      item.hidden = index >= line && count > SHORT_PROOF;
      item.classList.toggle("aside", line > 0 && !inForce.has(index + 1));
      item.ariaCurrent = index + 1 === line ? "step" : null;
    });
    this.#revealLine();
  }

  #revealLine() {
    const current = this.#text.querySelector("[aria-current]");
    if (current) reveal(this.#text, current);
  }

  /** @param {Step} step */
  #wording({ name, text, effect, lines }) {
    if (lines.length === 0) return [make("p", {}, text)];
    const items = lines.map((line, index) => {
      const item = make(
        "li",
        { onclick: () => this.#goToLine(index + 1) },
        make("span", {}, line.text),
      );
      item.style.setProperty("--depth", `${line.depth}`);
      return item;
    });
    const advice = lines.length > SHORT_PROOF ? " Follow the proof a line at a time." : "";
    return [make("p", {}, `${name}: ${effect}.${advice}`), make("ol", {}, ...items)];
  }
}
