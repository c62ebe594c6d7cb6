// Runs the command that is on PATH, and drives the Chromium that is there, or with BROWSER=firefox the Firefox.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { setTimeout } from "node:timers/promises";
import axe from "axe-core";
import { chromium, firefox } from "playwright-core";

const IS_FIREFOX = process.env.BROWSER === "firefox";
/** The option for a test that needs what cannot be driven in Firefox, such as touch or a download. */
export const ONLY_CHROMIUM = { skip: IS_FIREFOX };
export const phone = (width, height) => ({
  viewport: { width, height },
  hasTouch: true,
  isMobile: true,
});
export const PHONE = phone(375, 667);
/** Singles solve it. */
export const EASY =
  "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
/** It needs trials. */
export const HARDEST =
  "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";

const onPath = (name) => `${execFileSync("which", [name])}`.trim();
// Playwright stays at 1.64: later versions send a command that Firefox ESR 153 does not know.
const browser = await (IS_FIREFOX
  ? firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX ?? onPath("firefox-esr"),
    })
  : chromium.launch({
      executablePath: process.env.CHROMIUM ?? onPath("chromium"),
      args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
    }));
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
  const stop = () => Promise.all([server.kill("SIGKILL"), ended]);
  test.after(stop);
  const [address] = await once(createInterface(server.stdout), "line");
  return { address, stop, signal: (name) => server.kill(name) };
}

/** A page in a fresh profile. The test fails if it throws, breaks its policy, or asks another host. */
export async function visit(test, address, { textSize, ...options } = {}) {
  const context = await browser.newContext({
    viewport: { width: 1366, height: 768 },
    ...options,
  });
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
  if (textSize) {
    const session = await context.newCDPSession(page);
    await session.send("Page.setFontSizes", { fontSizes: { standard: Math.round(16 * textSize) } });
  }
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

/** Another tab of the same profile. */
export async function newTab(page, address) {
  const tab = await page.context().newPage();
  await tab.goto(address);
  return tab;
}

export const focused = (page) =>
  page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.id);

/** Waits until the element lies wholly within the window, and nothing covers its top or its bottom. */
export async function isInSight(page, selector) {
  const fault = (element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    if (bottom - top < 10 || top < -1 || bottom > innerHeight + 1) return `${top} to ${bottom}`;
    const found = [top + 3, bottom - 3].map((y) =>
      document.elementFromPoint((left + right) / 2, y),
    );
    const cover = found.find((it) => !element.contains(it) && !it?.contains(element));
    return cover ? `under ${cover.tagName}` : "";
  };
  await becomes(async () => selector + (await page.locator(selector).evaluate(fault)), selector);
}

/** Fails if the page scrolls sideways, or if anything is cut off or lies beyond its side. */
export async function assertFits(page) {
  const overflowing = (all) =>
    all
      .filter((it) => it.checkVisibility())
      .filter(
        (it) =>
          it.getBoundingClientRect().right > document.documentElement.clientWidth + 1 ||
          it.scrollWidth > it.clientWidth + 1 ||
          (it.matches(".legend, button") && it.scrollHeight > it.clientHeight + 1),
      )
      .map((it) => it.id || it.textContent.slice(0, 20));
  const parts = page.locator("html, dialog, button, select, input, .legend, .card");
  assert.deepEqual(await parts.evaluateAll(overflowing), []);
  assert.equal(await page.evaluate(() => innerWidth), page.viewportSize().width);
}

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run());
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes.map((it) => it.target)}`),
    [],
  );
}
