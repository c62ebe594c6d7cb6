// Keys go to one owner at a time, and the focus is always in sight.

import assert from "node:assert/strict";
import { test } from "node:test";
import { digits, holds, openPuzzle, startTyping, typeAt } from "./board.js";
import { becomes, EASY, focused, HARDEST, ONLY_CHROMIUM, press, shows } from "./harness.js";

const isTyped = (page, start) => becomes(() => digits(page), start.padEnd(81, "."));

test("an open dialog has all the keys, also after Forget", async (t) => {
  const page = await openPuzzle(t, `${EASY}&label=mine`);
  await typeAt(page, "r1c1", "4");
  for (const name of ["New…", "Forget mine"]) await press(page, name);
  for (const key of ["Delete", "8", "Escape"]) await page.keyboard.press(key);
  await page.locator("#new-dialog").waitFor({ state: "hidden" });
  await holds(page, "r1c1", "entry 4");
  await page.keyboard.press("5");
  await holds(page, "r1c1", "entry 5");
});

test("while typing, a space is a blank whatever was clicked last", async (t) => {
  const page = await openPuzzle(t, HARDEST);
  await startTyping(page);
  await page.keyboard.type("12");
  for (const [name, keys] of [
    ["Erase", " 3"],
    ["4", " 5"],
    ["Check", " 6"],
    ["Blank", " 7"],
  ]) {
    await press(page, name);
    await page.keyboard.type(keys);
  }
  await page.getByLabel("Mark cells that are ready").click();
  await page.keyboard.type(" 8");
  await isTyped(page, "1.34.5.6..7.8");
});

test("while typing, Undo takes the cursor back, and a key after the last cell does nothing", async (t) => {
  const page = await openPuzzle(t, HARDEST);
  await startTyping(page);
  await page.keyboard.type("129");
  await page.keyboard.press("Control+z");
  await page.keyboard.type("3");
  await isTyped(page, "123");
  await typeAt(page, "r9c9", "7", " ", "8");
  await isTyped(page, `${"123".padEnd(80, ".")}7`);
  await page.keyboard.press("Backspace");
  await isTyped(page, "123");
});

test("the focus shows on the board, and stays on a button that has run out", async (t) => {
  const page = await openPuzzle(t, EASY);
  await typeAt(page, "r1c1", "4");
  const outline = () =>
    page.locator("#cells [aria-current]").evaluate((it) => getComputedStyle(it).outlineStyle);
  await page.focus("#save");
  assert.equal(await outline(), "dashed");
  await page.keyboard.press("Tab");
  assert.equal(await outline(), "solid");
  await page.focus("#undo");
  for (const _ of [1, 2]) await page.keyboard.press("Enter");
  await holds(page, "r1c1", "candidates 4 5");
  assert.equal(await focused(page), "undo");
});

test("the focus goes to the board when its button goes", async (t) => {
  const page = await openPuzzle(t, HARDEST);
  await startTyping(page);
  await page.keyboard.type("1");
  await page.locator("#fix").press("Enter");
  await becomes(async () => (await focused(page)).slice(0, 4), "r1c2");
});

test("after a choice of collection or number, the board has the keys", async (t) => {
  const page = await openPuzzle(t, EASY);
  await page.locator("#collections option", { hasText: "hard" }).waitFor({ state: "attached" });
  await page.locator("#collections").press("ArrowDown");
  await shows(page, "#label", "easy, no. 1");
  await page.keyboard.press("ArrowDown");
  assert.match(await focused(page), /^r2c1/);
  for (const number of ["12", "12"]) {
    await page.getByLabel("Puzzle number").press("Control+a");
    await page.keyboard.type(number);
    await page.keyboard.press("Enter");
    await shows(page, "#label", "easy, no. 12");
    await page.keyboard.press("ArrowDown");
  }
  assert.match(await focused(page), /^r4c1/);
});

test("a double click takes a hint one stage further", ONLY_CHROMIUM, async (t) => {
  const page = await openPuzzle(t, EASY);
  for (const [stage, name] of ["Hint", "Where?", "Why?"].entries()) {
    await page.getByRole("button", { name, exact: true }).dblclick({ delay: 100 });
    await shows(page, "#answer-title", `Hint ${stage + 1} of 3`);
  }
  assert.equal(await digits(page), EASY);
});

test("letters count by their place on a layout without Latin ones", async (t) => {
  const page = await openPuzzle(t, EASY);
  const send = (init) => page.locator("body").dispatchEvent("keydown", init);
  await typeAt(page, "r1c1", "4");
  await send({ key: "я", code: "KeyZ", ctrlKey: true });
  await holds(page, "r1c1", "candidates 4 5");
  // On a German layout that key is a Y.
  await send({ key: "y", code: "KeyZ", ctrlKey: true });
  await holds(page, "r1c1", "entry 4");
  await send({ key: "р", code: "KeyH" });
  await shows(page, "#answer-title", "Hint 1 of 3");
});

test("after a reload, typing goes on behind the last clue", async (t) => {
  const page = await openPuzzle(t, HARDEST);
  await startTyping(page);
  await page.keyboard.type("1 3");
  await page.reload();
  await isTyped(page, "1.3");
  await page.keyboard.type("4");
  await isTyped(page, "1.34");
});

test("a space in an answer erases nothing, and a digit in the list goes to the board", async (t) => {
  const page = await openPuzzle(t, EASY);
  await typeAt(page, "r1c1", "4");
  await press(page, "Check");
  await shows(page, "#answer-body", /Nothing|right|No /);
  await page.locator("#answer-body").press(" ");
  await holds(page, "r1c1", "entry 4");
  await page.locator("#collections").press("5");
  await holds(page, "r1c1", "entry 5");
});
