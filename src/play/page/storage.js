// The games that the browser keeps, each with its undo list.
//
// Only a move writes, and it replaces only the very entry that it went on from. So neither a second tab nor
// an old link can overwrite a game that has gone another way.

import { fromFragment, toFragment } from "./address.js";
import { changeBetween } from "./game.js";

/**
 * @typedef {import("./game.js").Game} Game
 * @typedef {{past: import("./game.js").Change[], future: import("./game.js").Change[]}} Moves
 *
 * @typedef {object} Kept
 * @property {string} key
 * @property {string} text What is stored under the key.
 * @property {Game} game
 * @property {Moves} moves
 * @property {number} time Of the last move.
 * @property {boolean} isSolved
 */

const PREFIX = "played:";
/** Format 2 has the address after this in the key, and the time alone in the value. */
const FORMAT_2_PREFIX = "game:";
/** So many solved games stay, so that Fill in can be undone later. */
const MOST_SOLVED = 100;
/** @type {Moves} */
export const NO_MOVES = { past: [], future: [] };

/**
 * Storage may be full or forbidden, and an entry damaged. There is then no result.
 * @template Result
 * @param {(storage: Storage) => Result} use
 */
export function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** @type {(key: string, text: string) => Kept | undefined} */
function read(key, text) {
  if (key.startsWith(FORMAT_2_PREFIX)) {
    const game = fromFragment(key.slice(FORMAT_2_PREFIX.length));
    return { key, text, game, moves: NO_MOVES, time: Number(text), isSolved: false };
  }
  if (!key.startsWith(PREFIX)) return undefined;
  const { address, moves, time, isSolved } = JSON.parse(text);
  return { key, text, game: fromFragment(address), moves, time, isSolved };
}

/**
 * Format 2 has the undo list of `game` in the tab's history, as two lists of addresses.
 * @type {(game: Game) => Moves | undefined}
 */
export function format2Moves(game) {
  const changes = (/** @type {string[]} */ addresses) =>
    addresses.map(fromFragment).map((it, index, all) => changeBetween(all[index + 1] ?? game, it));
  const { past, future } = history.state ?? {};
  return past && { past: changes(past), future: changes(future) };
}

/** The latest comes first. */
export function keptGames() {
  const entries = withStorage(Object.entries) ?? [];
  const games = entries.flatMap(([key, text]) => withStorage(() => read(key, text)) ?? []);
  return games.sort((one, other) => other.time - one.time);
}

export const unfinishedGames = () => keptGames().filter(({ isSolved }) => !isSolved);

/** @param {Kept} kept */
export const forget = ({ key }) => withStorage((storage) => storage.removeItem(key));
/** @param {Kept} kept */
export const restore = ({ key, text }) => withStorage((storage) => storage.setItem(key, text));

/**
 * Stores a game in place of `before`, or beside it if another tab has played that on.
 * @type {(before: Kept | undefined, game: Game, moves: Moves, isSolved: boolean) => Kept | undefined}
 */
export function keep(before, game, moves, isSolved) {
  const time = Date.now();
  const text = JSON.stringify({ address: toFragment(game), moves, time, isSolved });
  return withStorage((storage) => {
    const own = before && storage.getItem(before.key) === before.text ? before : undefined;
    const key = own?.key.startsWith(PREFIX) ? own.key : PREFIX + crypto.randomUUID();
    storage.setItem(key, text);
    if (own && own.key !== key) forget(own);
    const solved = isSolved ? keptGames().filter((kept) => kept.isSolved) : [];
    solved.slice(MOST_SOLVED).forEach(forget);
    return { key, text, game, moves, time, isSolved };
  });
}
