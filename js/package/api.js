// The functions of index.d.ts. They check their arguments here, since WebAssembly would quietly convert them.

import { Native } from "./native.js";

export { SudokuError } from "./error.js";

/** @typedef {typeof import("./index.js")} Api */

const USUAL_WORK = 5_000_000;
const LARGEST_U64 = 2n ** 64n - 1n;
/** Text beyond this is no puzzle, and to read it would count as no work. */
const LONGEST_TEXT = 2 ** 20;

/** @type {Native | undefined} */
let native;

/** @type {(name: string, value: unknown) => string} */
function text(name, value) {
  if (typeof value !== "string")
    throw new TypeError(`${name} is ${typeof value}, expected a string`);
  if (value.length > LONGEST_TEXT)
    throw new RangeError(`${name} has over ${LONGEST_TEXT} characters`);
  return value;
}

/** @type {(name: string, value: unknown, least: bigint, most?: bigint) => bigint} */
function whole(name, value, least, most = LARGEST_U64) {
  const number = typeof value === "number" && Number.isSafeInteger(value) ? BigInt(value) : value;
  if (typeof number === "bigint" && number >= least && number <= most) return number;
  const form = most > Number.MAX_SAFE_INTEGER ? ", as a bigint from 2^53 up" : "";
  throw new RangeError(
    `${name} is ${value}, expected a whole number from ${least} to ${most}${form}`,
  );
}

/**
 * The solver, set up with the options that all calls share. A misspelt option would be a rule left out, so
 * any but those and the call's `own` is refused.
 * @type {(options: import("./index.js").Options, ...own: string[]) => Native}
 */
function solverWith(options, ...own) {
  if (typeof options !== "object" || !options) throw new TypeError("options is not an object");
  const known = ["work", "rules", "size", ...own];
  const other = Object.keys(options).find((name) => !known.includes(name));
  if (other) throw new TypeError(`there is no option ${other}; expected ${known.join(", ")}`);
  const { work = USUAL_WORK, rules = "", size } = options;
  if (typeof work !== "number") throw new TypeError(`work is ${typeof work}, expected a number`);
  if (!(work >= 1)) throw new RangeError(`work is ${work}, expected 1 or more`);
  native ??= new Native();
  native.prepare(
    work,
    text("rules", rules),
    size === undefined ? size : Number(whole("size", size, 4n, 25n)),
  );
  return native;
}

/** @type {Api["solve"]} */
export const solve = (puzzle, options = {}) =>
  solverWith(options).solve(text("puzzle", puzzle)) ?? null;

/** @type {Api["check"]} */
export function check(puzzle, options = {}) {
  const found = Number(solverWith(options).count(text("puzzle", puzzle), 2n));
  return /** @type {const} */ (["none", "unique", "multiple"])[found];
}

/** @type {Api["count"]} */
export function count(puzzle, options = {}) {
  const { limit = Infinity } = options;
  const most = limit === Infinity ? undefined : whole("limit", limit, 1n);
  return BigInt(solverWith(options, "limit").count(text("puzzle", puzzle), most));
}

/** @type {Api["trueCandidates"]} */
export const trueCandidates = (puzzle, options = {}) =>
  JSON.parse(solverWith(options).candidates(text("puzzle", puzzle)));

/** @type {Api["rate"]} */
export const rate = (puzzle, options = {}) =>
  JSON.parse(solverWith(options).rate(text("puzzle", puzzle)));

/** @type {Api["hint"]} */
export function hint(puzzle, options = {}) {
  const techniques = text("techniques", options.techniques ?? "all");
  return JSON.parse(solverWith(options, "techniques").hint(text("puzzle", puzzle), techniques));
}

/** @type {Api["generate"]} */
export function generate(options = {}) {
  const { seed = Math.floor(Math.random() * 2 ** 53), level, symmetry } = options;
  return solverWith(options, "seed", "level", "symmetry").generate(
    whole("seed", seed, 0n),
    level === undefined ? level : text("level", level),
    symmetry === undefined ? symmetry : text("symmetry", symmetry),
  );
}
