// The page that `explain --format html` writes.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  assertAccessible,
  assertFits,
  EASY,
  file,
  focused,
  HARDEST,
  isInSight,
  ONLY_CHROMIUM,
  PHONE,
  phone,
  press,
  run,
  shows,
  visit,
} from "./harness.js";

const page = (name, lines) =>
  pathToFileURL(file(name, run(["explain", "--format", "html"], lines.join("\n")))).href;
const ONE = page("one.html", [EASY]);
const MANY = page("many.html", [
  `${EASY}\t</script><b>bold</b>`,
  `${HARDEST}\tEscargot`,
  ".".repeat(81),
  `3${EASY.slice(1)}`,
  EASY.slice(1),
]);
const STEPS = JSON.parse(run(["explain", "--format", "jsonl", HARDEST])).steps;

test("a number in the address is a step of the first puzzle", async (t) => {
  await shows(await visit(t, `${MANY}#12`), "#heading", "Step 12 of 49");
  const page = await visit(t, `${ONE}#12`);
  await page.keyboard.press("ArrowRight");
  assert.equal(page.url(), `${ONE}#13`);
  await page.keyboard.press("End");
  await shows(page, "#heading", "The end");
  assert.equal(await page.locator("#board :is(.given, .entry)").count(), 81);
});

test("the address keeps puzzle, step and line through a reload and Back", async (t) => {
  const page = await visit(t, MANY);
  await page.selectOption("#puzzles", { index: 1 });
  await press(page, "Next →");
  await page.keyboard.press("ArrowDown");
  assert.equal(page.url(), `${MANY}#puzzle=2&step=2&line=1`);
  await page.reload();
  await shows(page, "#title", "Escargot");
  await shows(page, ".lines", "Line 1 of");
  await page.evaluate(() => history.back());
  await shows(page, "#heading", `Step 1 of ${STEPS.length}`);
  await page.evaluate(() => history.back());
  await shows(page, "#title", "</script><b>bold</b>");
  assert.equal(await page.inputValue("#puzzles"), await page.textContent("#puzzles option"));
});

test("the picker tells of each puzzle, and a verdict is a sentence", async (t) => {
  const page = await visit(t, MANY);
  assert.deepEqual((await page.locator("#puzzles option").allTextContents()).slice(1), [
    "2. Escargot: 23 clues, up to 9.5+ (trial)",
    "3. line 3: 0 clues, several solutions",
    "4. line 4: 33 clues, no solution",
    "5. line 5: unreadable",
  ]);
  const sentences = {
    2: "has more than one solution.",
    4: "This is no puzzle:",
    3: "has no solution:",
  };
  for (const index of [2, 4, 3]) {
    await page.selectOption("#puzzles", { index });
    await shows(page, ".reason", sentences[index]);
  }
  assert.equal(await page.locator("#board .clash").count(), 2);
});

test("a long chain goes a line at a time, with its latest links numbered", async (t) => {
  const page = await visit(t, `${MANY}#puzzle=2`);
  assert.equal(await page.locator("#steps li").count(), STEPS.length + 1);
  await page.locator("#steps button", { hasText: "forcing chain plus" }).first().click();
  const count = Number.parseInt(await page.textContent(".lines output"), 10);
  assert.ok(count > 20);
  for (let line = 1; line <= count; line++) {
    await page.keyboard.press("ArrowDown");
    const text = await page.textContent(".reason [aria-current]");
    const numbers = (await page.locator("#board .badge").allTextContents()).map(Number);
    assert.equal(await page.locator(".reason li:visible").count(), line);
    assert.equal(numbers.includes(line), /, as |last|^Suppose/.test(text), text);
    assert.ok(new Set(numbers).size <= 6 && numbers.every((number) => number <= line));
    assert.equal(
      (await page.locator("#board :is(.eliminate, .place)").count()) > 0,
      line === count,
    );
  }
});

test(
  "on a phone that lies on its side, every button has room for its words",
  ONLY_CHROMIUM,
  async (t) => {
    const page = await visit(t, ONE, { ...PHONE, viewport: { width: 667, height: 375 } });
    const overflow = (all) => all.filter((it) => it.scrollWidth > it.clientWidth).length;
    assert.equal(await page.locator("html, button").evaluateAll(overflow), 0);
  },
);

