// Getting a puzzle onto the board, and keeping it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { digits, holds, openPuzzle, typeAt } from "./board.js";
import { becomes, EASY, file, HARDEST, press, run, serve, shows, visit } from "./harness.js";

const MARKUP = '<img src=x onerror="alert(1)"> & Søren';

async function paste(page, text) {
  await press(page, "New…");
  await page.getByLabel("Paste one").fill(text);
  await press(page, "Read the text");
}

async function save(page, choice) {
  await press(page, "Save…");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(choice)]);
  return file(download.suggestedFilename(), readFileSync(await download.path()));
}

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

  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, EASY.slice(1));
  await shows(page, "#answer", /pasted:1: .*80/);
  await becomes(() => digits(page), HARDEST);
  await press(page, "Next puzzle");
  await shows(page, "#label", "pasted, no. 2");
});

test("the address of a game can be pasted, also while a field has the focus", async (t) => {
  const [page, other] = [await openPuzzle(t, HARDEST), await openPuzzle(t, EASY)];
  await typeAt(other, "r1c1", "4");
  await holds(other, "r1c1", "entry 4");
  await page.getByLabel("Collection").evaluate((field, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, other.url());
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

test("neither a second tab nor Back displaces the latest game, and choosing it keeps Undo", async (t) => {
  const page = await visit(t, (await serve(t)).address);
  await shows(page, "#label", "easy, no. 1");
  const open = (await digits(page)).indexOf(".");
  const name = `r${Math.floor(open / 9) + 1}c${(open % 9) + 1}`;
  const go = async (button, number) => {
    await press(page, button);
    await shows(page, "#label", `easy, no. ${number}`);
  };
  await typeAt(page, name, "1");
  await go("Next puzzle", 2);
  await go("Previous puzzle", 1);
  await typeAt(page, name, "2");
  await page.goBack();
  await page.goBack();
  await holds(page, name, "entry 1");
  await go("Next puzzle", 2);
  await go("Previous puzzle", 1);
  await holds(page, name, "entry 2");

  await typeAt(page, name, "3");
  const second = await page.context().newPage();
  await second.goto(page.url());
  await holds(second, name, "entry 3");
  await press(second, "Start again");
  await page.waitForFunction(() => `game:${location.hash.slice(1)}` in localStorage);
  await press(page, "New…");
  await page.locator("#unfinished .closes").first().click();
  await press(page, "Undo");
  await holds(page, name, "entry 2");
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
  await page.getByLabel("Puzzle number").fill("12");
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

test("the command and the page read back what is saved", async (t) => {
  const page = await openPuzzle(t, `${EASY}&label=${encodeURIComponent(MARKUP)}`);
  await typeAt(page, "r1c1", "5");
  await typeAt(page, "r1c2", "Shift+Digit7");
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
  assert.equal(new URL(other.url()).hash, new URL(page.url()).hash);
});

test("a reload, Back and a copied address give the same position, and no game is lost", async (t) => {
  const { address } = await serve(t);
  const page = await visit(t, `${address}#puzzle=${EASY}`);
  await typeAt(page, "r1c1", "4");
  await typeAt(page, "r1c2", "Shift+Digit7");
  await page.keyboard.type("c2");
  const isAsLeft = (on) => holds(on, "r1c2", "candidates 5 8, blue");
  await isAsLeft(page);
  await isAsLeft(await visit(t, page.url()));
  await page.reload();
  await isAsLeft(page);

  await press(page, "Next puzzle");
  await shows(page, "#label", "easy, no. 1");
  await page.goBack();
  await isAsLeft(page);
  await press(page, "Undo");
  await holds(page, "r1c2", "candidates 5 8$");
  await press(page, "Redo");

  const later = await page.context().newPage();
  await page.close();
  await later.goto(address);
  await isAsLeft(later);
  // A link to the bare puzzle starts a second game beside the first.
  await later.goto(`${address}#puzzle=${EASY}`);
  await holds(later, "r1c1", "candidates 4 5");
  await typeAt(later, "r1c1", "5");
  await press(later, "New…");
  assert.equal(await later.locator("#unfinished li").count(), 2);
  await later.locator("#unfinished .closes").last().click();
  await isAsLeft(later);
});

test("an address of the first form opens whole, and a damaged one names the part", async (t) => {
  const [rest, marks] = [".".repeat(80), `004g${"00".repeat(79)}`];
  const fields = `entries=4${rest}&marks=${marks}&colours=6${rest}&label=A+b&from=hard&number=7`;
  const page = await openPuzzle(t, `${EASY}&${fields}`);
  await holds(page, "r1c1", "entry 4, orange");
  await holds(page, "r1c2", "candidates 5 8");
  await shows(page, "#count", "of 200");
  assert.equal(await page.inputValue("#number"), "7");
  await page.goto(page.url().replace(marks, "004g"));
  await shows(page, "#answer", 'its "marks" must be');
  await holds(page, "r1c1", "entry 4");
});
