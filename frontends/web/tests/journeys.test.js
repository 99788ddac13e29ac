// Playing, learning, setting and filling from start to finish: offline, and across a restart.

import assert from "node:assert/strict";
import { entriesOf, isSudoku, journey, SOLVED, SUDOKU, tapIn } from "./visit.js";

async function takeHint(me) {
  for (const name of ["Hint", "Which technique?", "Show the step", "Do it"]) await me.tap(name);
}

journey("a Sudoku is played", async (me) => {
  await me.follow("Play");
  await me.choose("Grade", "medium");
  await me.tap("New puzzle");
  await me.sees("Tap a cell, then a number.");
  const other = await me.grid();
  await me.follow("Back");
  await me.paste(SOLVED.replace(/^.{8}/, "63....7."));
  await me.sees("Sudoku 9 × 9");
  await tapIn(me, "..2");
  await me.tap("Pencil");
  await tapIn(me, "...2");
  await me.tap("5");
  await me.tap("Undo");
  await me.tap("Redo");
  assert.deepEqual(await me.tagged("wrong"), []);
  await me.sees("0:01");
  await me.page.getByRole("button", { name: /pause$/ }).click();
  assert.equal(await me.grid(), ".".repeat(81));

  await me.restart();
  assert.match(await me.spoken(3), /empty, marks 2 5$/);
  assert.notEqual(await me.page.getByRole("button", { name: /pause$/ }).textContent(), "0:00");
  await me.tap("Check");
  await me.sees("1 cell is wrong.");
  assert.deepEqual(await me.tagged("wrong"), [2]);
  await takeHint(me);
  await me.tap("Auto");
  await me.page.getByRole("gridcell", { name: "row 1, column 3: empty, marks 9" }).waitFor();
  await takeHint(me);
  await tapIn(me, SOLVED.slice(0, 8));
  await me.sees("Solved in");
  assert.equal(await me.grid(), SOLVED);

  await me.tap("New puzzle");
  const file = await me.download("Export");
  await me.tap("Delete Sudoku, medium");
  await me.tap("Delete");
  await me.upload(file.name, file.buffer);
  await me.sees("Imported 1 game.");
  await me.reopen("Sudoku, medium");
  assert.equal(await me.grid(), other);
});

