// What a paste or a file is taken for, and that nothing of it goes missing.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { SUDOKU, sample, visit } from "./visit.js";

const NUMBERS = readFileSync(sample("crossword-numbers.txt"), "utf8");
const words = ({ page }) => page.getByLabel("Words");

visit("text that is no grid is refused, and replaces nothing", "#crossword", async (me) => {
  await me.tapCell(3);
  await words(me).fill("FROG FAN");
  const typed = await me.grid();
  for (const text of [
    "#hello",
    "n/a",
    "and/or",
    "#one\n#two",
    "12/31/2026",
    "---",
    "snake_case",
    "___\nCAT",
  ]) {
    await me.paste(text);
    await me.page
      .locator("dialog [role=alert]:not(:empty)")
      .waitFor({ timeout: 5000 })
      .catch(() => assert.fail(text));
    await me.page.keyboard.press("Escape");
  }
  assert.deepEqual([await me.grid(), await words(me).inputValue()], [typed, "FROG FAN"]);
  assert.equal((await me.recent()).length, 1);
});

visit("a pasted list of words goes into the box, and leaves the grid", "#crossword", async (me) => {
  await me.tapCell(3);
  const typed = await me.grid();
  for (const list of [
    "FROG, FAN, GEM, NORM",
    "FROG\nFANS\nGEMS\nNORM",
    "Fruit\n-----\nAPPLE\nLEMON",
    "12 345 678",
  ]) {
    await me.paste(list);
    await me.page.getByRole("dialog").first().waitFor({ state: "detached" });
    assert.deepEqual([await me.grid(), await words(me).inputValue()], [typed, list]);
  }
});

visit("a huge paste is read in the background, and can be cancelled", "", async (me) => {
  await me.tap("Paste or open a puzzle");
  await me.page.getByLabel("The puzzle's text").evaluate((box) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", "no puzzle at all\n".repeat(3e6));
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
  });
  await me.tap("Cancel");
  await me.page.getByLabel("The puzzle's text").fill(SUDOKU);
  await me.tap("Read");
  await me.sees("25 clues");
});

for (const [text, grid] of [
  ["____\n____\n____\n____", ".".repeat(16)],
  ["....\n....\n....\n....\n", ".".repeat(16)],
  ["---\n---\n---\n", ".".repeat(9)],
  ["FROG\n....\n....\n....\n", "FROG".padEnd(16, ".")],
  [".........\n".repeat(9), ".".repeat(81)],
  [NUMBERS, "..7..#.#.....#.#"],
  ["__3_\n_#_#\n____\n_#_#", "..3..#.#.....#.#"],
]) {
  visit(
    `on the fill-in screen, ${JSON.stringify(text.slice(0, 20))} is a fill-in`,
    "#crossword",
    async (me) => {
      await me.paste(text);
      await me.page.getByRole("dialog").first().waitFor({ state: "detached" });
      assert.match(me.page.url(), /#crossword$/);
      assert.equal(await me.grid(), grid);
    },
  );
}

visit("a number fill-in opens from the first screen, and is solved", "", async (me) => {
  await me.paste(NUMBERS);
  await words(me).fill(readFileSync(sample("crossword-numbers.words"), "utf8"));
  await me.tap("Solve");
  await me.sees("This is the only solution.");
});

for (const name of ["sudoku.txt", "sudoku-6x6.txt", "sudoku-killer.txt"]) {
  visit(`on the fill-in screen, ${name} is still a Sudoku`, "#crossword", async (me) => {
    await me.paste(readFileSync(sample(name), "utf8"));
    await me.page.getByRole("heading", { name: "Sudoku" }).waitFor();
  });
}

const IPUZ = {
  version: "http://ipuz.org/v2",
  kind: ["http://ipuz.org/crossword#1"],
  dimensions: { width: 4, height: 3 },
  puzzle: [
    [1, 0, 0, 2],
    [0, "#", "#", 0],
    [3, 0, 0, 0],
  ],
  clues: { Across: [[1, "It hops"]] },
};

for (const [form, text, word] of [
  ["an ipuz file", JSON.stringify({ ...IPUZ, notes: "Words to fill in:\nFROG, FAN, GEM, NORM" }), /FROG/],
  ["a slot list", "3 2 2\n0 1 3 h\n0 0 3 h\nant\nbee\n", /ant/],
]) {
  visit(`the words of ${form} show in the box, and outlast typing`, "", async (me) => {
    await me.paste(text);
    const list = await words(me).inputValue();
    assert.match(list, word);
    await words(me).press("Control+End");
    await words(me).pressSequentially(" X");
    await me.page.reload();
    assert.equal(await words(me).inputValue(), `${list} X`);
    await words(me).fill(list);
    await me.tap("Solve");
    await me.sees(/only solution|Several solutions/);
  });
}

visit("a file's grid without words gets no verdict", "", async (me) => {
  await me.paste(JSON.stringify(IPUZ));
  await me.tap("Solve");
  await me.sees("Add the words");
});

visit("a fill-in keeps its title, and what it cannot keep is named", "", async (me) => {
  const notes = "Words to fill in:\nFROG, FAN, GEM, NORM";
  await me.paste(JSON.stringify({ ...IPUZ, clues: {}, title: "Pond & field", author: "Ann", notes }));
  await me.sees("The page leaves out the author.");
  assert.match((await me.recent()).join(), /Pond & field/);
});

visit("what the reader said is still there after a reload", "", async (me) => {
  await me.paste(`${SUDOKU}\n${SUDOKU}\n`);
  await me.sees("this is the first");
  await me.page.reload();
  await me.sees("this is the first");
});
