// Draws a scene: a position, and whatever is marked on it. Cells, candidates and houses are numbered
// as in mod.rs. Each kind of mark has a shape of its own, so that none is told by colour alone.

import { box, CELL, disc, icon, path, shape, text } from "./shapes.js";
import { CLASSIC_SHEET, frameOf, hasRuleShapes, ruleLegend, sheetLayers } from "./sheet.js";

/**
 * From, to, whether it makes its end true, and the line that it belongs to.
 * @typedef {[number, number, boolean, number?]} Arrow
 *
 * @typedef {object} Figure
 * @property {number[]} [houses]
 * @property {number[]} [cells]
 * @property {number[]} [marked]
 * @property {number[]} [denied]
 * @property {Arrow[]} [arrows]
 * @property {number[]} [tried] The digits of a trial.
 * @property {number[]} [triedOnLines] The line on which each of them is told.
 * @property {number[]} [supposed] The candidates from which chains start.
 * @property {number[]} [supposedOnLines]
 * @property {number[]} [place]
 * @property {number[]} [eliminate]
 * @property {number[]} [clash] Cells.
 * @property {number[]} [wrong] Cells.
 * @property {number[]} [lacking] Cells in which the right digit is struck out or not marked.
 * @property {string[]} [solutions] One to show, or two to compare.
 *
 * @typedef {object} Position
 * @property {import("./sheet.js").Sheet} [sheet] The classic one, unless it is given.
 * @property {number[]} givens A digit or 0 for each cell.
 * @property {number[]} digits The same with the entries.
 * @property {number[]} candidates A set of digits for each cell.
 * @property {number[]} [ownMarks] Not 0 where those are the player's own marks.
 * @property {number[]} [crossed] A set for each cell: digits to show as struck out.
 * @property {number[]} [ready] Cells.
 * @property {number[]} [colours] From 1, or 0 for none.
 * @property {number} [highlight] A digit.
 *
 * @typedef {Position & Figure} Scene
 */

export const CELLS = [...Array(81).keys()];

/** @param {number} candidate */
export const cellOf = (candidate) => Math.floor(candidate / 9);
/** @param {number} candidate */
export const digitOf = (candidate) => (candidate % 9) + 1;
/** @param {number} digit */
export const bitOf = (digit) => 1 << (digit - 1);
/** @param {number} set */
export const digitsIn = (set) => [1, 2, 3, 4, 5, 6, 7, 8, 9].filter((digit) => set & bitOf(digit));
/** @param {number} cell */
export const nameOf = (cell) => `r${Math.floor(cell / 9) + 1}c${(cell % 9) + 1}`;

/** @param {number} cell */
export function housesOf(cell) {
  const [row, column] = [Math.floor(cell / 9), cell % 9];
  return [row, 9 + column, 18 + row - (row % 3) + Math.floor(column / 3)];
}

/** @type {(cell: number, other: number) => boolean} */
export const sees = (cell, other) =>
  housesOf(cell).some((house) => housesOf(other).includes(house));

/** @param {number} cell */
const middleOf = (cell) => [((cell % 9) + 0.5) * CELL, (Math.floor(cell / 9) + 0.5) * CELL];

/** @param {number} candidate */
function spotOf(candidate) {
  const [[x, y], index] = [middleOf(cellOf(candidate)), candidate % 9];
  return [x + 18 * ((index % 3) - 1), y + 18 * (Math.floor(index / 3) - 1)];
}

/** @satisfies {Record<string, (at: number[]) => Element>} */
const SIGNS = {
  marked: (at) => disc("marked", at, 9),
  denied: (at) => path("denied", at, "m0-12l11 12-11 12-11-12z"),
  place: (at) => box("place", at, at, 10),
  eliminate: (at) => path("eliminate", at, "m-8-8l16 16m0-16l-16 16"),
  supposed: (at) => disc("supposed", at, 13),
  lacking: (at) => disc("lacking", at, 27),
  cells: (at) => box("pattern", at, at, 28),
  houses: (at) => box("house", at, at, 27),
  clash: (at) => disc("clash", at, 25),
  wrong: (at) => path("wrong", at, "m-22 22l44-44"),
  ready: (at) => path("ready", at, "m-30-30h13l-13 13z"),
};

/** The hatching of each colour, within a square of 60 around the origin. */
const HATCHINGS = [
  "M-30-15h60m-60 15h60m-60 15h60",
  "M-15-30v60m15-60v60m15-60v60",
  "M-30-10l20-20M-30 10l40-40M-30 30l60-60M-10 30l40-40M10 30l20-20",
  "M30-10l-20-20M30 10l-40-40M30 30l-60-60M10 30l-40-40M-10 30l-20-20",
  "M-30-10h60m-60 20h60M-10-30v60m20-60v60",
  "M-23-23h46v46h-46zM-11-11h22v22h-22z",
];
export const COLOURS = ["yellow", "blue", "green", "pink", "purple", "orange"];

