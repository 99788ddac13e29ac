// What the page does when a puzzle is mistyped, the user goes back, or the network lets it down.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { bytesForAFirstSudoku } from "./browser.js";
import { DEVICES, SOLVED, SUDOKU, sample, visit } from "./visit.js";

visit("a misspelt word is named, and its place marked", "", async (me) => {
  await me.paste(readFileSync(sample("crossword.txt"), "utf8").replace(/BAGPIPE/i, "BAGPIPW"));
  await me.tap("Solve");
  await me.sees(/No place for BAGPIPW; with BAGPIPE/i);
  assert.deepEqual(await me.tagged("clash"), [14, 15, 16, 17, 18, 19, 20]);
});

visit("the likeliest typos are marked, and stay so for editing", "", async (me) => {
  await me.paste(SUDOKU.replace("5.3.....7", "5.3.....8"));
  await me.sees("no clashes");
  await me.tap("Solve");
  await me.sees("the 8 in r4c9 (perhaps 7");
  const marked = await me.tagged("clash");
  assert.ok(marked.includes(35) && marked.length <= 4, `${marked}`);
  await me.tap("Edit");
  await me.sees("No solution. The likeliest");
  assert.deepEqual(await me.tagged("clash"), marked);
  await me.tapCell(35);
  await me.tap("7");
  await me.sees("no clashes");
  assert.deepEqual(await me.tagged("clash"), []);
});

visit("Back after another puzzle shows the solution just seen", "", async (me) => {
  await me.tap("Classic");
  await me.tap("Solve");
  await me.tap("Another puzzle");
  await me.sees("Tap a cell");
  await me.page.goBack();
  await me.sees("This is the only solution.");
  assert.equal(await me.grid(), SOLVED);
});

visit("a search that is watched to its end shows the solution", "", async (me) => {
  await me.tap("Classic");
  await me.tap("Watch");
  await me.choose("Speed", "50000");
  await me.sees("Solution 1 found");
  await me.tap("Play");
  await me.sees("Finished");
  assert.equal(await me.grid(), SOLVED);
});

visit("typing goes along a word, across or down", "#crossword", async (me) => {
  await me.tap("Letters");
  await me.tapCell(8);
  for (const key of ["P", "I", "L", "X", "Erase"]) await me.tap(key);
  await me.tapCell(0);
  await me.tapCell(0);
  await me.page.keyboard.type("up");
  assert.equal((await me.grid()).slice(0, 14), "U......PPIL...");
});

visit("a slow download shows its progress, and a failed one is tried again", "", async (me) => {
  let broken;
  me.host.answer = (name, response) => {
    if (!name.endsWith(".wasm")) return;
    broken = response.writeHead(200);
    broken.write(Buffer.alloc(200_000));
  };
  await me.page.goto(`${me.host.address}#solve=${SUDOKU}`);
  await me.page.waitForFunction(() => document.querySelector(".download progress")?.value > 0.3);
  me.host.answer = () => undefined;
  broken.destroy();
  await me.sees("The solver could not be downloaded.");
  await me.tap("Try again");
  await me.sees("This is the only solution.");
});

visit("a first Sudoku needs under 600 kB", "#nothing", async (me) => {
  me.host.sent.length = 0;
  await me.page.goto("about:blank");
  const bytes = await bytesForAFirstSudoku(me.page, me.host);
  assert.ok(bytes > 100_000 && bytes < 600_000, `${bytes} bytes`);
});

visit("a browser that is too old is told so", "", async (me) => {
  await me.page.addInitScript(() => delete Array.prototype.with);
  await me.page.reload();
  await me.sees("This browser is too old");
  assert.equal(await me.page.getByRole("button").count(), 0);
});

visit("a copy that the release's service worker has installed updates itself", "#nothing", async (me) => {
  const worker = execFileSync("git", ["show", "8c3039b:frontends/web/page/service-worker.js"]);
  const files = {
    "index.html": '<h1>Before</h1><script>navigator.serviceWorker.register("./service-worker.js")</script>',
    "service-worker.js": `const RELEASE = { hash: "before", files: ["./"] };\n${worker}`,
  };
  me.host.answer = (name) => files[name];
  await me.page.reload();
  await me.page.waitForFunction(() => navigator.serviceWorker.controller);
  me.host.answer = () => undefined;
  await me.page.reload();
  await me.sees("Before");
  await me.page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    while (!registration.waiting) await new Promise((resolve) => setTimeout(resolve, 100));
  });
  me.host.close();
  for (let tries = 0; tries < 50 && (await me.page.getByText("Before").count()) > 0; tries++) {
    await me.page.goto("about:blank");
    await me.page.waitForTimeout(200);
    await me.page.goto(me.host.address);
  }
  await me.tap("Killer");
  await me.tap("Solve");
  await me.sees("This is the only solution.");
});

visit(
  "the cell where a drag ends takes the next click at once",
  "",
  async (me) => {
    await me.follow("Set");
    await me.choose("Size", "4");
    await me.sees(/^Several solutions.$/);
    await me.choose("Draw", "Cage");
    await me.page.locator(".shield").waitFor({ state: "detached" });
    // A browser sends this to the grid, unless the cell where the drag began has been redrawn meanwhile.
    const { x, y, width } = await me.page.getByRole("gridcell").nth(5).boundingBox();
    const click = { bubbles: true, detail: 1, clientX: x + width / 2, clientY: y + width / 2 };
    await me.page.getByRole("grid").dispatchEvent("click", click);
    await me.choose("Draw", "Thermometer");
    assert.equal(await me.page.locator(".shield").count(), 0);
  },
  DEVICES.desktop,
);
