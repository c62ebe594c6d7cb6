// Getting a puzzle onto the board. All that the page shows then belongs to it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { digits, holds, openPuzzle, paste, pasteOn, save, startTyping, typeAt } from "./board.js";
import {
  becomes,
  EASY,
  file,
  HARDEST,
  newTab,
  ONLY_CHROMIUM,
  press,
  run,
  serve,
  shows,
  visit,
} from "./harness.js";

const MARKUP = '<img src=x onerror="alert(1)"> & Søren';

test("a puzzle is typed in and fixed as the givens", async (t) => {
  const page = await openPuzzle(t, HARDEST);
  await press(page, "New…");
  await press(page, "Empty board");
  await page.keyboard.type("7");
  await page.keyboard.press("Backspace");
  await page.keyboard.type(EASY.replace(".", " ").replace(".", "0"));
  await shows(page, "#facts", "32 clues · rated 1.2");
  await holds(page, "r1c3", "entry 3");
  await press(page, "Fix as givens");
  await holds(page, "r1c3", "given 3");
  await becomes(() => digits(page), EASY);
});

test("a paste or a file may have any form that the command reads", async (t) => {
  const page = await openPuzzle(t, HARDEST);
  for (const format of ["grid", "marks", "csv", "jsonl"]) {
    await paste(page, run(["convert", "--format", format], `${EASY}\t${format}`));
    await shows(page, "#label", format);
    await holds(page, "r1c3", "given 3");
    await becomes(() => digits(page), EASY);
  }
  const saved = gzipSync(Buffer.from(`\ufeff${HARDEST}\tSøren\r\n${EASY}\r\n`, "utf16le"));
  await page.setInputFiles("#file", file("two.txt.gz", saved));
  await shows(page, "#label", "Søren");
  await shows(page, "#count", "of 2");

  await pasteOn(page.locator("body"), EASY.slice(1));
  await shows(page, "#answer", /pasted:1: .*80/);
  await becomes(() => digits(page), HARDEST);
  await press(page, "Next puzzle");
  await shows(page, "#label", "two.txt.gz, no. 2");
});

test("the address of a game can be pasted, also while a field has the focus", async (t) => {
  const [page, other] = [await openPuzzle(t, HARDEST), await openPuzzle(t, EASY)];
  await typeAt(other, "r1c1", "4");
  await holds(other, "r1c1", "entry 4");
  await pasteOn(page.getByLabel("Collection"), other.url());
  await holds(page, "r1c1", "entry 4");
  await holds(page, "r1c3", "given 3");
});

test("the keypad types clues in reading order, whatever the mode was", async (t) => {
  const page = await openPuzzle(t, HARDEST);
  for (const name of ["Mark", "New…", "Empty board", "1", "2", "3", "Erase"])
    await press(page, name);
  await holds(page, "r1c3", "candidates 3 4 5 6 7 8 9");
  await becomes(() => digits(page), "12".padEnd(81, "."));
});

test("a wait for the last puzzle that is cancelled leaves the number as it was", async (t) => {
  const page = await visit(t, (await serve(t)).address);
  await shows(page, "#count", "of 1,000");
  await page.route("**/pick", () => {});
  await press(page, "Last puzzle");
  await press(page, "Cancel");
  await page.unroute("**/pick");
  await press(page, "Next puzzle");
  await shows(page, "#label", "easy, no. 2");
});

test("a generated puzzle has its level, and its label tells how to make it again", async (t) => {
  const page = await openPuzzle(t, EASY);
  await press(page, "New…");
  await page.getByLabel("Level").selectOption("hard");
  await press(page, "Generate");
  await shows(page, "#facts", "hard");
  const [seed] = (await page.textContent("#label")).match(/\d+$/);
  const again = run(["generate", "--level", "hard", "--symmetry", "half-turn", "--seed", seed]);
  await becomes(() => digits(page), again.trim());
});

test("puzzles are picked from the input and the collections, and labels stay text", async (t) => {
  const input = file("own.txt", `${EASY}\t${MARKUP}\n${EASY.slice(1)}\n${HARDEST}\tthird\n`);
  const page = await visit(t, (await serve(t, ["--port", "0", input])).address);
  await shows(page, "#label", MARKUP);
  await press(page, "Next puzzle");
  await shows(page, "#answer", "own.txt:2");
  await press(page, "Next puzzle");
  await shows(page, "#label", "third");
  await shows(page, "#facts", "23 clues · rated 9.5+");

  await page.getByLabel("Collection").selectOption("medium");
  await shows(page, "#label", "medium, no. 1");
  await page.getByLabel("Puzzle number").press("Control+a");
  await page.keyboard.type("12");
  await page.keyboard.press("Enter");
  await shows(page, "#label", "medium, no. 12");
  assert.equal(
    await digits(page),
    run(["convert", "--nth", "12", "../../puzzles/medium.txt"]).trim(),
  );
  for (const [name, number] of [
    ["Last", 200],
    ["Previous", 199],
    ["First", 1],
  ]) {
    await press(page, `${name} puzzle`);
    await shows(page, "#label", new RegExp(`no. ${number}$`));
  }
});

