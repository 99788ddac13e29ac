// What earlier releases stored opens, and the page says when the browser will not store.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { tapIn, visit } from "./visit.js";

const saved = (version) => readFileSync(join(import.meta.dirname, `storage-${version}.json`), "utf8");
const VERSION_1 = saved(1);
const VERSION_2 = Object.entries(JSON.parse(saved(2))).map(([key, record]) => [key, JSON.stringify(record)]);

async function store({ page }, items) {
  await page.evaluate((items) => {
    for (const [key, text] of items) localStorage.setItem(key, text);
  }, items);
  await page.reload();
}

/** Leaves no room for even a small puzzle. */
function fillStorage({ page }) {
  return page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {}
    }
  });
}

async function solvesBothSamples(me) {
  for (const [kind, grid] of [
    ["sudoku", "ACBDBDACCADBDBCA"],
    ["crossword", "FROGA##ENORM"],
  ]) {
    await me.page.goto(`${me.host.address}#${kind}`);
    await me.tap("Solve");
    await me.sees("This is the only solution.");
    assert.equal(await me.grid(), grid);
  }
}

for (const [version, items] of [
  [1, [["quandary", VERSION_1]]],
  [2, VERSION_2],
]) {
  visit(`storage of version ${version} opens`, "", async (me) => {
    await store(me, items);
    await solvesBothSamples(me);
    assert.equal((await me.recent()).length, 2);
  });
}

visit("storage of version 1 opens when there is no room to copy it", "", async (me) => {
  await me.page.evaluate((text) => localStorage.setItem("quandary", text), VERSION_1);
  await fillStorage(me);
  await me.page.reload();
  await solvesBothSamples(me);
});

visit(
  "a tab of the first release keeps its record, and what it writes later is taken in",
  "#sudoku",
  async (me) => {
    await store(me, [["quandary", VERSION_1]]);
    await tapIn(me, ".C");
    await me.recent();
    await me.tap("Delete Fill-in 3 × 4");
    await me.tap("Delete");
    assert.equal(await me.page.evaluate(() => localStorage.getItem("quandary")), VERSION_1);
    const later = JSON.parse(VERSION_1);
    later.sudoku.cells = [..."BDAC"].concat(Array(12).fill("")).with(0, "");
    await store(me, [["quandary", JSON.stringify(later)]]);
    assert.deepEqual(
      (await me.recent()).map((text) => text.match(/\d clues/)?.[0]),
      ["3 clues", "6 clues"],
    );
  },
);

for (const [key, record] of [
  ["quandary", '{"version":1,"sudoku":{"columns":0}}'],
  ["quandary", "{"],
  ["quandary.puzzle.1", VERSION_2[0][1].replace('"version":2', '"version":3')],
  ["quandary.puzzle.1", '{"version":2,"sheet":{"columns":0}}'],
  ["quandary.puzzle.1", "null"],
]) {
  visit(`the unreadable record ${record.slice(0, 40)} is left as it is`, "#sudoku", async (me) => {
    await store(me, [[key, record]]);
    await tapIn(me, "1");
    await me.tap("Clear");
    assert.equal((await me.recent()).length, 1);
    assert.equal(await me.page.evaluate((key) => localStorage.getItem(key), key), record);
  });
}

visit("full storage is reported, and the puzzle is saved once there is room", "#sudoku", async (me) => {
  await fillStorage(me);
  await tapIn(me, "12");
  await me.sees("Not saved: this browser's storage is full");
  await me.tap("Clear");
  assert.match((await me.recent()).join(), /2 clues\s+Not saved/);
  await me.page.evaluate(() => localStorage.clear());
  await me.reopen("2 clues");
  assert.equal(await me.page.getByText("Not saved").count(), 0);
  await me.page.reload();
  await me.sees("2 clues");
});

visit("the browser is asked to keep storage once something is typed", "#sudoku", async (me) => {
  await me.page.evaluate(() => {
    window.requests = 0;
    navigator.storage.persist = async () => ++window.requests > 0;
  });
  await tapIn(me, "12");
  assert.equal(await me.page.evaluate(() => window.requests), 1);
});
