// No action loses a player's work, and what an earlier release stored opens whole.

import assert from "node:assert/strict";
import { test } from "node:test";
import { digits, holds, openPuzzle, paste, startTyping, typeAt, unfinished } from "./board.js";
import { becomes, EASY, file, HARDEST, newTab, press, serve, shows, visit } from "./harness.js";

/** A board whose input is `EASY` and then `HARDEST`. */
async function openList(t) {
  const input = file("list.txt", `${EASY}\tfirst\n${HARDEST}\tsecond\n`);
  const page = await visit(t, (await serve(t, ["--port", "0", input])).address);
  await shows(page, "#label", "first");
  return page;
}

async function goAwayAndBack(page) {
  await press(page, "Next puzzle");
  await shows(page, "#label", "second");
  await press(page, "Previous puzzle");
  await shows(page, "#label", "first");
}

const home = (page) => page.url().split("#")[0];

test("a reload, Back and a copied address give the same position", async (t) => {
  const page = await openList(t);
  await typeAt(page, "r1c1", "4");
  await typeAt(page, "r1c2", "Alt+Digit7", "c", "2");
  const isAsLeft = (on) => holds(on, "r1c2", "candidates 5 8, blue");
  await isAsLeft(await visit(t, page.url()));
  await page.bringToFront();
  await page.reload();
  await isAsLeft(page);
  await press(page, "Next puzzle");
  await shows(page, "#label", "second");
  await page.goBack();
  await isAsLeft(page);
  await press(page, "Undo");
  await holds(page, "r1c2", "candidates 5 8$");
});

test("a typed puzzle is kept as soon as it is fixed", async (t) => {
  const page = await openPuzzle(t, HARDEST);
  await startTyping(page);
  await page.keyboard.type(EASY);
  await press(page, "Fix as givens");
  assert.deepEqual(await unfinished(page), ["Typed in0 digits"]);
  await holds(await newTab(page, home(page)), "r1c3", "given 3");
});

test("an old link neither displaces the game nor adds a row, until it is played on", async (t) => {
  const page = await openPuzzle(t, `${EASY}&label=mine`);
  await typeAt(page, "r1c1", "4");
  const bookmark = page.url();
  await typeAt(page, "r1c2", "8");
  const old = await newTab(page, bookmark);
  await shows(old, "#answer", "another game of this puzzle, with 2 digits");
  assert.deepEqual(await unfinished(old), ["mine2 digits"]);
  await old.close();
  const later = await newTab(page, home(page));
  await holds(later, "r1c2", "entry 8");
  await later.goto(bookmark);
  await press(later, "Resume");
  await holds(later, "r1c2", "entry 8");
  await later.goBack();
  await typeAt(later, "r1c1", "5");
  assert.deepEqual(await unfinished(later), ["mine1 digit", "mine2 digits"]);
});

test("an old position that is pasted with a full stop, or opened, offers the later one", async (t) => {
  const page = await openPuzzle(t, EASY);
  await typeAt(page, "r1c1", "4");
  const [address, game] = [page.url(), page.url().split("#")[1]];
  await typeAt(page, "r1c2", "8");
  await paste(page, `I was at ${address}.`);
  await shows(page, "#answer", "another game of this puzzle, with 2 digits");
  await press(page, "Resume");
  await holds(page, "r1c2", "entry 8");
  await page.setInputFiles("#file", file("game.json", JSON.stringify({ puzzle: EASY, game })));
  await shows(page, "#answer", "another game of this puzzle, with 2 digits");
});

test("two tabs that play on from one position make two games", async (t) => {
  const page = await openPuzzle(t, `${EASY}&label=mine`);
  await typeAt(page, "r1c1", "4");
  const tab = await newTab(page, page.url());
  await typeAt(tab, "r1c2", "8", "ArrowDown", "6");
  await page.bringToFront();
  await page.waitForFunction(() =>
    Object.values(localStorage).join().includes("entries=48........6"),
  );
  await typeAt(page, "r1c4", "9");
  assert.deepEqual(await unfinished(page), ["mine2 digits", "mine3 digits"]);
});

test("Start again and Fill in can be undone after another puzzle", async (t) => {
  const page = await openList(t);
  await typeAt(page, "r1c1", "4");
  for (const names of [["Start again"], ["Solution", "Fill in"]]) {
    for (const name of names) await press(page, name);
    assert.equal((await unfinished(page)).length, names.length === 1 ? 1 : 0);
    await goAwayAndBack(page);
    await press(page, "Undo");
    await becomes(() => digits(page), `4${EASY.slice(1)}`);
  }
});

