// Questions to the server, and the notice that it has gone. routes.rs has the other side.

import { element } from "../../write/web/browser.js";

/**
 * @typedef {import("../../write/web/drawing.js").Figure} Figure
 * @typedef {{candidates?: number[], removed?: Record<string, number[]>, text?: string}} Reduction
 *
 * @typedef {object} Remedies
 * @property {number[]} [struck] Right candidates that are struck out.
 * @property {number[]} [unmarked] Right candidates that the marks leave out.
 * @property {boolean} [hasMistake] Whether there is a mistake that is not shown.
 *
 * @typedef {Figure & Remedies & {text: string, candidates?: number[]}} Finding
 *
 * @typedef {object} Hint
 * @property {import("../../write/web/proof.js").Step} step
 * @property {number[]} candidates
 * @property {{text: string, figure: Figure}} pointer
 *
 * @typedef {object} Setup
 * @property {{name: string, isInput: boolean}[]} collections
 * @property {{name: string, group: string}[]} techniques
 * @property {string[]} levels
 *
 * @typedef {object} Picked
 * @property {number} number
 * @property {string} label
 * @property {string} [puzzle]
 * @property {string} [rules]
 * @property {string} [game] The address of a saved game.
 * @property {string} [error] Why there is no puzzle.
 *
 * @typedef {object} Answers
 * @property {Setup} setup
 * @property {{records: number, isComplete: boolean}} count
 * @property {Picked} pick
 * @property {{puzzle: string, label: string}} generate
 * @property {import("./layout.js").Layout} layout
 * @property {number[]} clashes
 * @property {string} rate
 * @property {Finding} check
 * @property {Finding} solution
 * @property {Finding} truth
 * @property {Reduction} reduce
 * @property {Hint | Finding} hint
 */

/** A suspended server takes connections and never answers, so only asking at intervals shows that. */
const INTERVAL_MS = 1000;
const LONGEST_SILENCE_MS = 3000;
export const GONE = "the server has gone";

/** @type {((setup: Setup) => void)[]} */
const listeners = [];
let lastSetup = "";

/** @param {(setup: Setup) => void} listener Told when the server first answers, is back, or has changed. */
export const onConnect = (listener) => listeners.push(listener);

/**
 * Throws the cause if there is no answer, and also if `signal` has made the answer stale.
 * @param {string} path
 * @param {string | Blob} body
 * @param {AbortSignal} [signal]
 */
async function post(path, body, signal) {
  const { ok, text } = await fetch(`/internal/${path}`, { method: "POST", body, signal })
    .then(async (response) => ({ ok: response.ok, text: await response.text() }))
    .catch(() => {
      signal?.throwIfAborted();
      element("offline").hidden = false;
      throw new Error(GONE);
    });
  signal?.throwIfAborted();
  if (ok) return JSON.parse(text);
  throw new Error(text);
}

/** @type {<Question extends keyof Answers>(question: Question, about: object, signal?: AbortSignal) => Promise<Answers[Question]>} */
export const ask = (question, about, signal) => post(question, JSON.stringify(about), signal);

/**
 * Makes a collection of `content`, and returns the name that it got.
 * @type {(name: string, content: Blob, signal: AbortSignal) => Promise<string>}
 */
export async function upload(name, content, signal) {
  // One byte over the limit is enough to be refused.
  const given = await post(
    `paste/${encodeURIComponent(name)}`,
    content.slice(0, 2 ** 20 + 1),
    signal,
  );
  await connect();
  return given;
}

async function connect() {
  const setup = await ask("setup", {}, AbortSignal.timeout(LONGEST_SILENCE_MS)).catch(() => {});
  const isNews = !element("offline").hidden || JSON.stringify(setup) !== lastSetup;
  element("offline").hidden = Boolean(setup);
  if (!setup || !isNews) return;
  lastSetup = JSON.stringify(setup);
  for (const listener of listeners) listener(setup);
}

export async function watchServer() {
  if (!document.hidden || !lastSetup) await connect();
  setTimeout(watchServer, INTERVAL_MS);
}
