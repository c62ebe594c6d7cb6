// Which aids are switched on. The browser remembers them.

import { withStorage } from "./storage.js";

const USUAL = {
  showsCandidates: true,
  showsReady: true,
  limitsHints: false,
  nests: false,
  techniques: /** @type {string[]} */ ([]),
};

/** @type {typeof USUAL} */
export let settings = { ...USUAL, ...withStorage((storage) => JSON.parse(storage.settings)) };
/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export const onSettingsChange = (listener) => listeners.push(listener);

/** @param {Partial<typeof USUAL>} change */
export function changeSettings(change) {
  settings = { ...settings, ...change };
  withStorage((storage) => storage.setItem("settings", JSON.stringify(settings)));
  for (const listener of listeners) listener();
}
