// What the tests share: a first visit to the page, on a phone unless a test says otherwise.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, PHONE, serve, user } from "./browser.js";

export const SUDOKU = "639..1.....8..7.1....8.....5.3.....72...3...67.....4.3.....5....2.9..6.....6..524";
export const SOLVED = "639251748458367912172849365583416297294738156761592483346125879825974631917683524";
export const sample = (name) => join(import.meta.dirname, "../../../examples/puzzles", name);

const browser = await launch();
after(() => browser.close());

/** A test on a first visit to the page. A script's error, or a missing file, fails it. */
export function visit(name, fragment, body, device = PHONE) {
  test(name, async (context) => {
    const [host, profile, faults] = [await serve(), await browser.newContext(device), []];
    context.after(() => profile.close().finally(host.close));
    const page = await profile.newPage();
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("response", (response) => response.status() === 404 && faults.push(response.url()));
    await page.goto(host.address + fragment);
    await page.getByRole("heading", { level: 1 }).waitFor();
    await body({ ...user(page, device.hasTouch === true), host, profile });
    assert.deepEqual(faults, []);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= window.innerWidth));
  });
}

export async function tapIn({ tap, tapCell }, line) {
  for (const [place, symbol] of [...line].entries()) {
    if (symbol === ".") continue;
    await tapCell(place);
    await tap(symbol);
  }
}
