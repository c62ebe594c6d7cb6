// The player's marks are one thing, and the computed candidates another.

import assert from "node:assert/strict";
import { test } from "node:test";
import { holds, openPuzzle, STALLED, typeAt } from "./board.js";
import { becomes, EASY, press, run, serve, shows, visit } from "./harness.js";

const marks = (...digits) => digits.map((digit) => `Shift+Digit${digit}`);
const strikes = (...digits) => digits.map((digit) => `Alt+Digit${digit}`);

async function withoutCandidates(t, puzzle) {
  const page = await openPuzzle(t, puzzle);
  await page.getByLabel("Show the candidates").uncheck();
  return page;
}

/** Takes a hint to its last stage, and returns the candidates that it removes as `r1c2` and a digit. */
async function removals(page) {
  for (const name of ["Hint", "Where?", "Why?"]) await press(page, name);
  const corners = await page
    .locator("#board .eliminate")
    .evaluateAll((all) => all.map((it) => it.getAttribute("d").match(/\d+/g).map(Number)));
  return corners.map(([x, y]) => [
    `r${Math.ceil(y / 60)}c${Math.ceil(x / 60)}`,
    3 * Math.floor((y % 60) / 20) + Math.floor((x % 60) / 20) + 1,
  ]);
}

for (const signal of ["SIGKILL", "SIGSTOP"]) {
  test(`after ${signal} to the server the page says so, shows the same, and recovers`, async (t) => {
    const server = await serve(t);
    const page = await visit(t, `${server.address}#puzzle=${EASY}`);
    await shows(page, "#facts", "rated");
    await typeAt(page, "r1c2", ...strikes(7));
    server.signal(signal);
    await typeAt(page, "r1c1", "4");
    await shows(page, "#offline", "The server has gone");
    await holds(page, "r1c2", "candidates 5 8");
    await typeAt(page, "r1c2", ...strikes(5));
    await holds(page, "r1c2", "candidates 8, ready");
    await typeAt(page, "r1c4", "4");
    await holds(page, "r1c1", "entry 4, clash");
    if (signal === "SIGSTOP") server.signal("SIGCONT");
    else await serve(t, ["--port", new URL(server.address).port]);
    await page.locator("#offline").waitFor({ state: "hidden" });
    await press(page, "Check");
    await shows(page, "#answer", "the 4 in r1c4 is wrong");
  });
}

test("a key means the same with the candidates on and off", async (t) => {
  const page = await openPuzzle(t, EASY);
  await typeAt(page, "r1c2", ...marks(5), "ArrowLeft", ...strikes(5));
  await holds(page, "r1c2", "marks 5");
  await holds(page, "r1c1", "candidates 4");
  await page.getByLabel("Show the candidates").uncheck();
  await holds(page, "r1c1", "empty, struck 5");
  await typeAt(page, "r1c2", ...marks(8), "s", "7");
  await holds(page, "r1c2", "marks 5 8, struck 7");
});

test("the player's marks stay when a technique is switched on", async (t) => {
  const page = await withoutCandidates(t, EASY);
  await typeAt(page, "r1c2", ...marks(4, 5, 7, 8));
  await page.getByLabel("Singles", { exact: true }).check();
  await shows(page, "#reduction", "Together they remove");
  await holds(page, "r1c2", "marks 4 5 7 8");
  await typeAt(page, "r1c2", ...marks(8));
  await holds(page, "r1c2", "marks 4 5 7");
});

test("a lone note is not ready to fill, stops no hint, and gives no digit away", async (t) => {
  const page = await withoutCandidates(t, EASY);
  await typeAt(page, "r1c1", ...marks(5));
  await holds(page, "r1c1", /marks 5$/);
  await press(page, "Hint");
  await shows(page, "#answer-title", "Hint 1 of 3");
  await press(page, "Check");
  await shows(page, "#answer", "Your marks leave out the right digit in r1c1.");
  await holds(page, "r1c1", "marks 5, lacks its digit");
  await press(page, "Mend marks");
  await holds(page, "r1c1", "marks 4 5");
});

test("a hint does not tell where the right digit is struck out", async (t) => {
  const page = await openPuzzle(t, EASY);
  await typeAt(page, "r1c2", ...strikes(8), "h");
  await shows(page, "#answer-body", /^A right digit is struck out\.$/);
});

test("Mend leaves a cell's marks and strikes as they were", async (t) => {
  const page = await openPuzzle(t, EASY);
  await typeAt(page, "r1c2", ...strikes(5, 7), "4");
  await press(page, "Check");
  await press(page, "Mend");
  await holds(page, "r1c2", "candidates 4 8");
});

test("a mark that a wrong digit hides comes back", async (t) => {
  const page = await withoutCandidates(t, EASY);
  await typeAt(page, "r1c2", ...marks(5, 7));
  await typeAt(page, "r1c9", "7");
  await holds(page, "r1c2", /marks 5(,|$)/);
  await typeAt(page, "r1c2", ...marks(5));
  await typeAt(page, "r1c9", "Delete");
  await holds(page, "r1c2", "marks 7");
});

test("a cell whose last candidate is struck has none", async (t) => {
  const page = await openPuzzle(t, EASY);
  await typeAt(page, "r1c1", ...strikes(4, 5));
  await holds(page, "r1c1", "empty");
});

test("a hint goes on from what the techniques leave", async (t) => {
  const page = await openPuzzle(t, STALLED);
  await page.getByLabel("Pointing", { exact: true }).check();
  await shows(page, "#answer", "It removes");
  await page.keyboard.press("Escape");
  await becomes(() => page.locator("#board .eliminate").count(), 0);
  const shown = await page.locator("#board .mark").count();
  await removals(page);
  assert.doesNotMatch(await page.textContent(".reason"), /^Pointing/);
  assert.equal(await page.locator("#board .mark").count(), shown);
});

test("a hint passes over a removal that the player's marks show", async (t) => {
  const page = await withoutCandidates(t, STALLED);
  const [gone, first] = [await removals(page), await page.textContent(".reason")];
  const solution = run(["solve", STALLED]);
  assert.ok(gone.length > 0);
  for (const [name] of gone)
    await typeAt(page, name, ...marks(solution[9 * name[1] + +name[3] - 10]));
  await removals(page);
  assert.notEqual(await page.textContent(".reason"), first);
});

test("hints that are limited say when the techniques have stalled", async (t) => {
  const page = await openPuzzle(t, STALLED);
  await page.getByLabel("Limit hints").check();
  await press(page, "Hint");
  await shows(page, "#answer", "These techniques have stalled");
});

test("erasing passes over a mark that is hidden", async (t) => {
  const page = await openPuzzle(t, EASY);
  await typeAt(page, "r1c2", "Shift+Digit4", "c", "2", "d");
  await typeAt(page, "r1c1", "4");
  await typeAt(page, "r1c2", "Delete");
  await holds(page, "r1c2", "candidates 5 7 8$");
  await typeAt(page, "r1c1", "Delete");
  await holds(page, "r1c2", "marks 4");
});

test("with the candidates off, a plain single does not bring them up", async (t) => {
  const page = await openPuzzle(t, EASY);
  await page.getByLabel("Show the candidates").uncheck();
  await typeAt(page, "r1c2", "Shift+Digit8");
  for (const name of ["Hint", "Where?", "Why?"]) await press(page, name);
  await shows(page, "#answer-title", "Hint 3 of 3");
  await holds(page, "r9c1", "empty");
});
