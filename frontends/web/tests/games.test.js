// The other kinds of game, and that none is lost.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { DESKTOP } from "./browser.js";
import { entriesOf, isSudoku, SUDOKU, visit } from "./visit.js";

const STORED = readFileSync(new URL("games-1.json", import.meta.url));

/** Starts a game, and looks its solution up. */
async function start(me, family, grade) {
  await me.page.goto(`${me.host.address}#play`);
  await me.choose("Puzzle", family);
  await me.choose("Grade", grade);
  await me.tap("New puzzle");
  await me.tap("Steps");
  await me.page.getByRole("slider").press("End");
  await me.sees("The solution");
  const solution = await me.grid();
  await me.follow("Back");
  await me.page.getByRole("button", { name: "Hint" }).waitFor();
  return solution;
}

visit(
  "each kind of puzzle is made, and played to its end",
  "",
  async (me) => {
    assert.ok(isSudoku(await start(me, "killer", "medium")));
    assert.match(await start(me, "jigsaw", "hard"), /^[1-9]{81}$/);

    const filled = await start(me, "fill-in", "easy");
    const listed = await me.page.getByRole("group", { name: "Words" }).getByRole("button").allTextContents();
    assert.deepEqual(entriesOf(filled, 7).sort(), listed.sort());
    for (const { 0: word, index } of filled.replace(/.{7}/g, "$&#").matchAll(/[A-Z]+/g)) {
      await me.tapCell(index - Math.floor(index / 8));
      await me.page.keyboard.press("Home");
      await me.page
        .getByRole("gridcell")
        .nth(index - Math.floor(index / 8))
        .focus();
      await me.page.getByRole("button", { name: new RegExp(`^${word}(,|$)`) }).click();
    }
    await me.sees("Solved in");

    const decoded = await start(me, "codeword", "medium");
    for (const letter of new Set(decoded.replaceAll("#", ""))) {
      await me.page.getByRole("gridcell").nth(decoded.indexOf(letter)).focus();
      await me.page.keyboard.press(letter);
    }
    await me.sees("Solved in");
  },
  DESKTOP,
);

visit("the games of version 1 are imported whole, and only once", "#play", async (me) => {
  await me.upload("other.json", "{}");
  await me.sees("This is no file of exported games.");
  await me.upload("damaged.json", String(STORED).replace('"entries"', '"entrées"'));
  await me.sees("Game 1 of the file is damaged");
  await me.upload("games.json", STORED);
  await me.sees("Imported 2 games.");
  await me.upload("games.json", STORED);
  await me.sees("All of those games are here already.");
  assert.deepEqual(JSON.parse((await me.download("Export")).buffer), JSON.parse(STORED));
  await me.reopen("Codeword");
  assert.equal(await me.grid(), "CAT#G##E#");
});

visit("two tabs on one game keep each other's moves", "", async (me) => {
  await me.paste(SUDOKU);
  await me.tap("Play");
  await me.sees("Sudoku 9 × 9");
  await me.tapCell(3);
  const other = await me.profile.newPage();
  await other.goto(me.page.url());
  await other.getByRole("gridcell").nth(4).tap();
  await other.getByRole("button", { name: "5", exact: true }).tap();
  await me.page.getByRole("gridcell", { name: "row 1, column 5: 5" }).waitFor();
  await me.tap("2");
  await other.close();
  await me.page.reload();
  await me.sees("Tap a cell");
  assert.equal((await me.grid()).slice(0, 6), "639251");
});

visit("a puzzle with no solution is no game", "#play", async (me) => {
  await me.paste("12....3.......1.");
  await me.sees("The puzzle has no solution.");
});

visit(
  "a few pencil marks are notes, and moves can be undone after a look at the steps",
  `#play=${SUDOKU}`,
  async (me) => {
    await me.sees("Tap a cell");
    await me.tapCell(3);
    for (const name of ["Pencil", "4", "Steps"]) await me.tap(name);
    await me.sees("Step 1 of");
    await me.page.goBack();
    for (const name of ["Hint", "Which technique?", "Show the step"]) await me.tap(name);
    await me.sees("has only one place");
    for (const name of ["Close", "Undo"]) await me.tap(name);
    assert.doesNotMatch(await me.spoken(3), /marks/);
  },
);

const RENBAN = encodeURIComponent("box: 2x2\ngrid:\n1...\n....\n....\n....\nrenban: r1c1 r1c2");
visit("a variant's rules are there to read", `#play=${RENBAN}`, async (me) => {
  await me.tap("This puzzle has further rules.");
  await me.sees("consecutive");
});
