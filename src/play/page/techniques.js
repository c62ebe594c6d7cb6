// The switches for the aids and the techniques, and what each technique has removed.

import { button, counted, element, find, make } from "../../write/web/browser.js";
import { cellOf, digitOf, nameOf } from "../../write/web/drawing.js";
import { closeAnswer, revealAnswer, showAnswer, shownAnswer } from "./answer.js";
import { layoutOf, NO_LAYOUT } from "./layout.js";
import { onLiveChange, reduction } from "./live.js";
import { onConnect } from "./server.js";
import { changeSettings, onSettingsChange, settings } from "./settings.js";
import { game } from "./store.js";

/** @type {{names: string[], box: HTMLInputElement, count?: HTMLButtonElement}[]} */
const switches = [];
/** The technique whose removals are to be shown when they are known. */
let awaited = "";
/** @type {import("./answer.js").Answer | undefined} */
let removals;

/** @param {string} name */
const inWords = (name) =>
  name
    .replace(/^(x|y|xy|xyz|bug)\b/, (letters) => letters.toUpperCase())
    .replace(/(?<![XYZ])-/g, " ")
    .replace(/^./, (letter) => letter.toUpperCase());

/** @type {(names: string[], isOn: boolean) => void} */
function turn(names, isOn) {
  const others = settings.techniques.filter((name) => !names.includes(name));
  if (shownAnswer && shownAnswer === removals) closeAnswer();
  awaited = isOn && names.length === 1 ? names[0] : "";
  changeSettings({ techniques: isOn ? [...others, ...names] : others });
}

/** @param {string} name */
function showRemovals(name) {
  const eliminate = (reduction.answer?.removed?.[name] ?? []).toSorted((a, b) => a - b);
  const cells = [...Map.groupBy(eliminate, cellOf)].map(
    ([cell, candidates]) => `${candidates.map(digitOf).join(", ")} from ${nameOf(cell)}`,
  );
  const body = cells.length
    ? `It removes ${cells.join("; ")}.`
    : "It finds nothing more to remove here.";
  removals = { title: inWords(name), body, overlay: { eliminate }, staysPut: true };
  showAnswer(removals);
}

/** @type {(title: string, names: string[], count?: HTMLButtonElement) => HTMLDivElement} */
function newSwitch(title, names, count) {
  const box = make("input", { type: "checkbox" });
  box.onchange = () => turn(names, box.checked);
  switches.push({ names, box, count });
  return make("div", { className: "switch" }, make("label", {}, box, inWords(title)), count ?? "");
}

/** @param {import("./server.js").Setup} setup */
function offer({ techniques }) {
  if (switches.length) return;
  const groups = [...Map.groupBy(techniques, ({ group }) => group)].map(([group, members]) => {
    const names = members.map(({ name }) => name);
    const count = (/** @type {string} */ name) =>
      make("button", {
        onclick() {
          showRemovals(name);
          revealAnswer();
        },
      });
    const rows = names.map((name) => newSwitch(name, [name], count(name)));
    return make("div", { className: "group" }, newSwitch(group, names), ...rows);
  });
  element("techniques").replaceChildren(...groups);
  const all = techniques.map(({ name }) => name);
  button("all-on").onclick = () => turn(all, true);
  button("all-off").onclick = () => turn(all, false);
  showSwitches();
  showCounts();
}

function showSwitches() {
  for (const { names, box } of switches) {
    const on = names.filter((name) => settings.techniques.includes(name)).length;
    [box.checked, box.indeterminate] = [on === names.length, on > 0 && on < names.length];
  }
}

function summary() {
  const { answer, failure, isAwaited } = reduction;
  const layout = layoutOf(game);
  if (layout !== NO_LAYOUT && !layout.isClassic) {
    return "Techniques and hints are for classic puzzles, and this one has other rules.";
  }
  if (isAwaited) return "Working on it…";
  if (failure) return `The techniques rest: ${failure}.`;
  if (!answer) return "Switch one on to see what it removes.";
  const removed = Object.values(answer.removed ?? {}).flat();
  return answer.text ?? `Together they remove ${counted(removed.length, "candidate")}.`;
}

function showCounts() {
  element("reduction").textContent = summary();
  for (const { names, count } of switches) {
    if (!count) continue;
    const removed = reduction.answer?.removed?.[names[0]]?.length ?? 0;
    [count.hidden, count.textContent] = [removed === 0, `−${removed}`];
    count.ariaLabel = count.title = removed
      ? `Show the ${counted(removed, "candidate")} removed by ${inWords(names[0])}`
      : "";
  }
  if (reduction.isAwaited) return;
  if (awaited && reduction.answer?.removed) showRemovals(awaited);
  awaited = "";
}

/** @type {(id: string, setting: "showsCandidates" | "showsReady" | "limitsHints" | "nests") => void} */
function bind(id, setting) {
  const box = find(id, HTMLInputElement);
  box.checked = settings[setting];
  box.onchange = () => changeSettings({ [setting]: box.checked });
}

bind("shows-candidates", "showsCandidates");
bind("shows-ready", "showsReady");
bind("limits-hints", "limitsHints");
bind("nests", "nests");
onConnect(offer);
onSettingsChange(showSwitches);
onLiveChange(showCounts);
