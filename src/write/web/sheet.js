// The empty board, with the shapes of any further rules. The server makes those as it does for print.

import { make } from "./browser.js";
import { CELL, icon, path, shape, text } from "./shapes.js";

/**
 * Lengths are in cells. A stroke's `style` is 0 for round ends, 1 for square ones, and 2 for dashes.
 * @typedef {{spots: number[][], width: number, ink: string, style: number}} Ribbon
 *
 * @typedef {object} Sheet
 * @property {number} size
 * @property {number[]} regions The box or region at each of the 9 x 9 places.
 * @property {number} margin How far clues reach out on any side.
 * @property {Ribbon[]} under What lies under the lines of the grid.
 * @property {Ribbon[]} over
 * @property {[string, number[], number][]} inscriptions Each text, with its middle and its size.
 * @property {[string, string | null][]} legend The names of rules, each with its ink if it has one.
 */

/** @type {Sheet} */
export const CLASSIC_SHEET = {
  size: 9,
  regions: Array.from(
    { length: 81 },
    (_, at) => 3 * Math.floor(at / 27) + Math.floor((at % 9) / 3),
  ),
  ...{ margin: 0, under: [], over: [], inscriptions: [], legend: [] },
};

/** @param {Sheet} [sheet] */
export const hasRuleShapes = (sheet) => Boolean(sheet?.under.length || sheet?.over.length);

/**
 * The lengths of the picture: `before` the cells, along a `side` of them, and in all.
 * @param {Sheet} sheet
 */
export function frameOf({ size, margin }) {
  const [before, side] = [22 + margin * CELL, size * CELL];
  return { before, side, whole: before + side + 4 + margin * CELL };
}

/** @param {Ribbon} ribbon */
function ribbonShape({ spots, width, ink, style }) {
  return shape("polyline", {
    class: "ribbon",
    points: spots.map(([x, y]) => `${x * CELL},${y * CELL}`).join(" "),
    stroke: ink,
    "stroke-width": width * CELL,
    "stroke-linecap": ["round", "square", "butt"][style],
    "stroke-dasharray": style === 2 ? `${4 * width * CELL} ${3.5 * width * CELL}` : "none",
  });
}

/** @param {Sheet} sheet */
function gridLines({ size, regions }) {
  const [along, side] = [[...Array(size).keys()], size * CELL];
  const thin = along.map((line) => `M${line * CELL} 0v${side}M0 ${line * CELL}h${side}`);
  const thick = along.flatMap((row) =>
    along.map((column) => {
      const [at, corner] = [9 * row + column, `M${column * CELL} ${row * CELL}`];
      const top = row && regions[at - 9] !== regions[at] ? `${corner}h${CELL}` : "";
      return top + (column && regions[at - 1] !== regions[at] ? `${corner}v${CELL}` : "");
    }),
  );
  const rim = `h${side}v${side}h${-side}z`;
  return [path("thin", [0, 0], thin.join("")), path("thick", [0, 0], rim + thick.join(""))];
}

/**
 * What lies on the `ground`, below a player's colours, and the `lines` above those.
 * @param {Sheet} sheet
 */
export function sheetLayers(sheet) {
  const { before, side, whole } = frameOf(sheet);
  // The inks of rules are made for white paper, so the page gives such a sheet its light colours.
  const paper = hasRuleShapes(sheet)
    ? { class: "paper drawn", x: -before, y: -before, width: whole, height: whole }
    : { class: "paper", x: 0, y: 0, width: side, height: side };
  const labels = [...Array(sheet.size).keys()].flatMap((index) => [
    text("label", [(index + 0.5) * CELL, 10 - before], `c${index + 1}`),
    text("label", [10 - before, (index + 0.5) * CELL], `r${index + 1}`),
  ]);
  const inscriptions = sheet.inscriptions.map(([words, [x, y], size]) =>
    shape("text", { class: "clue", x: x * CELL, y: y * CELL, "font-size": size * CELL }, words),
  );
  return {
    ground: [shape("rect", paper), ...sheet.under.map(ribbonShape)],
    lines: [...gridLines(sheet), ...labels, ...sheet.over.map(ribbonShape), ...inscriptions],
  };
}

/** @param {Sheet} sheet */
export const ruleLegend = ({ legend }) =>
  legend.map(([name, ink]) => {
    const spots = [-0.1, 0.1].map((x) => [x, 0]);
    return make(
      "li",
      {},
      ink ? icon(12, ribbonShape({ spots, width: 0.2, ink, style: 0 })) : "",
      name,
    );
  });
