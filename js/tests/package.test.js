// The packed tarball, installed as a user would, beside the command that is on PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, extname, join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { EASY, file, HARDEST, run, visit } from "../../tests/browser/harness.js";

const inProject = (path) => join(import.meta.dirname, "../..", path);
const project = dirname(file("package.json", '{"type": "module"}'));
const execute = (...words) => `${execFileSync(words[0], words.slice(1), { cwd: project })}`.trim();
const tarball = execute("npm", "pack", "--silent", inProject("js/pkg"));
execute("npm", "install", "--silent", "--offline", tarball);
const sudoku = await import(file("entry.js", 'export * from "sudoku-dlx";'));

const EMPTY = ".".repeat(81);
const CLASHING = "55".padEnd(81, ".");
const SMALL = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.Cage~7~R2C1~R3C1";
const lines = (text) => text.trim().split("\n");
const puzzlesOf = (name) => lines(run(["convert", inProject(`puzzles/${name}.txt`)]));
const [VARIANTS, TOUGH] = [puzzlesOf("variants"), puzzlesOf("tough").slice(0, 5)];
const command = (puzzles, ...args) => lines(run(args, puzzles.join("\n")));
const records = (puzzles, ...args) =>
  command(puzzles, ...args, "--format", "jsonl").map(JSON.parse);
const failsWith = (code, message) => ({ name: "SudokuError", code, message });

test("solve, check and count agree with the command", () => {
  const puzzles = [EASY, HARDEST, ...TOUGH, ...VARIANTS];
  assert.deepEqual(
    puzzles.map((it) => sudoku.solve(it)),
    command(puzzles, "solve").map((it) => it.split("\t")[0]),
  );
  assert.ok(puzzles.every((it) => sudoku.check(it) === "unique"));
  assert.deepEqual([sudoku.check(SMALL), sudoku.check(CLASHING)], ["multiple", "none"]);
  assert.equal(sudoku.solve(CLASHING), null);
  assert.deepEqual([sudoku.count(SMALL), sudoku.count(EMPTY, { limit: 1000 })], [6n, 1000n]);
  assert.equal(sudoku.count(EMPTY, { work: Infinity }), 6670903752021072936960n);
  assert.equal(sudoku.count(".".repeat(16), { size: 4, rules: "x" }), 48n);
});

test("the true candidates are those of the command", () => {
  for (const puzzle of [SMALL, EASY.slice(0, 63).padEnd(81, ".")]) {
    const [marks] = command([puzzle], "candidates", "--exact", "--format", "line");
    const cells = marks.match(puzzle === SMALL ? /.{4}/g : /.{9}/g);
    const digits = cells.map((cell) => cell.match(/\d/g).map(Number));
    assert.deepEqual(sudoku.trueCandidates(puzzle), digits);
  }
  assert.equal(sudoku.trueCandidates(CLASHING), null);
});

test("ratings and hints are those of the command", () => {
  const puzzles = [EASY, ...puzzlesOf("hard").slice(0, 5), ...puzzlesOf("diabolical").slice(0, 5)];
  const figures = ({ rating, level, hardest }) => [Number(rating), level, hardest];
  assert.deepEqual(
    puzzles.map((it) => figures(sudoku.rate(it))),
    records(puzzles, "rate").map(figures),
  );
  assert.equal(sudoku.rate(HARDEST).beyond, true);
  assert.deepEqual(sudoku.rate(EMPTY), { verdict: "multiple" });
  for (const [index, { steps }] of records(puzzles, "hint").entries()) {
    assert.deepEqual(sudoku.hint(puzzles[index]), { verdict: "unique", stalled: false, steps });
  }
  const withoutSingles = `${HARDEST.slice(0, 65)}1${HARDEST.slice(66)}`;
  assert.equal(sudoku.hint(withoutSingles, { techniques: "singles,-trial" }).stalled, true);
});

test("a seed gives the puzzle of the command", () => {
  const recipes = [{}, { level: "hard" }, { symmetry: "half-turn" }, { rules: "x" }];
  for (const recipe of recipes) {
    const flags = Object.entries(recipe).map(([name, value]) => `--${name}=${value}`);
    assert.equal(
      sudoku.generate({ seed: 7, ...recipe }),
      run(["generate", "--seed=7", ...flags]).trim(),
    );
  }
  assert.equal(
    sudoku.generate({ seed: 1, size: 6, rules: "x" }),
    `2${".".repeat(20)}4.....1......53`,
  );
  assert.notEqual(sudoku.generate(), sudoku.generate());
});

