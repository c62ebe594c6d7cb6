// Solving by hand: moves, aids, checks and hints.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  cell,
  digits,
  holds,
  openPuzzle,
  SOLUTION,
  STALLED,
  startTyping,
  typeAt,
} from "./board.js";
import { becomes, EASY, HARDEST, ONLY_CHROMIUM, PHONE, press, run, shows } from "./harness.js";

test("digits and marks by keyboard, with undo and redo", async (t) => {
  const page = await openPuzzle(t, EASY);
  await holds(page, "r1c1", "candidates 4 5");
  await typeAt(page, "r1c1", "4");
  await holds(page, "r1c1", "entry 4");
  await holds(page, "r1c2", "candidates 5 7 8");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Alt+Digit7");
  await holds(page, "r1c2", "candidates 5 8");
  await page.keyboard.press("Shift+Digit3");
  await shows(page, "#answer", "no room for 3 in r1c2");
  await typeAt(page, "r1c3", "9");
  await holds(page, "r1c3", "given 3");
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  await holds(page, "r1c2", "candidates 4 5 7 8");
  await page.keyboard.press("Control+y");
  await holds(page, "r1c1", "entry 4");
  await typeAt(page, "r1c1", "Delete");
  await holds(page, "r1c1", "candidates 4 5");
});

test("digits, marks, colours and a highlight by touch", ONLY_CHROMIUM, async (t) => {
  const page = await openPuzzle(t, EASY, PHONE);
  const tap = (name) => page.getByRole("button", { name, exact: true }).tap();
  await page.getByLabel("Show the candidates").uncheck();
  await cell(page, "r1c2").tap();
  await holds(page, "r1c2", "empty");
  for (const name of ["Mark", "5", "8", "Colour", "green"]) await tap(name);
  await holds(page, "r1c2", "marks 5 8, green");
  for (const name of ["Digit", "8", "Highlight", "8"]) await tap(name);
  await holds(page, "r1c2", "entry 8, green");
  await becomes(() => page.locator("#board .lit").count(), EASY.match(/8/g).length + 1);
  await tap("Start again");
  await holds(page, "r1c2", "empty");
  await tap("Undo");
  await holds(page, "r1c2", "entry 8");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
});

test("a clash shows at once, and the check names each mistake and mends it", async (t) => {
  const page = await openPuzzle(t, EASY);
  await press(page, "Check");
  await shows(page, "#answer", "Nothing is wrong so far");
  await typeAt(page, "r1c1", "3");
  await holds(page, "r1c1", "entry 3, clash");
  await holds(page, "r1c3", "given 3, clash");
  await typeAt(page, "r1c1", "5");
  await typeAt(page, "r1c2", "Alt+Digit8");
  await press(page, "Check");
  await shows(page, "#answer", /the 5 in r1c1 is wrong.*r1c2/);
  await holds(page, "r1c1", "entry 5, wrong");
  await press(page, "Hint");
  await shows(page, "#answer-title", "No hint");
  await press(page, "Show me");
  await press(page, "Mend");
  await press(page, "Check");
  await shows(page, "#answer", "Nothing is wrong so far");
});

test("the solution is shown, and filled in only on request", async (t) => {
  const page = await openPuzzle(t, EASY);
  await press(page, "Solution");
  await holds(page, "r1c1", "candidates 4 5, solution 4");
  await becomes(() => digits(page), EASY);
  await press(page, "Fill in");
  await shows(page, "#answer-title", "Solved");
  await becomes(() => digits(page), SOLUTION);
});

test("a puzzle with no solution shows its clash, and one with several where they differ", async (t) => {
  let page = await openPuzzle(t, `3${EASY.slice(1)}`);
  await shows(page, "#facts", "no solution");
  await press(page, "Hint");
  await shows(page, "#answer", /no solution: .*r1c1/);
  await becomes(() => page.locator("#board .clash").count(), 2);

  // The 8 and the 6 of two columns can change places.
  const rectangle = [1, 6, 10, 15].reduce((line, at) => line.with(at, "."), [...SOLUTION]).join("");
  page = await openPuzzle(t, rectangle);
  await shows(page, "#facts", "77 clues · several solutions");
  await press(page, "Solution");
  await shows(page, "#answer", "differ in the 4 cells");
  await holds(page, "r1c2", /solution (6 or 8|8 or 6)/);
});

test("a hint comes in stages, and hints alone solve the puzzle", async (t) => {
  const page = await openPuzzle(t, STALLED);
  await press(page, "Hint");
  await shows(page, "#answer", "Pointing, rated 2.6.");
  await becomes(() => page.locator("#board .house").count(), 0);
  await press(page, "Where?");
  await shows(page, "#answer", /Look at box \d/);
  await becomes(() => page.locator("#board .house").count(), 2);
  await becomes(() => page.locator("#board .eliminate").count(), 0);
  await press(page, "Why?");
  await shows(page, "#answer", run(["hint", STALLED]).match(/Pointing: .*/)[0]);
  await page.locator("#board .eliminate").first().waitFor({ state: "attached" });
  await press(page, "Apply");
  for (let hints = 0; hints < 100 && (await digits(page)).includes("."); hints++) {
    await page.keyboard.press("h");
    await shows(page, "#answer-title", "Hint 1 of 3");
    const address = page.url();
    await page.keyboard.type("hhh");
    await page.waitForURL((url) => url.href !== address);
    await shows(page, "#reduction", "Switch one on");
  }
  await becomes(() => digits(page), run(["solve", STALLED]).trim());
});