/** @type {(colour: number, at: number[]) => Element} */
function paint(colour, [x, y]) {
  const attributes = { class: `paint ${COLOURS[colour - 1]}`, transform: `translate(${x} ${y})` };
  const ground = shape("rect", { x: -30, y: -30, width: 60, height: 60 });
  return shape("g", attributes, ground, shape("path", { d: HATCHINGS[colour - 1] }));
}

/** @param {number} colour */
export const swatch = (colour) => icon(30, paint(colour, [0, 0]));

/** @param {number} house */
function houseOutline(house) {
  const cells = CELLS.filter((cell) => housesOf(cell).includes(house));
  return box("house", middleOf(cells[0]), middleOf(cells[8]), 27);
}

/**
 * An arrow bends, so that it passes the marks between its ends. One within a cell bends most.
 * @param {Arrow} arrow
 */
function curve([from, to, isStrong, line]) {
  const [[x1, y1], [x2, y2]] = [spotOf(from), spotOf(to)];
  const length = Math.hypot(x2 - x1, y2 - y1);
  const bend = (length < 52 ? 34 : Math.min(18 + length / 12, 40)) / length;
  const [x, y] = [(x1 + x2) / 2 + (y2 - y1) * bend, (y1 + y2) / 2 - (x2 - x1) * bend];
  const edge = (/** @type {number} */ ownX, /** @type {number} */ ownY) => {
    const share = 9.5 / Math.hypot(x - ownX, y - ownY);
    return [ownX + (x - ownX) * share, ownY + (y - ownY) * share];
  };
  const stroke = path(
    isStrong ? "arrow" : "arrow weak",
    edge(x1, y1),
    `Q${x} ${y} ${edge(x2, y2)}`,
  );
  return {
    stroke,
    number: line ? [badge([(x1 + x2 + 2 * x) / 4, (y1 + y2 + 2 * y) / 4], line)] : [],
  };
}

/** @type {(at: number[], line: number) => Element} */
function badge([x, y], line) {
  const half = 3.5 * (`${line}`.length - 1);
  const ground = path("", [x - half, y], `h${2 * half}`);
  return shape("g", { class: "badge" }, ground, text("", [x, y], line));
}

/** @type {(scene: Scene, cell: number) => Element[]} */
function content(scene, cell) {
  const [at, digit] = [middleOf(cell), scene.digits[cell]];
  const solved = [...new Set(scene.solutions?.map((solution) => solution[cell]))];
  const trial = scene.tried?.findIndex((candidate) => cellOf(candidate) === cell) ?? -1;
  if (solved[0] === "0") return [];
  if (solved.length > 1) return [SIGNS.cells(at), text("either", at, solved.join("/"))];
  if (digit) {
    const shown = text(scene.givens[cell] ? "given" : "entry", at, digit);
    const isCorrected = scene.wrong?.includes(cell) && solved.length;
    const right = isCorrected ? [text("solved beside", spotOf(9 * cell + 8), solved[0])] : [];
    return digit === scene.highlight
      ? [box("lit", at, at, 22), shown, ...right]
      : [shown, ...right];
  }
  if (solved.length) return [text("solved", at, solved[0])];
  if (scene.tried && scene.triedOnLines && trial >= 0) {
    const number = badge([at[0] + 16, at[1] - 20], scene.triedOnLines[trial]);
    return [text("tried", at, digitOf(scene.tried[trial])), number];
  }
  if (!hasRuleShapes(scene.sheet)) return marks(scene, cell);
  // The corner of a cell may hold the total of a cage.
  const transform = `translate(${0.28 * at[0]} ${0.28 * at[1] + 4}) scale(0.72)`;
  return [shape("g", { transform }, ...marks(scene, cell))];
}

/** @type {(scene: Scene, cell: number) => Element[]} */
function marks(scene, cell) {
  const { marked, denied, place, eliminate, tried } = scene;
  return CELLS.slice(0, 9).flatMap((index) => {
    const [candidate, digit] = [9 * cell + index, index + 1];
    const isUsed = [marked, denied, place, eliminate].some((it) => it?.includes(candidate));
    const isRuledOut = tried?.some((it) => digitOf(it) === digit && sees(cell, cellOf(it)));
    if (!isUsed && (scene.crossed?.[cell] ?? 0) & bitOf(digit)) {
      return [
        text("mark", spotOf(candidate), digit),
        path("crossed", spotOf(candidate), "m-6 6l12-12"),
      ];
    }
    if (!isUsed && (isRuledOut || !(scene.candidates[cell] & bitOf(digit)))) return [];
    const isLit = digit === scene.highlight && !isUsed;
    const kinds = ["mark", scene.ownMarks?.[cell] && "own", isUsed && "used", isLit && "inverse"];
    const mark = text(kinds.filter(Boolean).join(" "), spotOf(candidate), digit);
    return isLit ? [box("lit-mark", spotOf(candidate), spotOf(candidate), 8.5), mark] : [mark];
  });
}

