// Reads the board as a screen reader does, and uses its dialogs.

import { readFileSync } from "node:fs";
import { EASY, file, press, run, serve, visit } from "./harness.js";

export const SOLUTION = run(["solve", EASY]).trim();
/** A pointing comes next. */
export const STALLED = run(
  ["candidates", "--techniques", "singles,direct-hidden-pair"],
  run(["generate", "--seed", "1", "--rating", "2.6"]),
)
  .trim()
  .replace(/.{9}/g, (marks) => (marks.match(/\d/g).length === 1 ? marks.match(/\d/)[0] : "."));

export async function openPuzzle(test, puzzle, options) {
  const { address } = await serve(test);
  const page = await visit(test, `${address}#puzzle=${puzzle}`, options);
  await page.locator("#facts", { hasText: "clue" }).waitFor();
  return page;
}

export const cell = (page, name) => page.locator(`#cells [aria-label^="${name}"]`);

/** Waits until the description of a cell starts with these whole parts. */
export function holds(page, name, parts) {
  const pattern = parts.source ? `${name}: .*${parts.source}` : `^${name}: ${parts}(,|$)`;
  return page.getByLabel(new RegExp(pattern)).waitFor();
}

export async function typeAt(page, name, ...keys) {
  await cell(page, name).click();
  for (const key of keys) await page.keyboard.press(key);
}

/** The givens and entries as a line. */
export async function digits(page) {
  const labels = await page
    .locator("#cells button:not([hidden])")
    .evaluateAll((all) => all.map((it) => it.ariaLabel));
  return labels.map((label) => label?.match(/(given|entry) (\d)/)?.[2] ?? ".").join("");
}

export async function paste(page, text) {
  await press(page, "New…");
  await page.getByLabel("Paste one").fill(text);
  await press(page, "Read the text");
}

/** Pastes onto the page, outside the dialog. */
export const pasteOn = (locator, text) =>
  locator.evaluate((element, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    element.dispatchEvent(Object.assign(new Event("paste", { bubbles: true }), { clipboardData }));
  }, text);

export async function save(page, choice) {
  await press(page, "Save…");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(choice)]);
  return file(download.suggestedFilename(), readFileSync(await download.path()));
}

export async function startTyping(page) {
  await press(page, "New…");
  await press(page, "Empty board");
}

/** The rows of the list of unfinished games, without their times. */
export async function unfinished(page) {
  await press(page, "New…");
  const rows = await page.locator("#unfinished .closes").allTextContents();
  await page.keyboard.press("Escape");
  return rows.map((row) => row.replace(/ entered.*/, ""));
}
