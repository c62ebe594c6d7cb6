// The address says which puzzle, step and line are shown: `#12`, or `#puzzle=3&step=12&line=4`.

import {
  button,
  counted,
  element,
  enable,
  find,
  make,
  reveal,
  setAddress,
} from "../web/browser.js";
import { bitOf, CELLS, cellOf, digitOf, drawBoard, drawLegend, sees } from "../web/drawing.js";
import { figureAt, ProofView } from "../web/proof.js";

/**
 * @typedef {object} Entry
 * @property {number | null} line
 * @property {string} title
 * @property {string} verdict
 * @property {string} summary
 * @property {number[]} givens
 * @property {number[]} clashes
 * @property {number[]} wrong
 * @property {number[]} candidates
 * @property {import("../web/proof.js").Step[]} steps
 *
 * Each counts from 1, but line 0 is the whole step. After the last step comes the end.
 * @typedef {{puzzle: number, step: number, line: number}} Place
 */

/** @type {Entry[]} */
const entries = [...document.querySelectorAll("script[type='application/json']")].map((entry) =>
  JSON.parse(entry.textContent),
);
const picker = find("puzzles", HTMLSelectElement);
const proof = new ProofView((line) => go({ line }));
/** @type {Place} */
let place = { puzzle: 0, step: 1, line: 0 };

const ownSteps = () => entries[place.puzzle - 1].steps;

/**
 * The digits and the candidates before a step.
 * @type {(entry: Entry, step: number) => {digits: number[], candidates: number[]}}
 */
function replay(entry, step) {
  const [digits, candidates] = [[...entry.givens], [...entry.candidates]];
  for (const { eliminate, place } of entry.steps.slice(0, step - 1)) {
    for (const gone of eliminate) candidates[cellOf(gone)] &= ~bitOf(digitOf(gone));
    for (const placed of place) {
      const peers = CELLS.filter((cell) => sees(cell, cellOf(placed)));
      for (const peer of peers) candidates[peer] &= ~bitOf(digitOf(placed));
      digits[cellOf(placed)] = digitOf(placed);
    }
  }
  return { digits, candidates };
}

/** @param {Entry} entry */
function showPuzzle({ title, summary, steps }) {
  document.title =
    element("title").textContent =
    element("title").title =
      title || "Sudoku, step by step";
  element("summary").textContent = steps.length ? summary : "";
  element("moves").hidden = element("steps").hidden = element("list").hidden = steps.length === 0;
  const items = [...steps, { name: "The end", rating: "" }].map(({ name, rating }, index) => {
    const parts = [`${index + 1}`, name, rating].map((part) => make("span", {}, part));
    return make("li", {}, make("button", { onclick: () => go({ step: index + 1 }) }, ...parts));
  });
  element("steps").replaceChildren(...items);
}

/**
 * Shows the nearest place that there is.
 * @param {Place} wanted
 */
function show(wanted) {
  /** @type {(number: number, least: number, most: number) => number} */
  const within = (number, least, most) => Math.max(least, Math.min(number, most));
  const puzzle = within(wanted.puzzle, 1, entries.length);
  const [entry, count] = [entries[puzzle - 1], entries[puzzle - 1].steps.length];
  if (puzzle !== place.puzzle) showPuzzle(entry);
  const number = within(wanted.step, 1, count + 1);
  const step = entry.steps.at(number - 1);
  place = { puzzle, step: number, line: within(wanted.line, 0, step?.lines.length ?? 0) };

  const figure = step ? figureAt(step, place.line) : { clash: entry.clashes, wrong: entry.wrong };
  const scene = { givens: entry.givens, ...replay(entry, number), ...figure };
  drawBoard(find("board", SVGSVGElement), scene);
  drawLegend(element("legend"), scene);
  if (step) proof.show(step, place.line);
  else proof.say(entry.summary);
  const end = count ? "The end" : "No steps";
  element("heading").textContent = step ? `Step ${number} of ${count}, rated ${step.rating}` : end;
  picker.selectedIndex = puzzle - 1;
  enable(button("back"), number > 1);
  for (const id of ["next", "skip"]) enable(button(id), Boolean(step));
  showList(false);
}