/**
 * @param {SVGSVGElement} svg
 * @param {Scene} scene
 */
export function drawBoard(svg, scene) {
  /** @type {(kind: "marked" | "denied" | "place" | "eliminate" | "supposed") => Element[]} */
  const atCandidates = (kind) => [...new Set(scene[kind])].map(spotOf).map(SIGNS[kind]);
  /** @type {(kind: "cells" | "clash" | "wrong" | "lacking" | "ready") => Element[]} */
  const atCells = (kind) => (scene[kind] ?? []).map(middleOf).map(SIGNS[kind]);
  const arrows = (scene.arrows ?? []).map(curve);
  const head = { id: "head", viewBox: "0 0 10 10", refX: 8, refY: 5, orient: "auto" };
  const { sheet = CLASSIC_SHEET, supposed = [], supposedOnLines = [] } = scene;
  const [{ before, whole }, { ground, lines }] = [frameOf(sheet), sheetLayers(sheet)];
  const starts = supposed
    .map(spotOf)
    .map(([x, y], index) => badge([x + 14, y - 14], supposedOnLines[index]));
  svg.setAttribute("viewBox", `${-before} ${-before} ${whole} ${whole}`);
  const layers = [
    [
      shape(
        "marker",
        { ...head, markerWidth: 5, markerHeight: 5 },
        path("", [0, 0], "l10 5-10 5z"),
      ),
    ],
    ground,
    (scene.colours ?? []).flatMap((colour, cell) => (colour ? paint(colour, middleOf(cell)) : [])),
    atCells("ready"),
    lines,
    [...(scene.houses ?? []).map(houseOutline), ...atCells("cells"), ...atCells("clash")],
    arrows.map(({ stroke }) => stroke),
    [...atCandidates("denied"), ...atCandidates("marked"), ...atCandidates("place")],
    [...atCells("lacking"), ...atCandidates("supposed"), ...atCandidates("eliminate")],
    ...CELLS.map((cell) => content(scene, cell)),
    [...atCells("wrong"), ...arrows.flatMap(({ number }) => number), ...starts],
  ];
  // To lay out text is slow, so a layer that has not changed stays.
  layers.forEach((parts, index) => {
    const [layer, old] = [shape("g", {}, ...parts), svg.children.item(index)];
    if (!old) svg.append(layer);
    else if (!old.isEqualNode(layer)) old.replaceWith(layer);
  });
}

/**
 * Fills `list` with the meaning of each sign that `scene` has.
 * @param {HTMLElement} list
 * @param {Scene} scene
 */
export function drawLegend(list, scene) {
  const sign = (/** @type {keyof typeof SIGNS} */ kind, /** @type {number} */ radius) =>
    scene[kind]?.length ? icon(radius, SIGNS[kind]([0, 0])) : null;
  const arrow = (/** @type {boolean} */ isStrong) =>
    scene.arrows?.some((it) => it[2] === isStrong)
      ? icon(12, path(isStrong ? "arrow" : "arrow weak", [-12, 0], "h22"))
      : null;
  const corner = icon(12, box("thin", [0, 0], [0, 0], 11), SIGNS.ready([19, 19]));
  /** @type {[Element | null, string][]} */
  const meanings = [
    [scene.ready?.length ? corner : null, "ready to fill"],
    [sign("clash", 28), "clash"],
    [sign("wrong", 28), "wrong"],
    [sign("lacking", 30), "lacks its digit"],
    [sign("place", 12), "placed"],
    [sign("eliminate", 12), "removed"],
    [sign("houses", 30), "house"],
    [sign("cells", 30), "cell"],
    [sign("marked", 12), scene.arrows?.length ? "true" : "in the pattern"],
    [sign("denied", 12), "false"],
    [sign("supposed", 15), "supposed"],
    [arrow(true), "makes true"],
    [arrow(false), "makes false"],
    [scene.tried?.length ? icon(18, text("tried", [0, 0], 5)) : null, "on trial"],
  ];
  list.replaceChildren(...ruleLegend(scene.sheet ?? CLASSIC_SHEET));
  for (const [picture, meaning] of meanings) {
    if (picture) list.appendChild(document.createElement("li")).append(picture, meaning);
  }
}
