// Prints the page's download and its delays, with the processor slowed four times. See docs/performance.md.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { bytesForAFirstSudoku, launch, PHONE, serve, user } from "./browser.js";

const SLOWDOWN = 4;
const RUNS = 15;
const DATA = process.argv[2] ?? join(import.meta.dirname, "../../../../shared/data");

/** Chromium slows only the page's own thread. So the page counts how long it waits for its workers. */
function countWaiting() {
  let [open, since] = [0, 0];
  window.waited = 0;
  window.waitedNow = () => window.waited + (open > 0 ? performance.now() - since : 0);
  window.Worker = class extends Worker {
    #open = 0;
    constructor(...parts) {
      super(...parts);
      this.addEventListener("message", ({ data }) => "result" in Object(data) && this.#count(-1));
    }
    postMessage(request) {
      if (request.name) this.#count(1);
      super.postMessage(request);
    }
    terminate() {
      this.#count(-this.#open);
      super.terminate();
    }
    #count(by) {
      [window.waited, since] = [window.waitedNow(), performance.now()];
      [open, this.#open] = [open + by, this.#open + by];
    }
  };
}

/** Arms a timer from the next touch to the first paint at which `selector` matches. */
function arm([selector, countsWorkers, slowdown]) {
  window.measured = new Promise((resolve) => {
    const start = ({ timeStamp }) => {
      const before = window.waitedNow();
      const end = () =>
        resolve(
          performance.now() -
            timeStamp +
            (countsWorkers ? (slowdown - 1) * (window.waitedNow() - before) : 0),
        );
      const look = () => (document.querySelector(selector) ? setTimeout(end) : requestAnimationFrame(look));
      addEventListener("click", () => requestAnimationFrame(look), { once: true });
    };
    addEventListener("pointerup", start, { once: true, capture: true });
  });
}

const [browser, host] = [await launch(), await serve()];
const page = await (await browser.newContext(PHONE)).newPage();
const me = user(page);
await page.addInitScript(countWaiting);
const bytes = await bytesForAFirstSudoku(page, host);
await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });

async function timed(tap, selector, countsWorkers = true) {
  await page.locator(".shield").waitFor({ state: "detached" });
  await page.evaluate(arm, [selector, countsWorkers, SLOWDOWN]);
  await tap();
  return page.evaluate(() => window.measured);
}

const times = { taps: [], hints: [], puzzles: [], candidates: [] };
for (let run = 0; run < RUNS; run++) {
  await page.goto(`${host.address}#play`);
  await me.choose("Grade", "medium");
  await page.waitForTimeout(run === 0 ? 3000 : 0);
  times.puzzles.push(await timed(() => me.tap("New puzzle"), "[role=grid]"));
  await me.tap("Auto");
  times.hints.push(await timed(() => me.tap("Hint"), ".look"));
  await me.tap("Close");
  await me.tapCell((await me.grid()).indexOf("."));
  times.taps.push(await timed(() => me.tap("5"), ".entered", false));
}

const killers = readFileSync(join(DATA, "sudoku/variants/solo-killer.txt"), "utf8").trim().split("\n");
await page.goto(`${host.address}#set`);
for (const [killer, place] of killers.flatMap((killer) => [10, 40, 70].map((place) => [killer, place]))) {
  await me.paste(killer);
  await page.getByRole("dialog").first().waitFor({ state: "detached" });
  await me.sees("One solution.");
  await me.choose("Draw", "Erase marks");
  await page.locator(".mark").first().waitFor();
  await page.locator(".mark").evaluateAll((all) => all.forEach((mark) => void mark.classList.add("old")));
  times.candidates.push(await timed(() => me.tapCell(place), ".mark:not(.old)"));
}
await browser.close();
host.close();

const row = (name, all, most) => {
  const [median, slowest] = [all.sort((a, b) => a - b)[all.length >> 1], all.at(-1)].map(Math.round);
  return [name, `${median} ms`, `${slowest} ms`, `${most} ms`, median <= most ? "met" : "MISSED"];
};
const rows = [
  ["Work", "Median", "Slowest", "At most", "Verdict"],
  ["---", "--:", "--:", "--:", "---"],
  [
    "Downloaded for a first Sudoku",
    `${Math.round(bytes / 1000)} kB`,
    "",
    "600 kB",
    bytes <= 600_000 ? "met" : "MISSED",
  ],
  row("From a tap to its paint", times.taps, 100),
  row("A hint", times.hints, 300),
  row("A new medium Sudoku", times.puzzles, 300),
  row("True candidates after a killer loses a cage", times.candidates, 1000),
];
console.log(rows.map((cells) => `| ${cells.join(" | ")} |`).join("\n"));