test(
  "on a phone, the hardest step and its board are in view together",
  ONLY_CHROMIUM,
  async (t) => {
    const page = await visit(t, `${MANY}#puzzle=2`, PHONE);
    await press(page, "Hardest");
    await shows(page, "#heading", "rated 9.5+");
    for (let line = 1; line <= 15; line++) await press(page, "↓ Next line");
    assert.notEqual(await page.locator("#board .tried").count(), 0);
    for (const selector of ["#board", ".reason [aria-current]"]) {
      const { y, height } = await page.locator(selector).boundingBox();
      assert.ok(y >= 0 && y + height <= 667, selector);
    }
    const scrolled = () => page.locator(".reason").evaluate((text) => text.scrollTop);
    assert.ok((await scrolled()) > 0);
    await press(page, "Next →");
    assert.equal(await scrolled(), 0);
    await press(page, "All steps");
    await page.locator("#steps button").first().tap();
    await shows(page, "#heading", "Step 1 of");
  },
);

test("it works over HTTP as it does from a file", async (t) => {
  const server = createServer((_, response) => {
    response.setHeader("Content-Type", "text/html").end(readFileSync(new URL(ONE)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  const page = await visit(t, `http://127.0.0.1:${server.address().port}/#12`);
  await press(page, "Next →");
  await shows(page, "#heading", "Step 13 of 49");
  await page.evaluate(() => history.back());
  await shows(page, "#heading", "Step 12 of 49");
});

test("after a choice of puzzle the arrows go through its lines, and no button drops the focus", async (t) => {
  const page = await visit(t, MANY);
  await page.focus("#puzzles");
  await page.keyboard.press("ArrowDown");
  await shows(page, "#title", "Escargot");
  await page.keyboard.press("ArrowDown");
  assert.equal(await page.textContent("#title"), "Escargot");
  await press(page, "Next →");
  await page.focus("#back");
  for (const _ of [1, 2]) await page.keyboard.press("Enter");
  await shows(page, "#heading", "Step 1 of");
  assert.equal(await focused(page), "← Back");
});

const LONG = STEPS.findIndex(({ technique }) => technique === "dynamic-plus") + 1;

test("a link to a line opens with that line in sight", async (t) => {
  await isInSight(
    await visit(t, `${MANY}#puzzle=2&step=${LONG}&line=20`),
    ".reason [aria-current]",
  );
});

for (const [width, height, textSize] of [
  [320, 568, 1],
  [320, 568, 1.3],
  [375, 553, 1.3],
  [568, 320, 1],
]) {
  test(
    `a chain can be read at ${width} x ${height} with text at ${textSize}`,
    ONLY_CHROMIUM,
    async (t) => {
      const address = `${MANY}#puzzle=2&step=${LONG}&line=20`;
      const page = await visit(t, address, { ...phone(width, height), textSize });
      for (const selector of ["#board", ".reason [aria-current]"]) await isInSight(page, selector);
      assert.ok((await page.locator("#board").boundingBox()).height >= 160);
      await assertFits(page);
    },
  );
}

test("each supposition of a nested chain is marked on the board with its line", async (t) => {
  const marks = run(["candidates", HARDEST]);
  const html = file("nested.html", run(["hint", "--nested", "--format", "html"], marks));
  const page = await visit(t, `${pathToFileURL(html)}#1`);
  const lines = await page.locator(".reason li").allTextContents();
  const inner = lines.findIndex((text) => text.includes("there is an inner"));
  const line = lines.findIndex((text, index) => index > inner && text.startsWith("Suppose")) + 1;
  assert.ok(inner > 0 && line > 0);
  await page.goto(`${pathToFileURL(html)}#puzzle=1&step=1&line=${line}`);
  await shows(page, ".lines", `Line ${line} of`);
  assert.equal(await page.locator("#board .supposed").count(), 2);
  assert.ok((await page.locator("#board .badge").allTextContents()).includes(`${line}`));
});

test(
  "screen readers find roles and names, in both schemes and on a phone",
  ONLY_CHROMIUM,
  async (t) => {
    for (const options of [{}, { colorScheme: "dark" }, PHONE]) {
      await assertAccessible(await visit(t, `${MANY}#puzzle=2&step=${LONG}&line=5`, options));
    }
  },
);
