// Drives the built page as a person would, on a phone unless a test says otherwise.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { DESKTOP } from "./browser.js";
import { isSudoku, SOLVED, SUDOKU, sample, tapIn, visit } from "./visit.js";

visit("a tapped-in Sudoku is solved, copied and downloaded", "", async (me) => {
  await me.follow("Sudoku");
  await tapIn(me, SUDOKU);
  await me.tap("Solve");
  await me.sees("This is the only solution.");
  assert.equal(await me.grid(), SOLVED);
  assert.deepEqual(
    await me.tagged("given"),
    [...SUDOKU.matchAll(/\d/g)].map(({ index }) => index),
  );
  await me.profile.grantPermissions(["clipboard-read", "clipboard-write"]);
  await me.tap("Copy");
  await me.sees("Copied");
  const copied = await me.page.evaluate(() => navigator.clipboard.readText());
  assert.equal(copied.replace(/\s/g, ""), SOLVED);
  const [file] = await Promise.all([me.page.waitForEvent("download"), me.tap("Download")]);
  assert.equal(readFileSync(await file.path(), "utf8"), copied);
  await me.tap("Another puzzle");
  await me.sees("Tap a cell, then a number.");
  await me.tap("Undo");
  assert.equal(await me.grid(), SUDOKU);
});

visit("every clash is marked as it is typed, and goes when it is erased", "#sudoku", async (me) => {
  await tapIn(me, "5...5..151");
  await me.sees("Clash in row 1.");
  await tapIn(me, "..1");
  await me.sees("Clash in row 1 and");
  assert.deepEqual(await me.tagged("clash"), [0, 2, 4, 7, 8, 9]);
  await me.tap("Erase");
  await me.sees("Clash in row 1.");
  assert.deepEqual(await me.tagged("clash"), [0, 4, 8]);
  await me.tap("Clear");
  assert.equal(await me.grid(), ".".repeat(81));
});

visit("a fill-in is drawn, given a letter and solved", "", async (me) => {
  await me.follow("Fill-in crossword");
  await me.page.getByLabel("Rows").selectOption("3");
  await me.page.getByLabel("Columns").selectOption("4");
  await me.tapCell(5);
  await me.tapCell(6);
  await me.tap("Letters");
  await tapIn(me, "..O");
  await me.page.getByLabel("Words").fill("FROG FAN GEM");
  await me.sees("2 slots of four letters but 1 such word");
  await me.page.getByLabel("Words").fill("FROG FAN GEM NORM");
  await me.tap("Solve");
  await me.sees("This is the only solution.");
  assert.equal(await me.grid(), "FROGA##ENORM");
});

visit("an unsolvable Sudoku has only its clashing clues marked", "", async (me) => {
  await me.paste("12....3.......1.");
  await me.tap("Solve");
  await me.sees("The marked clues cannot hold together");
  assert.deepEqual(await me.tagged("clash"), [0, 1, 6]);
});

visit("an unsolvable fill-in says so", "", async (me) => {
  await me.paste("____/_##_/____ FROG,FAN,GUN,WORM");
  await me.tap("Solve");
  await me.sees("No solution");
});

visit("the pager reaches every solution once", "#solve=1234341.........", async (me) => {
  const grids = new Set();
  for (let number = 1; number <= 4; number++) {
    await me.sees(`Solution ${number} of`);
    grids.add(await me.grid());
    if (number < 4) await me.tap("Next solution");
  }
  await me.sees(/^Solution 4 of 4$/);
  assert.equal([...grids].filter((grid) => isSudoku(grid) && grid.startsWith("1234341")).length, 4);
  assert.ok(await me.page.getByRole("button", { name: "Next solution" }).isDisabled());
});

visit("a long search is cancelled, and the next one works", "", async (me) => {
  await me.paste("box: 8x8\nrules: anti-knight, anti-king, non-consecutive, diagonal\n");
  await me.sees(/Extra rules: .*anti-knight/);
  await me.tap("Solve");
  await me.sees("Solving…");
  await me.page.waitForTimeout(500);
  const ending = me.page.workers().map((worker) => worker.waitForEvent("close"));
  await Promise.all([Promise.any(ending), me.tap("Cancel")]);
  await me.paste(SUDOKU);
  await me.sees("25 clues");
  await me.tap("Solve");
  await me.sees("This is the only solution.");
});

visit("what was typed survives a reload, and a link does not replace it", "#sudoku", async (me) => {
  await tapIn(me, ".7.2");
  await me.page.goto(`${me.host.address}#solve=${SUDOKU}`);
  await me.sees("This is the only solution.");
  assert.equal(await me.grid(), SOLVED);
  await me.page.goto(`${me.host.address}#sudoku`);
  await me.page.reload();
  await me.sees("2 clues");
  assert.equal(await me.grid(), ".7.2".padEnd(81, "."));
});

