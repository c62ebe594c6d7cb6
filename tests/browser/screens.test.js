// What the player must see is on the screen, and screen readers can name it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cell, digits, openPuzzle, SOLUTION, startTyping } from "./board.js";
import {
  assertAccessible,
  assertFits,
  becomes,
  EASY,
  HARDEST,
  isInSight,
  ONLY_CHROMIUM,
  PHONE,
  phone,
  press,
  shows,
} from "./harness.js";

/** A long chain comes next. */
const CHAINED = `${HARDEST.slice(0, 65)}1${HARDEST.slice(66)}`;

for (const [width, height, textSize] of [
  [320, 568, 1],
  [320, 568, 1.3],
  [375, 553, 1],
  [390, 664, 1.3],
  [390, 844, 1],
  [568, 320, 1],
]) {
  const [screen, options] = [
    `${width} x ${height} with text at ${textSize}`,
    { ...phone(width, height), textSize },
  ];
  const areInSight = async (page, ...selectors) => {
    for (const selector of ["#cells", ...selectors]) await isInSight(page, selector);
    await assertFits(page);
  };

  test(
    `messages and the keypad are in sight with the board at ${screen}`,
    ONLY_CHROMIUM,
    async (t) => {
      const page = await openPuzzle(t, `.${SOLUTION.slice(1)}`, options);
      for (const name of ["Mark", "5"]) await press(page, name);
      await shows(page, "#answer", "no room for 5");
      await areInSight(page, "#answer", "#keypad");
      for (const name of ["Close", "Digit", "4"]) await press(page, name);
      await shows(page, "#answer-title", "Solved");
      await areInSight(page, "#answer");
      await page.getByLabel("Collection").selectOption("easy");
      await shows(page, "#count", "of 1,000");
      await press(page, "Next puzzle");
      await shows(page, "#label", "easy, no. 2");
      await areInSight(page, "#keypad");
    },
  );

  test(`a hint is in sight with the whole board at ${screen}`, ONLY_CHROMIUM, async (t) => {
    const page = await openPuzzle(t, CHAINED, options);
    for (const [stage, name] of ["Hint", "Where?", "Why?"].entries()) {
      await press(page, name);
      await shows(page, "#answer-title", `Hint ${stage + 1} of 3`);
      await areInSight(page, "#answer-head");
    }
    for (let line = 1; line <= 6; line++) await press(page, "↓ Next line");
    await areInSight(page, ".reason [aria-current]");
  });
}

for (const textSize of [1, 2]) {
  test(
    `a puzzle is typed by touch at 320 wide with text at ${textSize}`,
    ONLY_CHROMIUM,
    async (t) => {
      const page = await openPuzzle(t, EASY, { ...phone(320, 568), textSize });
      await assertFits(page);
      await startTyping(page);
      for (const name of ["1", "Blank", "3"])
        await page.getByRole("button", { name, exact: true }).tap();
      await becomes(() => digits(page), "1.3".padEnd(81, "."));
      await assertFits(page);
      await press(page, "New…");
      await assertFits(page);
    },
  );
}

test("a second tap on Next does not hit what scrolls into its place", ONLY_CHROMIUM, async (t) => {
  const page = await openPuzzle(t, EASY, PHONE);
  await page.getByLabel("Collection").selectOption("easy");
  await shows(page, "#count", "of 1,000");
  await page.locator("#next").scrollIntoViewIfNeeded();
  const { x, y } = await page.locator("#next").boundingBox();
  await page.touchscreen.tap(x + 9, y + 9);
  await page.waitForFunction(() => scrollY === 0);
  const isHeard = await page.evaluate(
    ([clientX, clientY]) => {
      const click = new MouseEvent("click", { clientX, clientY, detail: 1, cancelable: true });
      return document.elementFromPoint(clientX, clientY).dispatchEvent(click);
    },
    [x + 9, y + 9],
  );
  assert.equal(isHeard, false);
});

test("with large text, a long legend comes after the keypad", ONLY_CHROMIUM, async (t) => {
  const rules = ".Cage~3~R1C1~R1C2.Thermo~R2C1~R2C2.Arrow~R3C1~R3C2~R3C3.Renban~R5C1~R5C2";
  const page = await openPuzzle(t, rules, { ...phone(320, 568), textSize: 2 });
  const top = async (id) => (await page.locator(id).boundingBox()).y;
  assert.ok((await top("#keypad")) < (await top("#legend")));
  await isInSight(page, "#cells");
  const ring = (it) => getComputedStyle(it).outlineWidth;
  assert.equal(await cell(page, "r1c1").evaluate(ring), "2px");
});

test(
  "screen readers find roles and names, in both schemes and on a phone",
  ONLY_CHROMIUM,
  async (t) => {
    for (const options of [{}, { colorScheme: "dark" }, PHONE]) {
      const page = await openPuzzle(t, CHAINED, options);
      await cell(page, "r1c2").click();
      for (const name of ["Colour", "green", "Hint", "Where?", "Why?"]) await press(page, name);
      await assertAccessible(page);
      await press(page, "Apply");
      await page.getByLabel("Chains", { exact: true }).check();
      await shows(page, "#reduction", "Together");
      await assertAccessible(page);
      for (const name of ["New…", "Save…"]) {
        await press(page, name);
        await assertAccessible(page);
        await page.keyboard.press("Escape");
      }
    }
  },
);