test("every function stops at its limit of work, and the next call is whole", () => {
  const work = 20;
  const calls = [
    () => sudoku.solve(".Shape~16x16.AntiKnight.AntiKing.AntiConsecutive", { work }),
    () => sudoku.check(".".repeat(625), { size: 25, rules: "x", work }),
    () => sudoku.count(EMPTY, { work }),
    () => sudoku.count(".".repeat(36), { size: 6, work }),
    () => sudoku.trueCandidates(".AntiKnight.AntiConsecutive", { work }),
    () => sudoku.rate(HARDEST, { work }),
    () => sudoku.hint(HARDEST, { work }),
    () => sudoku.generate({ level: "easy", seed: 1, work }),
    () => sudoku.generate({ size: 25, seed: 1, work }),
  ];
  for (const call of calls) {
    assert.throws(call, failsWith("out-of-work", /`work`/), `${call}`);
    assert.equal(sudoku.check(HARDEST), "unique");
  }
});

test("a limit of work never changes an answer", () => {
  const sparse = HARDEST.slice(0, 63).padEnd(81, ".");
  const calls = [
    ...["solve", "check", "trueCandidates"].flatMap((name) =>
      [HARDEST, sparse, SMALL, ...VARIANTS].map((it) => (work) => sudoku[name](it, { work })),
    ),
    (work) => sudoku.count(sparse, { work }),
    (work) => sudoku.rate(TOUGH[0], { work }),
    (work) => sudoku.hint(TOUGH[0], { work }),
    ...[{}, { level: "hard" }, { rules: "x" }, { size: 12 }].map(
      (recipe) => (work) => sudoku.generate({ ...recipe, seed: 3, work }),
    ),
  ];
  const outcome = (call, work) => {
    try {
      return [call(work)];
    } catch (error) {
      assert.equal(error.code, "out-of-work", `${call}: ${error}`);
    }
  };
  for (const call of calls) {
    let work = 1;
    while (!outcome(call, work)) work = Math.ceil(1.4 * work);
    assert.deepEqual(call(work), call(Infinity), `${call} at ${work}`);
  }
});

test("bad input is an error that names the cause", () => {
  assert.throws(() => sudoku.solve(EASY.slice(1)), failsWith("invalid", /80 cells/));
  assert.throws(() => sudoku.solve(`${EASY}\n${EASY}`), failsWith("invalid", /./));
  assert.throws(
    () => sudoku.check(".Flux~R1C1.Cage~3~R1C1~R1C2"),
    failsWith("unsupported", /Flux/),
  );
  assert.throws(() => sudoku.rate(SMALL), failsWith("unsupported", /classic/));
  assert.throws(() => sudoku.generate({ level: "mild" }), failsWith("invalid", /easy/));
  assert.throws(() => sudoku.solve(""), sudoku.SudokuError);
  assert.throws(() => sudoku.solve([...EASY]), TypeError);
  assert.throws(() => sudoku.solve(EASY, { rule: "x" }), /no option rule/);
  for (const options of [{ limit: 0 }, { limit: 1.5 }, { work: Number.NaN }, { size: 26 }]) {
    assert.throws(() => sudoku.count(EASY, options), RangeError);
  }
});

test("it runs in a page without a bundler", async (t) => {
  const types = { ".js": "text/javascript", ".wasm": "application/wasm" };
  const server = createServer(({ url }, response) => {
    const [path, type] = [join(project, url), types[extname(url)]];
    response.setHeader("Content-Type", type ?? "text/html");
    response.end(type && existsSync(path) ? readFileSync(path) : "<!doctype html>");
  });
  t.after(() => server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const page = await visit(t, `http://127.0.0.1:${server.address().port}/`);
  const calls = [
    ...VARIANTS.map((it) => ["solve", it]),
    ...["check", "count", "trueCandidates", "rate", "hint"].map((name) => [name, TOUGH[0]]),
    ["generate", { seed: 1, level: "medium" }],
  ];
  const inPage = async (calls) => {
    const api = await import("/node_modules/sudoku-dlx/browser.js");
    return calls.map(([name, argument]) => api[name](argument));
  };
  assert.deepEqual(
    await page.evaluate(inPage, calls),
    calls.map(([name, argument]) => sudoku[name](argument)),
  );
});

test("the examples of the manual print what they show, and their types hold", () => {
  const manual = readFileSync(inProject("docs/javascript.md"), "utf8");
  const examples = [...manual.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
  assert.ok(examples.length > 1);
  const paths = examples.map((code, index) => file(`example-${index}.js`, code));
  for (const [index, path] of paths.entries()) {
    const shown = [...examples[index].matchAll(/console\.log\(.*\); \/\/ (.*)/g)];
    assert.deepEqual(
      lines(execute("node", path)),
      shown.map(([, text]) => text),
    );
  }
  const wrong = 'import { solve } from "sudoku-dlx";\n// @ts-expect-error\nsolve(81);';
  const flags = ["--noEmit", "--strict", "--checkJs", "--module", "nodenext", "--target", "es2022"];
  const tsc = inProject("tests/browser/node_modules/.bin/tsc");
  execute(tsc, ...flags, ...paths, file("wrong.ts", wrong));
});

test("the module is under 600 KB gzipped", () => {
  const module = readFileSync(join(project, "node_modules/sudoku-dlx/native_bg.wasm"));
  assert.ok(gzipSync(module).length < 600_000);
});
