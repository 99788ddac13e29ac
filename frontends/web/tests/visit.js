// What the tests share: a first visit to the page, on a phone unless a test says otherwise.

import assert from "node:assert/strict";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { DESKTOP, launch, launchIn, PHONE, serve, user } from "./browser.js";

export const SUDOKU = "639..1.....8..7.1....8.....5.3.....72...3...67.....4.3.....5....2.9..6.....6..524";
export const SOLVED = "639251748458367912172849365583416297294738156761592483346125879825974631917683524";
export const DEVICES = { phone: PHONE, desktop: DESKTOP };
export const sample = (name) => join(import.meta.dirname, "../../../examples/puzzles", name);

const browser = await launch();
after(() => browser.close());

/** `LAG` delays each call of a worker by so many milliseconds, which shows up a test that does not wait for its answer. */
async function prepare(page, faults) {
  page.setDefaultTimeout(Number(process.env.PATIENCE ?? 30_000));
  page.on("pageerror", (error) => faults.push(error.message));
  if (!process.env.LAG) return;
  await page.addInitScript((lag) => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (request) {
      setTimeout(() => post.call(this, request), lag);
    };
  }, Number(process.env.LAG));
}

/** A test on a first visit to the page. A script's error, or a missing file, fails it. */
export function visit(name, fragment, body, device = PHONE) {
  test(name, async (context) => {
    const [host, profile, faults] = [await serve(), await browser.newContext(device), []];
    context.after(() => profile.close().finally(host.close));
    const page = await profile.newPage();
    await prepare(page, faults);
    page.on("response", (response) => response.status() === 404 && faults.push(response.url()));
    await page.goto(host.address + fragment);
    await page.getByRole("heading", { level: 1 }).waitFor();
    await body({ ...user(page, device.hasTouch === true), host, profile });
    assert.deepEqual(faults, []);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= window.innerWidth));
  });
}

/**
 * A test on each device, in a browser that has seen the page once and is offline from then on. `me.restart()` closes
 * the browser, and starts it again at the same address.
 */
export function journey(name, body) {
  for (const [kind, device] of Object.entries(DEVICES)) {
    test(`${name}, on a ${kind}`, async (context) => {
      const [host, folder, faults, me] = [await serve(), await mkdtemp(join(tmpdir(), "quandary-")), [], {}];
      async function start(address) {
        await me.profile?.close();
        me.profile = await launchIn(folder, device);
        const [page] = me.profile.pages();
        await prepare(page, faults);
        await page.goto(address);
        await page.getByRole("heading", { level: 1 }).waitFor();
        Object.assign(me, user(page, device.hasTouch === true));
      }
      context.after(() =>
        me.profile.close().finally(() => rm(folder, { recursive: true }).finally(host.close)),
      );
      me.restart = () => start(me.page.url());
      await start(`${host.address}#solve=1..4..1..1..4.3.`);
      await me.page.waitForFunction(() => navigator.serviceWorker.controller);
      host.close();
      await me.page.goto(host.address);
      await body(me);
      assert.deepEqual(faults, []);
    });
  }
}

/** Whether a full grid obeys the rules, worked out here without the solver. */
export function isSudoku(grid) {
  const side = Math.sqrt(grid.length);
  const [high, wide] = { 4: [2, 2], 6: [2, 3], 9: [3, 3] }[side];
  const groups = (row, column) => [
    `r${row}`,
    `c${column}`,
    `b${Math.floor(row / high)}${Math.floor(column / wide)}`,
  ];
  const seen = [...grid].flatMap((digit, at) =>
    groups(Math.floor(at / side), at % side).map((group) => `${group}=${digit}`),
  );
  return new RegExp(`^[1-${side}]+$`).test(grid) && new Set(seen).size === 3 * grid.length;
}

/** The runs of two or more letters in a grid, across and then down. */
export function entriesOf(grid, columns) {
  const rows = grid.match(new RegExp(`.{${columns}}`, "g"));
  const down = [...rows[0]].map((_, column) => rows.map((row) => row[column]).join(""));
  return [...rows, ...down].flatMap((line) => line.split("#")).filter((run) => run.length > 1);
}

export async function tapIn({ tap, tapCell }, line) {
  for (const [place, symbol] of [...line].entries()) {
    if (symbol === ".") continue;
    await tapCell(place);
    await tap(symbol);
  }
}
