// Puzzles with further rules, and other boards.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { cell, digits, holds, openPuzzle, paste, SOLUTION, save, typeAt } from "./board.js";
import {
  assertAccessible,
  becomes,
  EASY,
  ONLY_CHROMIUM,
  press,
  run,
  serve,
  shows,
  visit,
} from "./harness.js";

const VARIANTS = readFileSync("../../puzzles/variants.txt", "utf8").trim().split("\n").slice(1);
const SMALL = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.Cage~7~R2C1~R3C1";
const UNIQUE = `${SMALL}.~R2C1_3~R2C3_1~R3C2_3`;

async function openPasted(t, text, facts) {
  const page = await openPuzzle(t, EASY);
  await paste(page, text);
  await shows(page, "#facts", facts);
  return page;
}

test("each rule is drawn with the shapes that print has", async (t) => {
  const page = await openPuzzle(t, EASY);
  for (const line of VARIANTS) {
    await paste(page, line);
    await shows(page, "#label", line.split("\t")[1]);
    await shows(page, "#facts", "one solution");
    const read = (all) =>
      all.map((it) => ({
        ink: it.getAttribute("stroke"),
        points: it.getAttribute("points").split(/[ ,]/).map(Number),
      }));
    const shown = await page.locator("#board polyline").evaluateAll(read);
    const svg = run(["print", "--format", "svg", "--per-page", "1"], line);
    const printed = [...svg.matchAll(/<polyline points="(.*?)".*? stroke="(.*?)"/g)].map(
      ([, points, ink]) => `${ink} ${points.split(" ").length}`,
    );
    const samples = await page.locator("#legend polyline").evaluateAll(read);
    const own = [...shown, ...samples].map(({ ink, points }) => `${ink} ${points.length / 2}`);
    assert.deepEqual(own.sort(), printed.sort());
    const totals = await page.locator("#board .clue").allTextContents();
    assert.ok(totals.every((total) => !total || svg.includes(`>${total}<`)));
  }
  await assertAccessible(page);
});

test("clashes, Check and the verdict honour the rules", async (t) => {
  const page = await openPasted(t, UNIQUE, "3 clues · one solution");
  assert.equal(await digits(page), "....3.1..3......");
  assert.equal(await cell(page, "r3c1").getAttribute("aria-description"), "the cage at r2c1 of 7");
  await typeAt(page, "r3c1", "2");
  await holds(page, "r2c1", "given 3, clash");
  await press(page, "Check");
  await shows(page, "#answer", "the 2 in r3c1 is wrong");
  await press(page, "Mend");
  await page.keyboard.press("5");
  await typeAt(page, "r1c4", "2");
  await holds(page, "r1c4", "entry 2, clash");
  assert.equal(await digits(page), "...23.1..3......");
  for (const name of ["Solution", "Fill in"]) await press(page, name);
  await shows(page, "#answer", "Every rule holds");
  assert.equal(await digits(page), run(["solve", UNIQUE]).trim());
});

test("a grid that keeps only the houses is not solved", async (t) => {
  const page = await openPasted(t, SMALL, "several solutions");
  await cell(page, "r1c1").click();
  for (const row of ["2143", "3412", "4321", "1234"]) {
    for (const digit of row)
      for (const key of [digit, "ArrowRight"]) await page.keyboard.press(key);
    await page.keyboard.press("ArrowDown");
  }
  await shows(page, "#answer-title", "Not solved");
});

test("the true candidates are those of the command, and techniques say that they do not apply", async (t) => {
  const page = await openPasted(t, SMALL, "several solutions");
  await shows(page, "#reduction", "for classic puzzles");
  await press(page, "Hint");
  await shows(page, "#answer", "for classic puzzles");
  await press(page, "Show the true candidates");
  const exact = run(["candidates", "--exact", "--format", "line", SMALL]).trim().match(/.{4}/g);
  for (const [index, marks] of exact.entries()) {
    const name = `r${Math.floor(index / 4) + 1}c${(index % 4) + 1}`;
    await holds(page, name, `candidates ${marks.match(/\d/g).join(" ")}`);
  }
});

test("a record with cages is refused, and rules that conflict are named", async (t) => {
  const page = await openPasted(t, ".Cage~3~R1C1~R1C2.Cage~4~R1C8~R1C9", "no solution");
  await press(page, "Check");
  await shows(page, "#answer", "the cage at r1c1, the cage at r1c8");
  await paste(page, JSON.stringify({ puzzle: EASY, cages: [{ sum: 3, cells: [0, 1] }] }));
  await shows(page, "#answer", /That failed.*cages/);
});

test("a game with rules is kept, saved and read back with them", ONLY_CHROMIUM, async (t) => {
  const x = run(["generate", "--rules", "x", "--seed", "1", "--format", "jsonl"]);
  for (const text of [UNIQUE, x]) {
    const page = await openPasted(t, text, "one solution");
    await page.locator('#cells [aria-label*="candidates"]').first().click();
    await page.keyboard.press("1");
    await page.getByLabel(/entry 1/).waitFor();
    const played = await digits(page);
    await page.reload();
    await becomes(() => digits(page), played);
    const [puzzle, game] = [await save(page, "#save-puzzle"), await save(page, "#save-game")];
    for (const saved of [puzzle, game]) assert.equal(run(["check", saved]), "unique\n");
    const other = await openPuzzle(t, EASY);
    await other.setInputFiles("#file", game);
    await becomes(() => digits(other), played);
    await shows(other, "#facts", "one solution");
  }
});

test("without the server, a grid is not called solved under further rules", async (t) => {
  const { address, stop } = await serve(t);
  const entries = "1234.....3412.....4321.....214".padEnd(81, ".");
  const page = await visit(t, `${address}#puzzle=${SMALL}&entries=${entries}`);
  await shows(page, "#facts", "several solutions");
  await stop();
  await typeAt(page, "r4c4", "3");
  await shows(page, "#offline", "The server has gone");
  assert.doesNotMatch(await page.textContent("#facts"), /solved/);
  await serve(t, ["--port", new URL(address).port]);
  await shows(page, "#answer-title", /^Solved/);
});

test("a game whose rules are not read yet says that it waits for the server", async (t) => {
  const { address, stop } = await serve(t);
  const page = await visit(t, `${address}#puzzle=${EASY}`);
  await shows(page, "#facts", "clues");
  await stop();
  await page.goto(`${address}#puzzle=${UNIQUE}`);
  await shows(page, "#answer", "Only the server can read");
  await serve(t, ["--port", new URL(address).port]);
  await holds(page, "r2c1", "given 3");
  await page.locator("#answer").waitFor({ state: "hidden" });
});

test("the title does not give the solution away", async (t) => {
  const page = await openPasted(
    t,
    "id,quiz,solution\n7,1..4.41.2..3.32.,1234341221434321",
    "8 clues",
  );
  assert.equal(await page.textContent("#label"), "id=7");
  await paste(page, `${EASY},E,${SOLUTION}`);
  await becomes(() => page.textContent("#label"), "E");
});
