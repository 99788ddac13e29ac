// No ordinary use of the page loses a typed puzzle.

import assert from "node:assert/strict";
import { user } from "./browser.js";
import { SUDOKU, tapIn, visit } from "./visit.js";

const TYPED = "7.2.5";
const WHOLE = TYPED.padEnd(81, ".");

async function isKept(me) {
  await me.page.reload();
  await me.recent();
  await me.reopen(/\n?3 clues/);
  assert.equal(await me.grid(), WHOLE);
}

async function openLink(me) {
  await me.page.goto(`${me.host.address}#solve=${SUDOKU}`);
  await me.sees("This is the only solution.");
}

const REPLACEMENTS = {
  "a link and Another puzzle": (me) => openLink(me).then(() => me.tap("Another puzzle")),
  "a link and Edit": (me) => openLink(me).then(() => me.tap("Edit")),
  "a link and Watch": (me) => openLink(me).then(() => me.tap("Watch")),
  "a sample": (me) => me.follow("Back").then(() => me.tap("Classic").then(() => me.sees("25 clues"))),
  "a paste": (me) => me.paste(SUDOKU).then(() => me.sees("25 clues")),
  "another size": (me) => me.page.getByLabel("Size").selectOption("6"),
  Clear: (me) => me.tap("Clear"),
  New: (me) => me.tap("New").then(() => me.sees(/^\d\d clues/)),
};
for (const [name, replace] of Object.entries(REPLACEMENTS)) {
  visit(`a typed puzzle outlasts ${name}`, "#sudoku", async (me) => {
    await tapIn(me, TYPED);
    await replace(me);
    assert.notEqual(await me.grid(), WHOLE);
    await isKept(me);
  });
}

visit("changing a Sudoku's size back brings the puzzle back", "#sudoku", async (me) => {
  await tapIn(me, TYPED);
  for (const side of ["6", "4", "9"]) await me.page.getByLabel("Size").selectOption(side);
  assert.equal(await me.grid(), WHOLE);
  assert.equal((await me.recent()).length, 1);
});

visit("a fill-in that is made smaller comes back with its size, and is kept", "#crossword", async (me) => {
  for (const place of [0, 6, 42, 48]) await me.tapCell(place);
  const typed = await me.grid();
  const resize = (side, count) => me.page.getByLabel(side).selectOption(count);
  await resize("Rows", "3");
  await resize("Columns", "4");
  assert.equal(await me.grid(), "#...........");
  await resize("Rows", "7");
  await resize("Columns", "7");
  assert.equal(await me.grid(), typed);
  await resize("Rows", "2");
  await me.tapCell(1);
  await me.page.reload();
  await me.recent();
  await me.reopen("7 × 7");
  assert.equal(await me.grid(), typed);
});

visit("words that are typed over, or undone, are kept", "#crossword", async (me) => {
  await me.page.getByLabel("Words").pressSequentially("FROG FAN GEM NORM");
  await me.page.getByLabel("Words").fill("ONE TWO SIX");
  await me.tap("Undo");
  await me.page.reload();
  const words = (await me.recent()).map((text) => text.match(/\w+(, \w+)+/)?.[0]);
  assert.deepEqual(words, ["ONE, TWO, SIX", "FROG, FAN, GEM, NORM"]);
});

/** Taps one place twice, the second time as soon as the first has brought up `text`. */
async function tapTwice(me, target, text) {
  await target.tap({ trial: true });
  const { x, y, width, height } = await target.boundingBox();
  const tap = () => me.page.touchscreen.tap(x + width / 2, y + height / 2);
  await tap();
  await me.page.waitForFunction((text) => document.body.textContent.includes(text), text);
  await tap();
  await me.page.locator(".shield").waitFor({ state: "detached" });
}

const named = ({ page }, name) => page.getByRole("button", { name, exact: true });

visit("a second tap on Solve or on Edit does nothing", "#sudoku", async (me) => {
  await tapIn(me, TYPED);
  await tapTwice(me, named(me, "Solve"), "Another puzzle");
  assert.match(me.page.url(), /solution$/);
  await tapTwice(me, named(me, "Edit"), "3 clues");
  assert.equal(await me.grid(), WHOLE);
  assert.match(me.page.url(), /#sudoku$/);
});

visit("a second tap on the fill-in's card sets no block", "", async (me) => {
  await tapTwice(me, me.page.getByRole("link", { name: "Fill-in crossword" }), "Blocks");
  assert.equal(await me.grid(), ".".repeat(49));
});

visit("the pad changes no clue until a cell is chosen", "#sudoku", async (me) => {
  await tapIn(me, TYPED);
  await me.tap("Solve");
  await me.tap("Edit");
  await me.tap("Erase");
  await me.tap("9");
  assert.equal(await me.grid(), WHOLE);
});

async function anotherTab({ profile, host }) {
  const page = await profile.newPage();
  await page.goto(`${host.address}#sudoku`);
  await page.getByRole("grid").waitFor();
  return user(page);
}

visit("a digit in an older tab leaves the puzzle of a newer one", "#sudoku", async (older) => {
  const newer = await anotherTab(older);
  await tapIn(newer, TYPED);
  await tapIn(older, "1");
  await newer.page.reload();
  await newer.sees("3 clues");
  await isKept(older);
});

visit("two tabs that change one puzzle each keep their own", "#sudoku", async (older) => {
  await tapIn(older, "7");
  const newer = await anotherTab(older);
  await tapIn(newer, TYPED);
  await older.page.waitForFunction(() => Object.values(localStorage).some((text) => text.includes('"5"')));
  await tapIn(older, ".1");
  assert.deepEqual(
    (await older.recent()).map((text) => text.match(/\d clues/)?.[0]),
    ["2 clues", "3 clues"],
  );
});

visit("only puzzles that the user never changed make way for newer ones", "#sudoku", async (me) => {
  await tapIn(me, TYPED);
  for (let place = 0; place < 22; place++) {
    await me.page.goto(`${me.host.address}#solve=${"11".padStart(place + 2, ".").padEnd(81, ".")}`);
    await named(me, "Edit").dispatchEvent("click");
    await me.page.getByLabel("Size").waitFor();
  }
  assert.equal((await me.recent()).length, 21);
  await isKept(me);
});

visit(
  "the list is offered once there is one, and a puzzle is deleted only after a question",
  "",
  async (me) => {
    assert.equal(await named(me, "Recent puzzles").count(), 0);
    await me.follow("Sudoku");
    await tapIn(me, TYPED);
    await me.follow("Back");
    await me.tap("Recent puzzles");
    await me.tap("Delete Sudoku 9 × 9");
    await me.tap("Keep");
    await isKept(me);
    await me.tap("Recent");
    await me.tap("Delete Sudoku 9 × 9");
    await me.tap("Delete");
    await me.follow("Back");
    await me.sees("Tap a cell, then a number.");
    await me.page.reload();
    assert.deepEqual(await me.recent(), []);
  },
);

visit("text in the paste box is still there after Close, until it is read", "#sudoku", async (me) => {
  const box = me.page.getByLabel("The puzzle's text");
  await me.tap("Paste");
  await box.fill(SUDOKU);
  await me.tap("Close");
  await me.tap("Paste");
  await me.tap("Read");
  await me.sees("25 clues");
  await me.tap("Paste");
  assert.equal(await box.inputValue(), "");
});