test("Undo and Redo outlast another puzzle and a closed tab", async (t) => {
  const page = await openList(t);
  await typeAt(page, "r1c1", "4", "5", "7", "Control+z");
  await goAwayAndBack(page);
  await press(page, "Undo");
  await holds(page, "r1c1", "entry 4");
  const later = await newTab(page, home(page));
  await page.close();
  for (const name of ["Redo", "Redo"]) await press(later, name);
  await holds(later, "r1c1", "entry 7");
});

test("a game that is forgotten can be restored", async (t) => {
  const page = await openList(t);
  await typeAt(page, "r1c1", "4");
  for (const name of ["New…", "Forget first", "Restore first", "Close"]) await press(page, name);
  assert.deepEqual(await unfinished(page), ["first1 digit"]);
  for (const name of ["New…", "Forget first", "Close"]) await press(page, name);
  assert.deepEqual(await unfinished(page), []);
});

test("the page says so when the browser does not store a move", async (t) => {
  const page = await openPuzzle(t, EASY);
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await typeAt(page, "r1c1", "4");
  await shows(page, "#unkept", "does not store the game");
  await press(page, "Undo");
  await holds(page, "r1c1", "candidates 4 5");
});

/** As format 2 has it: an orange 4 in r1c1, a 7 struck from r1c2, and the marks 2 and 6 in r2c2. */
const FORMAT_2 =
  `puzzle=${EASY}&entries=4${".".repeat(80)}&marks=00dv${"00".repeat(8)}12${"00".repeat(70)}` +
  `&colours=6${".".repeat(80)}&label=A+b`;

async function isFormat2Game(page) {
  await holds(page, "r1c1", "entry 4, orange");
  await holds(page, "r1c2", "candidates 5 8");
  await holds(page, "r2c2", "marks 2 6");
  await shows(page, "#label", "A b");
}

test("an address of format 2 opens whole, and a damaged one names the part", async (t) => {
  const page = await visit(t, `${(await serve(t)).address}#${FORMAT_2}`);
  await isFormat2Game(page);
  await page.reload();
  await isFormat2Game(page);
  await page.goto(`${home(page)}#${FORMAT_2.replace("00dv", "")}`);
  await shows(page, "#answer", 'its "marks" must be');
});

test("a tab of format 2 keeps its undo list when it is reloaded", async (t) => {
  const page = await openPuzzle(t, EASY);
  const start = `puzzle=${EASY}&label=A+b`;
  const state = { past: [start, `${start}&entries=5${".".repeat(80)}`], future: [start], time: 1 };
  await page.evaluate(
    ([state, it]) => history.replaceState(state, "", `#${it}`),
    [state, FORMAT_2],
  );
  await page.reload();
  await isFormat2Game(page);
  await press(page, "Undo");
  await holds(page, "r1c1", "entry 5$");
  await press(page, "Undo");
  await holds(page, "r1c1", "candidates 4 5");
  for (const _ of [1, 2]) await press(page, "Redo");
  await isFormat2Game(page);
  await press(page, "Redo");
  await becomes(() => digits(page), EASY);
});

test("a saved game of format 2 opens whole", async (t) => {
  const page = await openPuzzle(t, HARDEST);
  const saved = { label: "A b", puzzle: EASY, position: `4${EASY.slice(1)}`, game: FORMAT_2 };
  await page.setInputFiles("#file", file("game.json", JSON.stringify(saved)));
  await isFormat2Game(page);
});

test("storage of format 2 opens whole, and stays one game when it is played on", async (t) => {
  const page = await openPuzzle(t, HARDEST);
  await page.evaluate((address) => {
    localStorage.setItem(`game:${address}`, "1790000000000");
    localStorage.setItem("game:puzzle=damaged&entries=1", "1790000000001");
    localStorage.setItem("settings", '{"showsCandidates":true,"techniques":["jellyfish"]}');
  }, FORMAT_2);
  const later = await newTab(page, home(page));
  await isFormat2Game(later);
  assert.ok(await later.getByLabel("Jellyfish").isChecked());
  await typeAt(later, "r1c4", "9");
  assert.deepEqual(await unfinished(later), ["A b2 digits"]);
});