/** @param {boolean} isInPlaceOfText Whether a narrow page shows it. A wide one always does. */
function showList(isInPlaceOfText) {
  button("list").ariaExpanded = `${isInPlaceOfText}`;
  const items = [...element("steps").children];
  items.forEach((item, index) => {
    item.ariaCurrent = index + 1 === place.step ? "step" : null;
  });
  for (const item of items.slice(place.step - 1, place.step + 1).reverse())
    reveal(element("steps"), item);
}

/**
 * Back returns to the step before, however many lines were read.
 * @param {Partial<Place>} change
 */
function go(change) {
  const before = place;
  show({ ...place, line: 0, ...change });
  const { puzzle, step, line } = place;
  const long = `puzzle=${puzzle}&step=${step}${line ? `&line=${line}` : ""}`;
  const method = puzzle === before.puzzle && step === before.step ? "replaceState" : "pushState";
  setAddress(method, entries.length === 1 && !line ? `${step}` : long);
}

function followAddress() {
  const fields = new URLSearchParams(location.hash.slice(1).replace(/^(?=\d)/, "step="));
  const number = (/** @type {string} */ name) => Number.parseInt(fields.get(name) ?? "", 10) || 0;
  show({ puzzle: number("puzzle"), step: number("step"), line: number("line") });
}

function skipSingles() {
  const next = ownSteps().findIndex((step, index) => index >= place.step && !step.isSingle);
  go({ step: next < 0 ? Infinity : next + 1 });
}

function goToHardest() {
  // A trial has a rating such as `9.5+`, which is above any number. Of equals, the longest is taken.
  const hardness = ownSteps().map(
    ({ rating, lines }) => (Number(rating) || 100) * 1e8 + lines.length,
  );
  go({ step: hardness.indexOf(Math.max(...hardness)) + 1 });
}

/** @param {KeyboardEvent} event */
function obeyKey(event) {
  const hasLines = ownSteps()[place.step - 1]?.lines.length > 0;
  /** @type {Record<string, (() => void) | false>} */
  const actions = {
    ArrowLeft: () => go({ step: place.step - 1 }),
    ArrowRight: event.shiftKey ? skipSingles : () => go({ step: place.step + 1 }),
    ArrowUp: hasLines && (() => proof.move(-1)),
    ArrowDown: hasLines && (() => proof.move(1)),
    Home: () => go({ step: 1 }),
    End: () => go({ step: Infinity }),
  };
  const action = actions[event.key];
  const isForPicker = event.target === picker && !["ArrowLeft", "ArrowRight"].includes(event.key);
  if (!action || isForPicker || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
}

function start() {
  entries.forEach(({ title, line, givens, verdict }, index) => {
    const clues = givens.length ? `${counted(givens.filter(Boolean).length, "clue")}, ` : "";
    picker.add(
      new Option(
        `${index + 1}. ${title || (line ? `line ${line}` : "puzzle")}: ${clues}${verdict}`,
      ),
    );
  });
  picker.hidden = entries.length === 1;
  picker.onchange = () => {
    go({ puzzle: picker.selectedIndex + 1, step: 1 });
    // Otherwise the next arrow key would choose another puzzle.
    proof.focus();
  };
  button("back").onclick = () => go({ step: place.step - 1 });
  button("next").onclick = () => go({ step: place.step + 1 });
  button("skip").onclick = skipSingles;
  button("hardest").onclick = goToHardest;
  button("list").onclick = () => showList(button("list").ariaExpanded !== "true");
  element("steps").onclick = () => element("steps").checkVisibility() || proof.focus();
  element("step").append(proof.root);
  addEventListener("keydown", obeyKey);
  addEventListener("popstate", followAddress);
  followAddress();
}

if (entries.length) start();
else element("walkthrough").replaceChildren("There was no puzzle to explain.");