test("the command and the page read back what is saved", ONLY_CHROMIUM, async (t) => {
  const page = await openPuzzle(t, `${EASY}&label=${encodeURIComponent(MARKUP)}`);
  await typeAt(page, "r1c1", "5");
  await typeAt(page, "r1c2", "Alt+Digit7");
  await holds(page, "r1c2", "candidates 4 8");
  const [puzzle, game] = [await save(page, "#save-puzzle"), await save(page, "#save-game")];
  for (const saved of [puzzle, game]) {
    const record = JSON.parse(run(["convert", "--format", "jsonl", saved]));
    assert.deepEqual([record.puzzle, record.label], [EASY, MARKUP]);
  }
  assert.match(
    run(["hint", "--column", "position", "--original", game, game]),
    /5 in r1c1 is wrong/,
  );

  const other = await openPuzzle(t, HARDEST);
  await other.setInputFiles("#file", game);
  await holds(other, "r1c2", "candidates 4 8");
  assert.equal(new URL(other.url()).hash, `${new URL(page.url()).hash}&from=game.json&number=1`);
});

test("an unreadable row shows its label as invalid, with nothing to play or save", async (t) => {
  const page = await openPuzzle(t, HARDEST);
  await paste(page, `label,puzzle\nwhole,${EASY}\ncut,${EASY.slice(1)}\n`);
  await shows(page, "#facts", "rated");
  await press(page, "Next puzzle");
  await shows(page, "#label", "cut");
  await shows(page, "#facts", /^invalid$/);
  await shows(page, "#answer", /pasted:3: .*80/);
  await typeAt(page, "r1c1", "4");
  assert.equal(await digits(page), ".".repeat(81));
  assert.ok(await page.locator("#save").isDisabled());
  await press(page, "Previous puzzle");
  await shows(page, "#label", "whole");
});

test("each opened file is its own list, under its own name", async (t) => {
  const page = await openPuzzle(t, HARDEST);
  const tab = await newTab(page, page.url());
  await page.setInputFiles("#file", file("a.txt", `${EASY}\ta1\n${HARDEST}\ta2\n${EASY}\ta3\n`));
  await shows(page, "#label", "a1");
  await tab.setInputFiles("#file", file("a.txt", `${HARDEST}\tb1\n`));
  await shows(tab, "#label", "b1");
  await shows(tab, "#count", "of 1");
  assert.equal(await tab.inputValue("#collections"), "a.txt (2)");
  await page.bringToFront();
  await press(page, "Next puzzle");
  await shows(page, "#label", "a2");
  await shows(page, "#count", "of 3");
  assert.equal(await page.inputValue("#collections"), "a.txt");
});

test("a game is shown in a list only if that list has its puzzle", async (t) => {
  const page = await openPuzzle(t, `${EASY}&from=hard&number=7`);
  await page.locator("#collections option", { hasText: "hard" }).waitFor({ state: "attached" });
  await becomes(() => page.inputValue("#collections"), "");
  assert.equal(await page.inputValue("#number"), "");
  assert.ok(await page.locator("#next").isDisabled());
});

test("an error goes with a good paste, and when the server is back", async (t) => {
  const { address, stop } = await serve(t);
  const page = await visit(t, `${address}#puzzle=${EASY}`);
  await paste(page, EASY.slice(1));
  await shows(page, "#answer", "That failed");
  await paste(page, EASY);
  await page.locator("#answer").waitFor({ state: "hidden" });
  await shows(page, "#count", "of 1");
  await stop();
  await press(page, "Check");
  await shows(page, "#answer", "That failed");
  await serve(t, ["--port", new URL(address).port]);
  await page.locator("#answer").waitFor({ state: "hidden" });
});

test("an empty record is an empty grid, whatever was typed before", async (t) => {
  const page = await openPuzzle(t, HARDEST);
  await startTyping(page);
  await page.keyboard.type("123");
  await paste(page, `${".".repeat(81)}\tnothing`);
  await shows(page, "#label", "nothing");
  assert.equal(await digits(page), ".".repeat(81));
});

test("after a reload the list of techniques has no empty buttons", async (t) => {
  const page = await openPuzzle(t, EASY);
  await typeAt(page, "r1c1", "4");
  await page.reload();
  await page.getByLabel("Jellyfish").waitFor();
  assert.equal(await page.locator("#techniques button:visible").count(), 0);
});

test("an address is found among words, and the next paste starts afresh", async (t) => {
  const page = await openPuzzle(t, HARDEST);
  const address = `${page.url().replace(HARDEST, EASY)}&entries=4${".".repeat(80)}`;
  await paste(page, `Stuck here (${address}), any ideas?`);
  await holds(page, "r1c1", "entry 4");
  await press(page, "New…");
  await page.getByLabel("Paste one").pressSequentially(`\n${HARDEST}`);
  await press(page, "Read the text");
  await becomes(() => digits(page), HARDEST);
});

test("a tag is no title, and a name outlasts an edit of the givens", async (t) => {
  const page = await openPuzzle(t, `${HARDEST}&label=Escargot`);
  for (const name of ["New…", "Edit these givens"]) await press(page, name);
  await page.keyboard.type("12");
  await press(page, "Fix as givens");
  await holds(page, "r1c2", "given 2");
  assert.equal(await page.textContent("#label"), "Escargot");
  await paste(page, `[code]\n${run(["convert", "--format", "grid", EASY])}[/code]`);
  await shows(page, "#label", "pasted, no. 1");
});