test(
  "a long hint is followed a line at a time, with the board in view on a phone",
  ONLY_CHROMIUM,
  async (t) => {
    const page = await openPuzzle(t, `${HARDEST.slice(0, 65)}1${HARDEST.slice(66)}`, PHONE);
    for (const name of ["Hint", "Where?", "Why?"]) await press(page, name);
    for (let line = 1; line <= 4; line++) await press(page, "↓ Next line");
    await shows(page, ".lines", "Line 4 of");
    assert.ok((await page.locator("#board .badge").allTextContents()).includes("4"));
    for (const selector of ["#cells", ".reason [aria-current]"]) {
      const { y, height } = await page.locator(selector).boundingBox();
      assert.ok(y >= 0 && y + height <= 667, selector);
    }
  },
);

test("nested chains rate and hint on request, with the inner chain drawn in its turn", async (t) => {
  const marks = run(["candidates", HARDEST]).trim();
  const page = await openPuzzle(t, marks);
  await shows(page, "#facts", "rated 9.5+");
  await page.getByLabel("nested chains").check();
  await shows(page, "#facts", /rated 10\.\d/);
  for (const name of ["Hint", "Where?", "Why?"]) await press(page, name);
  await shows(page, ".reason", /^Nested/);
  const lines = await page.locator(".reason li").allTextContents();
  const line = lines.findIndex((text) => text.includes("there is an inner")) + 4;
  for (let at = 0; at < line; at++) await press(page, "↓ Next line");
  await shows(page, ".lines", `Line ${line} of`);
  assert.ok((await page.locator("#board .badge").allTextContents()).includes(`${line}`));
});

test("a technique that removes nothing leaves the cells that are ready marked", async (t) => {
  const page = await openPuzzle(t, EASY);
  await page.getByLabel("Jellyfish").check();
  await shows(page, "#answer", "nothing more to remove");
  await page.locator("#board .ready").first().waitFor({ state: "attached" });
});

test("techniques are switched singly or together, and tell what they removed", async (t) => {
  const page = await openPuzzle(t, STALLED);
  const candidates = () => page.locator("#board .mark:not(.used)").count();
  await shows(page, "#facts", "rated 2.6");
  await page.locator("#board .mark").first().waitFor({ state: "attached" });
  const before = await candidates();
  await becomes(() => page.locator("#board .ready").count(), 0);
  await page.getByLabel("Pointing", { exact: true }).check();
  await shows(page, "#answer", /It removes [\d, ]+ from r\dc\d/);
  const left = run(["candidates", "--techniques", "pointing", STALLED]).match(/\d/g).length;
  const removed = before + STALLED.match(/\d/g).length - left;
  await becomes(() => page.locator("#board .eliminate").count(), removed);
  await shows(page, ".switch button", `−${removed}`);
  await press(page, "All on");
  const open = STALLED.match(/\./g).length;
  await shows(page, "#reduction", `remove ${before - open} candidates`);
  await becomes(() => page.locator("#board .ready").count(), open);
  await press(page, "All off");
  await shows(page, "#reduction", "Switch one on");
  await becomes(() => candidates(), before);
});

test(
  "a slow hint leaves the board alive, and is not drawn on a later position",
  ONLY_CHROMIUM,
  async (t) => {
    const page = await openPuzzle(t, EASY);
    const held = new Promise((resolve) => page.route("**/hint", resolve));
    await press(page, "Hint");
    await shows(page, "#answer", "Working on it");
    const abandoned = page.waitForEvent("requestfailed", (it) => it.url().endsWith("hint"));
    await typeAt(page, "r1c1", "4");
    await holds(page, "r1c2", "candidates 5 7 8");
    await abandoned;
    await (await held).continue();
    await typeAt(page, "r1c2", "8");
    await holds(page, "r1c2", "entry 8");
    assert.ok(await page.locator("#answer").isHidden());
  },
);

test("a full board that is wrong says so", async (t) => {
  const page = await openPuzzle(t, `.${SOLUTION.slice(1)}`);
  await typeAt(page, "r1c1", "5");
  await shows(page, "#answer", "The board is full, but");
  await page.keyboard.press("4");
  await shows(page, "#answer-title", /^Solved/);
});

test("a typed puzzle without a solution or a clash names the givens that stand in the way", async (t) => {
  const [page, typed] = [await openPuzzle(t, HARDEST), `5${EASY.slice(1)}`];
  await startTyping(page);
  await page.keyboard.type(typed);
  await press(page, "Check");
  await shows(page, "#answer", "It has a solution without");
  const without = [...typed].map((_, at) => [...typed].with(at, ".").join(""));
  const verdicts = run(["check"], without.join("\n")).trim().split("\n");
  const expected = verdicts.flatMap((verdict, at) =>
    verdict === "none" ? [] : `the ${typed[at]} in r${Math.floor(at / 9) + 1}c${(at % 9) + 1}`,
  );
  assert.deepEqual((await page.textContent("#answer-body")).match(/the \d in r.c./g), expected);
});

test("the first puzzles of the graded collections have different solutions", async (t) => {
  const [page, solutions] = [await openPuzzle(t, EASY), new Set()];
  for (const name of ["easy", "medium", "hard", "diabolical", "tough"]) {
    await page.getByLabel("Collection").selectOption(name);
    await shows(page, "#label", `${name}, no. 1`);
    solutions.add(run(["solve", await digits(page)]));
  }
  assert.equal(solutions.size, 5);
});
