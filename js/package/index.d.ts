/** The options of every function. */
export interface Options {
  /**
   * The limit of work, after which the call throws a `SudokuError` with the code `"out-of-work"`. A unit is
   * roughly a microsecond on a desktop. The default is 5,000,000, and `Infinity` lifts the limit.
   */
  work?: number;
  /** The rows of the board, from 4 to 25, if the puzzle's form does not state them. The default is 9. */
  size?: number;
  /** The board, if it is not the usual one: `"x"`, `"windoku"`, `"box=3x2"` or `"regions=MAP"`, with commas. */
  rules?: string;
}

export type Verdict = "none" | "unique" | "multiple";
export type Level = "easy" | "medium" | "hard" | "diabolical";
/** A row, a column and a digit, each from 1. */
export type Candidate = [row: number, column: number, digit: number];
/** Only a puzzle with one solution has a rating or a hint. */
export type IfUnique<Answer> = ({ verdict: "unique" } & Answer) | { verdict: "none" | "multiple" };

export interface Difficulty {
  /** On the scale of Sudoku Explainer. */
  rating: number;
  /** Whether all techniques stall, so that `rating` is only the lower bound 9.5. */
  beyond: boolean;
  level: Level;
  /** The hardest technique that is needed. A full grid has none. */
  hardest: string | null;
  /** The number of steps by each technique that is used. */
  techniques: Record<string, number>;
}

export interface Step {
  technique: string;
  rating: number;
  /** The digit that it places, if any. */
  place: Candidate[];
  eliminate: Candidate[];
  /** Why it holds, in English. */
  text: string;
}

export interface Hint {
  /** The steps up to the next digit. A full grid has none. */
  steps: Step[];
  /** Whether the techniques ran out before that digit. */
  stalled: boolean;
}

export type ErrorCode = "invalid" | "unsupported" | "out-of-work";

/** The puzzle is malformed, has a rule that is not applied, or needs more work than was allowed. */
export class SudokuError extends Error {
  constructor(code: ErrorCode, message: string);
  code: ErrorCode;
}

/** The first solution, as a character for each cell, or `null` if there is none. There may be more. */
export function solve(puzzle: string, options?: Options): string | null;

/** Whether the puzzle has no solution, one or several. */
export function check(puzzle: string, options?: Options): Verdict;

/** The number of solutions. At `limit` the count stops, and there may be more. */
export function count(puzzle: string, options?: Options & { limit?: number | bigint }): bigint;

/** For each cell in reading order, the digits that it has in some solution; or `null` if there is none. */
export function trueCandidates(puzzle: string, options?: Options): number[][] | null;

/** How hard a classic puzzle is for a person. */
export function rate(puzzle: string, options?: Options): IfUnique<Difficulty>;

/**
 * The easiest way to the next digit of a part-played classic puzzle. `techniques` is a list with commas, such
 * as `"singles,pointing,-trial"`.
 */
export function hint(puzzle: string, options?: Options & { techniques?: string }): IfUnique<Hint>;

export interface Recipe {
  /** A seed gives the same puzzle as the command's `generate --seed`. The default is a random one. */
  seed?: number | bigint;
  /** Only for classic puzzles. */
  level?: Level;
  /** As for the command's `--symmetry`, such as `"half-turn"`. */
  symmetry?: string;
}

/** A new puzzle with one solution, with `.` for a blank. */
export function generate(options?: Options & Recipe): string;
