// Runs the command that is on PATH, and drives the Chromium that is there.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { setTimeout } from "node:timers/promises";
import { chromium } from "playwright-core";

export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
/** Singles solve it. */
export const EASY =
  "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
/** It needs trials. */
export const HARDEST =
  "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? `${execFileSync("which", ["chromium"])}`.trim(),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
});
const folder = mkdtempSync(join(tmpdir(), "sudoku-dlx-"));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export function run(args, input = "") {
  return spawnSync("sudoku-dlx", args, { input, encoding: "utf8", maxBuffer: 1 << 28 }).stdout;
}

export function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/** Starts a board that ends with the test. */
export async function serve(test, args = ["--port", "0"]) {
  const server = spawn("sudoku-dlx", ["play", "--no-open", ...args]);
  const ended = once(server, "exit");
  const stop = () => Promise.all([server.kill(), ended]);
  test.after(stop);
  const [address] = await once(createInterface(server.stdout), "line");
  return { address, stop };
}

/** A page in a fresh profile. The test fails if it throws, breaks its policy, or asks another host. */
export async function visit(test, address, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1366, height: 768 }, ...options });
  const [page, faults] = [await context.newPage(), []];
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (it) => it.text().includes("Security Policy") && faults.push(it.text()));
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(address).origin) faults.push(request.url());
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  return page;
}

/** Waits until the element that `selector` names is in view with this text. */
export const shows = (page, selector, text) => page.locator(selector, { hasText: text }).waitFor();

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Waits until `read` gives this value. The board is drawn again whenever an answer comes. */
export async function becomes(read, expected) {
  const end = Date.now() + 20_000;
  while ((await read()) !== expected && Date.now() < end) await setTimeout(20);
  assert.equal(await read(), expected);
}
