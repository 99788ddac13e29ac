// The page gives only the verdicts that a rule which it did not read cannot change.

import assert from "node:assert/strict";
import { tapIn, visit } from "./visit.js";

const PROSE = "Digits on the hidden snake are even.";
const SOLUTION = "1234341221434321";
/** Has that solution alone. */
const TIGHT = "1234341221.3....";
const LOOSE = "1234341.........";
const DRAWING = { circle: [{ cells: ["R4C4"], baseC: "#CFCFCF", width: 0.5, height: 0.5 }] };

function fpuzzles(givens, fields) {
  const cells = [...givens].map((digit) => (digit === "." ? {} : { value: Number(digit), given: true }));
  const grid = [0, 4, 8, 12].map((start) => cells.slice(start, start + 4));
  return JSON.stringify({ size: 4, grid, ...fields });
}

const stored = (digits) => ({ solution: [...digits].map(Number) });

async function answer(me, choice) {
  await me.page.getByRole("button", { name: "Not read:" }).tap();
  await me.tap(choice);
}

for (const [name, text, verdict] of [
  ["prose", fpuzzles(LOOSE, { ruleset: PROSE }), "No verdict"],
  ["prose, though the rest has one solution", fpuzzles(TIGHT, { ruleset: PROSE }), "No verdict"],
  ["a title that may be a rule", fpuzzles(LOOSE, { title: "Anti-queen Sudoku" }), "No verdict"],
  ["a drawing", fpuzzles(LOOSE, DRAWING), "No verdict"],
  ["a drawing, beside a clash", fpuzzles("11".padEnd(16, "."), DRAWING), "No solution"],
  ["prose, beside a clash", fpuzzles("11".padEnd(16, "."), { ruleset: PROSE }), "No verdict"],
  ["prose and the only solution", fpuzzles(TIGHT, { ruleset: PROSE, ...stored(SOLUTION) }), "only solution"],
  [
    "prose and one solution of several",
    fpuzzles(LOOSE, { ruleset: PROSE, ...stored(SOLUTION) }),
    "allow other",
  ],
  ["a solution that breaks the rules", fpuzzles(TIGHT, stored("1234341221431234")), "breaks a rule"],
  ["a solution that breaks the givens", fpuzzles(TIGHT, stored("2143341212344321")), "breaks a rule"],
]) {
  visit(`a file with ${name} gives "${verdict}", also after a reload`, "", async (me) => {
    await me.paste(text);
    await me.sees("Not read:");
    await me.page.reload();
    await me.sees("Not read:");
    assert.deepEqual(await me.tagged("clash"), verdict === "No solution" ? [0, 1] : []);
    assert.equal(await me.page.getByText("no clashes").count(), 0);
    await me.tap("Solve");
    await me.sees(verdict);
    await me.sees("Not read:");
    assert.equal((await me.tagged("found")).length > 0, verdict === "only solution");
  });
}

visit("words that state no rule do not get in the way", "", async (me) => {
  await me.paste(fpuzzles(LOOSE, { title: "Tuesday", author: "Ann", ruleset: "Normal sudoku rules apply." }));
  await me.sees("7 clues, and no clashes.");
  await me.tap("Solve");
  await me.sees("Several solutions");
  assert.match((await me.recent()).join(), /Tuesday/);
});

visit(
  "the user's word that prose adds no rule stays with that puzzle, and can be taken back",
  "",
  async (me) => {
    await me.paste(fpuzzles("11".padEnd(16, "."), { ruleset: `${PROSE}\n<b>Bold</b> cells are odd.` }));
    await me.page.getByRole("button", { name: "Not read:" }).tap();
    await me.sees("<b>Bold</b> cells are odd.");
    await me.tap("It adds no rule");
    await me.sees("Clash in row 1");
    await me.paste(fpuzzles(LOOSE, { ruleset: PROSE }));
    await me.sees("Does this add a rule?");
    await me.page.reload();
    await me.recent();
    await me.reopen("2 clues");
    await me.tap("Solve");
    await me.sees("No solution");
    await answer(me, "It may add a rule");
    await me.sees("No verdict");
  },
);

visit("a search is not shown until the user says that the prose adds no rule", "", async (me) => {
  await me.paste(fpuzzles(TIGHT, { ruleset: PROSE }));
  await me.tap("Watch");
  await me.sees("There is no search to show.");
  assert.equal(await me.grid(), TIGHT);
  await answer(me, "It adds no rule");
  await me.sees("Solution 1 found");
});

visit("a digit that differs from the file's solution makes another puzzle", "", async (me) => {
  await me.paste(fpuzzles(LOOSE, { author: "Ann", ...stored(SOLUTION) }));
  await me.sees("7 clues");
  await tapIn(me, "........43");
  await me.sees("9 clues, and no clashes.");
  await me.tap("Solve");
  await me.sees("This is the only solution.");
  assert.equal(await me.grid(), "1234341243212143");
});

visit("a file's solution no longer vouches for its prose once a digit differs", "", async (me) => {
  await me.paste(fpuzzles(LOOSE, { ruleset: PROSE, ...stored(SOLUTION) }));
  await me.sees("7 clues");
  await tapIn(me, "........43");
  await me.tap("Solve");
  await me.sees("No verdict");
  assert.equal(await me.page.getByText("breaks a rule").count(), 0);
});