journey("a solution is followed, and a technique practised", async (me) => {
  await me.paste(SUDOKU);
  await me.tap("Play");
  await me.tap("Hint");
  await me.sees("Look at box 1.");
  assert.deepEqual([(await me.tagged("look")).length, await me.tagged("placed")], [9, []]);
  await me.tap("Which technique?");
  await me.sees("try hidden-single");
  await me.tap("Show the step");
  assert.match(await me.spoken(20), /marks 2 placed$/);
  await me.tap("Close");
  await me.tap("Steps");
  for (const name of ["Next", "Next", "Previous"]) await me.tap(name);
  await me.page.waitForURL(/steps\/2$/);
  await me.sees("Step 2 of 56");

  await me.restart();
  await me.sees("Step 2 of 56");
  assert.equal((await me.grid())[20], "2");
  await me.page.getByRole("slider").press("End");
  await me.sees("The solution");
  assert.equal(await me.grid(), SOLVED);

  await me.page.goto(me.page.url().replace(/#.*/, "#learn"));
  await me.follow("xy-chain");
  await me.tap("Show me");
  await me.page.locator(".links path").first().waitFor({ state: "attached" });
  const [place] = await me.tagged("removed");
  const [, symbol] = (await me.spoken(place)).match(/(\d) removed/);
  await me.page.reload();
  await me.sees("Tap a cell");
  await me.tapCell((await me.tagged("given"))[0]);
  await me.tap(symbol);
  await me.sees("Try again.");
  await me.tapCell(place);
  await me.tap(symbol);
  await me.sees("Right.");
});

journey("a Sudoku is set and shared", async (me) => {
  await me.follow("Set");
  await me.choose("Size", "4");
  await me.sees(/^Several solutions.$/);
  await me.choose("Draw", "Thermometer");
  await me.drag(0, 1, 2);
  await me.page
    .getByRole("gridcell", { name: /row 1, column 1: empty, thermometer at r1c1, marks 1 2$/ })
    .waitFor();
  await me.choose("Draw", "Cage");
  await me.drag(1, 5);
  await me.page.getByLabel("Sum").fill("2");
  await me.tap("Add");
  await me.sees("The marked clue cannot hold: cage 2 at r1c2.");
  assert.deepEqual(await me.tagged("clash"), [1, 5]);
  await me.drag(1, 5);
  await me.page.getByLabel("Sum").fill("7");
  await me.tap("Add");
  await me.sees(/^Several solutions.$/);

  await me.restart();
  await me.choose("Draw", "Black dot");
  for (const place of [8, 9]) await me.tapCell(place);
  await me.choose("Draw", "Skyscraper");
  for (const place of [3, 7]) await me.tapCell(place);
  await me.page.getByLabel("Clue").fill("3");
  await me.tap("Add");
  await me.choose("Draw", "Region");
  for (const place of [0, 1, 4]) await me.tapCell(place);
  await me.tap("Add");
  await me.sees("A region needs 4 cells, and this has 3.");
  await me.tap("Cancel");
  await me.choose("Draw", "Digits");
  await tapIn(me, "1.....1");
  await me.sees("One solution. It is medium");
  await me.tap("Share");
  await me.page.getByLabel("Title").fill("Ann & <Bo>");
  assert.equal((await me.download("PDF")).buffer.toString("latin1", 0, 5), "%PDF-");
  const [ours, theirs] = await Promise.all(
    ["Link to play", "SudokuPad link"].map((name) => me.page.getByRole("textbox", { name }).inputValue()),
  );
  await me.page.goto(ours);
  await me.sees("Ann & <Bo>");
  await me.page.goto(ours.replace(/#.*/, ""));
  await me.paste(theirs);
  await me.tap("Solve");
  await me.sees("This is the only solution.");
  const grid = await me.grid();
  const [a, b, c] = grid;
  assert.ok(isSudoku(grid) && a < b && b < c && +b + +grid[5] === 7 && grid[9] === "2", grid);
});

journey("a crossword is constructed", async (me) => {
  const list = ["CAB;50", "ORE;50", "WET;50", "COW;50", "ARE;50", "BET;50", "CAT;60", "HAT;60"];
  await me.follow(/^Fill$/);
  await me.choose("Rows", "4");
  await me.choose("Columns", "4");
  await me.tapCell(0);
  assert.equal(await me.grid(), `#${".".repeat(14)}#`);
  await me.tapCell(0);
  await me.choose("Rows", "3");
  await me.choose("Columns", "3");
  await me.tap("Word list");
  await me.upload("mine.dict", list.join("\r\n"));
  await me.page.getByRole("dialog").first().waitFor({ state: "detached" });
  await me.tap("Letters");
  await tapIn(me, "C");

  await me.restart();
  await me.tap("Words");
  await me.tapCell(1);
  await me.sees("1 across: 2 words.");
  const offered = await me.page
    .getByRole("group", { name: "Words that fit" })
    .getByRole("button")
    .allTextContents();
  assert.deepEqual(offered.sort(), ["CAB50", "COW50"]);
  await me.tap("COW 50");
  await me.tap("Fill the rest");
  await me.sees("The worst score is 50");
  assert.deepEqual(entriesOf(await me.grid(), 3), ["COW", "ARE", "BET", "CAB", "ORE", "WET"]);
  await me.tap("Clues");
  await me.page.getByLabel("1 down: CAB").fill("Taxi: a <b> & c");
  await me.tap("Export");
  await me.page.getByLabel("Title").fill("Q & A");
  await me.page.getByLabel("Author").fill("Ann");
  const [ipuz, puz] = [JSON.parse((await me.download("ipuz")).buffer), await me.download(".puz")];
  assert.deepEqual([ipuz.solution.flat().join(""), ipuz.title], ["COWAREBET", "Q &amp; A"]);
  assert.deepEqual(ipuz.clues.Down[0], [1, "Taxi: a &lt;b&gt; &amp; c"]);
  assert.match(puz.buffer.toString("latin1"), /ACROSS&DOWN.*COWAREBET.*Q & A\0Ann\0.*Taxi: a <b> & c\0/s);

  await me.tap("Close");
  await me.tap("Clear");
  await me.tap("Paste");
  await me.upload(puz.name, puz.buffer);
  await me.page.getByRole("dialog").first().waitFor({ state: "detached" });
  await me.tap("Clues");
  assert.equal(await me.page.getByLabel("1 down: CAB").inputValue(), "Taxi: a <b> & c");
});
