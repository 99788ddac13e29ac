// Every screen with an accessibility checker, on the smallest phones, and with the keyboard alone.

import assert from "node:assert/strict";
import axe from "axe-core";
import { DESKTOP, PHONE } from "./browser.js";
import { SUDOKU, visit } from "./visit.js";

/** Goes through the screens, and calls `look` on each with the name of its main button. */
async function tour(me, look) {
  const at = async (fragment, text, main) => {
    if (fragment) await me.page.goto(me.host.address + fragment);
    await me.sees(text);
    await look(text, main);
  };
  await at("", "Or try a sample");
  await me.tap("Killer");
  await at("", "Tap a cell", "Solve");
  await me.tap("Paste");
  await at("", "Paste or open a puzzle", "Read");
  await at("#sudoku/solution", "only solution", "Another puzzle");
  await at("#sudoku/watch", "Guesses undone");
  await at("#sudoku/steps", "Step 1 of", "Next");
  await at("#set", "One solution. It is", "Share");
  await me.choose("Draw", "Cage");
  await at("", "give any sum", "Share");
  await me.tap("Share");
  await at("", "SudokuPad link");
  await at("#crossword", "Mark the blocks", "Solve");
  await at("#recent", "stays on this device");
  await at(`#play=${SUDOKU}`, "Tap a cell", "Hint");
  for (const name of ["Auto", "Hint", "Which technique?", "Show the step"]) await me.tap(name);
  await at("", "has only one place", "Do it");
  await at("#play=____/_%23%23_/____ FROG,FAN,GEM,NORM", "Tap a square", "Hint");
  await at("#play", "Your games", "New puzzle");
  await at("#learn", "Practise a technique");
  await at("#learn/xy-wing/1", "that xy-wing removes", "Another");
  await at("#fill", "15×15", "Fill the rest");
  for (const mode of ["Letters", "Clues"]) {
    await me.tap(mode);
    await at("", "15×15", "Fill the rest");
  }
  await me.tap("Export");
  await at("", "Author");
}

for (const [colorScheme, device] of [
  ["light", PHONE],
  ["dark", DESKTOP],
]) {
  const check = (me) =>
    tour(me, async (screen) => {
      if (await me.page.evaluate(() => !window.axe)) await me.page.addScriptTag({ content: axe.source });
      const { violations } = await me.page.evaluate(() => axe.run({ resultTypes: ["violations"] }));
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${screen}: ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
        [],
      );
    });
  visit(`axe finds nothing in ${colorScheme} mode`, "", check, { ...device, colorScheme });
}

for (const [width, height, size] of [
  [375, 553, 100],
  [320, 568, 150],
]) {
  const check = async (me) => {
    await me.page.addStyleTag({ content: `:root { font-size: ${size}% }` });
    await tour(me, async (screen, main) => {
      const isCut = (all) =>
        all
          .filter(
            (own) => own.getBoundingClientRect().right > innerWidth || own.scrollWidth > own.clientWidth + 1,
          )
          .map((own) => own.outerHTML.slice(0, 80));
      assert.deepEqual(await me.page.locator("html, header, header > *").evaluateAll(isCut), [], screen);
      const place = main && (await me.page.getByRole("button", { name: main, exact: true }).boundingBox());
      assert.ok(!place || place.y + place.height <= height, `${screen}: ${main} is out of reach`);
    });
  };
  visit(`nothing is cut off at ${width}×${height} and ${size}%`, "", check, {
    ...PHONE,
    viewport: { width, height },
  });
}

visit("a 16×16 has squares that a finger can hit, and can be seen whole", "#sudoku", async (me) => {
  await me.choose("Size", "16");
  await me.page.getByRole("button", { name: "16" }).waitFor();
  const last = () => me.page.getByRole("gridcell").last().boundingBox();
  assert.ok((await last()).width >= 40);
  await me.tapCell(255);
  await me.tap("16");
  await me.tap("Zoom");
  assert.ok((await last()).x < 360 && (await last()).width < 24 && (await me.grid()).endsWith(".16"));
});

visit(
  "a cage is drawn with the keyboard alone",
  "#set",
  async (me) => {
    await me.choose("Draw", "Cage");
    for (const key of "ArrowDown Space ArrowRight Space 3 Enter".split(" "))
      await me.page.keyboard.press(key);
    await me.page.getByRole("gridcell", { name: /row 1, column 2: empty, .*cage 3.*marks 1 2$/ }).waitFor();
  },
  DESKTOP,
);
