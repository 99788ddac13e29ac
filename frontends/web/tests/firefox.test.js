// The main paths in Firefox. Playwright drives only its own build of that, so this goes through Puppeteer.

import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { browserPath, serve } from "./browser.js";

test("Firefox solves, plays, teaches, sets and fills, offline", async (context) => {
  const executablePath = browserPath("FIREFOX", "firefox", "firefox-esr");
  const [host, browser, faults] = [
    await serve(),
    await puppeteer.launch({ browser: "firefox", executablePath }),
    [],
  ];
  context.after(() => browser.close().finally(host.close));
  const page = await browser.newPage();
  page.on("pageerror", (error) => faults.push(error.message));
  await page.setViewport({ width: 1280, height: 800 });
  const sees = (text) => page.waitForFunction((text) => document.body.textContent.includes(text), {}, text);
  const go = (fragment) => page.evaluate((fragment) => location.assign(fragment), fragment);
  const cells = () => page.$$("[role=gridcell]");
  async function click(name) {
    await page.waitForFunction(() => !document.querySelector(".shield"));
    await page.locator(`::-p-xpath(//button[normalize-space()="${name}"])`).click();
  }

  await page.goto(`${host.address}#solve=1..4..1..1..4.3.`);
  await sees("This is the only solution.");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  host.close();
  // Nothing is loading here. Firefox reports a download that a reload cuts short as an error.
  await page.reload();
  await sees("This is the only solution.");
  await go("#play");
  for (const name of ["New puzzle", "Hint", "Which technique?", "Show the step", "Do it", "Check"])
    await click(name);
  await sees("No mistakes so far.");
  await go("#learn/x-wing/1");
  await click("Show me");
  await sees("removed");

  await go("#set");
  await sees("Several solutions.");
  await page.select("[aria-label=Draw]", "Odd");
  await (await cells())[40].click();
  await page.waitForSelector('[aria-label$="marks 1 3 5 7 9"]');
  await click("Share");
  await sees("SudokuPad link");

  await go("#fill");
  await sees("15×15");
  for (const side of ["Rows", "Columns"]) await page.select(`[aria-label=${side}]`, "4");
  await click("Fill the rest");
  await sees("Filled.");
  assert.match(await page.$eval("[role=grid]", (grid) => grid.textContent), /^[A-Z]{16}$/);
  assert.deepEqual(faults, []);
});