visit("the page reloads and solves with no network", "", async (me) => {
  await me.page.waitForFunction(() => navigator.serviceWorker.controller);
  me.host.close();
  await me.profile.setOffline(true);
  await me.page.reload();
  await me.tap("Classic");
  await me.tap("Solve");
  await me.sees("This is the only solution.");
  await me.page.reload();
  await me.sees("This is the only solution.");
  assert.equal(await me.grid(), SOLVED);
});

visit("the manifest meets the browser's terms for installing", "", async (me) => {
  const session = await me.profile.newCDPSession(me.page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  const errors = installabilityErrors.map(({ errorId }) => errorId);
  assert.deepEqual(
    errors.filter((error) => error !== "in-incognito"),
    [],
  );
});

visit("markup in a word or a link stays text", "#crossword", async (me) => {
  await me.page.getByLabel("Words").fill("FROG,<b>FAN</b>,<img/src=x>");
  await me.sees("<b>FAN");
  await me.tap("Solve");
  await me.sees("Cannot solve this");
  await me.sees("<b>FAN");
  assert.equal(await me.page.locator("b, img").count(), 0);
  await me.page.goto(`${me.host.address}#solve=<b>%zz</b>`);
  await me.sees("This link holds no puzzle");
  assert.equal(await me.page.locator("b").count(), 0);
});

visit("bad text is refused with its place, and stays to be mended", "", async (me) => {
  const text = SUDOKU.replace("8", "&");
  await me.paste(text);
  await me.sees("Line 1, column 12");
  assert.equal(await me.page.getByLabel("The puzzle's text").inputValue(), text);
});

for (const name of [
  "sudoku-killer.txt",
  "sudoku-jigsaw.txt",
  "sudoku-batch.txt",
  "crossword.txt",
  "crossword-slots.txt",
]) {
  visit(`${name} opens from a file with all its rules`, "", async (me) => {
    await me.tap("Paste or open a puzzle");
    await me.page.locator("input[type=file]").setInputFiles(sample(name));
    await me.tap("Solve");
    await me.sees("This is the only solution.");
  });
}

visit("a variant's drawing lies under its cells, without its paper and lists", "", async (me) => {
  await me.paste("grid: ................\nodd: r4c4\ncandidates: r2c3={1,2}\n");
  const drawn = (selector) => me.page.locator(`.backdrop ${selector}`);
  await drawn("circle").waitFor();
  const centre = async (part) => {
    const { x, y, width, height } = await part.boundingBox();
    return [x + width / 2, y + height / 2];
  };
  const [disc, cell] = [await centre(drawn("circle")), await centre(me.page.getByRole("gridcell").last())];
  assert.ok(Math.hypot(disc[0] - cell[0], disc[1] - cell[1]) < 3, `${disc} is not ${cell}`);
  assert.equal(await drawn("rect").count(), 0);
  assert.deepEqual(await drawn("text").allTextContents(), ["1", "2"]);
  await me.tapCell(6);
  await me.tap("1");
  await drawn("text").last().waitFor({ state: "hidden" });
  await me.sees("1 clue, and no clashes.");
  await me.tap("3");
  await me.sees("allows only {1,2} in r2c3");
});

visit("clearing a jigsaw whose side has no boxes leaves a plain grid", "", async (me) => {
  await me.paste("regions:\nAAAAB\nACBBB\nCCCBD\nECDDD\nEEEED\n");
  await me.tap("Clear");
  await me.page.getByRole("button", { name: "9" }).waitFor();
  assert.equal(await me.grid(), ".".repeat(81));
});

visit("a new puzzle has one solution", "#sudoku", async (me) => {
  await me.tap("New");
  await me.sees(/\d\d clues/);
  await me.tap("Solve");
  await me.sees("This is the only solution.");
});

visit("a search is stepped, and played to its solution", "", async (me) => {
  await me.page.emulateMedia({ reducedMotion: "reduce" });
  await me.tap("Classic");
  await me.tap("Watch");
  await me.page.getByLabel("Preset").selectOption("candidates");
  await me.sees("Ready.");
  await me.tap("Step");
  await me.sees("Guess r1c4=2.");
  assert.deepEqual(await me.tagged("guessed"), [3]);
  await me.page.getByLabel("Speed").selectOption("50000");
  await me.tap("Play");
  await me.sees("Solution 1 found");
  assert.equal(await me.grid(), SOLVED);
});

visit(
  "a keyboard moves, types, erases and undoes",
  "#sudoku",
  async (me) => {
    await me.page.getByLabel("Size").selectOption("12");
    await me.page.getByRole("button", { name: "12" }).waitFor();
    const keys = "ArrowDown ArrowRight 1 2 ArrowDown 3 End 4 Backspace Home 5 Control+z";
    for (const key of keys.split(" ")) await me.page.keyboard.press(key);
    assert.deepEqual([await me.tagged(": 12"), await me.tagged(": 3")], [[1], [13]]);
    assert.equal((await me.tagged("empty")).length, 142);
  },
  DESKTOP,
);
