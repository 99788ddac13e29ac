// Serves the built page from a sub-path, and opens it in Chromium.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { chromium } from "playwright-core";

export const DIST = join(import.meta.dirname, "../dist");
export const PHONE = {
  viewport: { width: 360, height: 740 },
  deviceScaleFactor: 2,
  isMobile: true,
  hasTouch: true,
};
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

const PATH = "/some/folder/";
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** A static host. Closing it is the surest way to be offline. */
export async function serve() {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const name = pathname.slice(PATH.length) || "index.html";
    const body = pathname.startsWith(PATH) && (await readFile(join(DIST, name)).catch(() => false));
    if (!body) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(name)], "cache-control": "no-store" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${server.address().port}${PATH}`, close };
}

export function launch() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(executablePath, "put chromium on PATH, or name a browser in CHROMIUM");
  // Chromium cannot start its sandbox as root.
  return chromium.launch({ executablePath, chromiumSandbox: process.getuid?.() !== 0 });
}

/** What a user does and sees. */
export function user(page, hasTouch = true) {
  const press = (target) => (hasTouch ? target.tap() : target.click());
  const cells = page.getByRole("gridcell");
  const tap = (name) => press(page.getByRole("button", { name, exact: true }));
  return {
    page,
    tap,
    tapCell: (place) => press(cells.nth(place)),
    follow: (name) => press(page.getByRole("link", { name })),
    sees: (text) => page.getByText(text).first().waitFor(),
    grid: () =>
      cells.evaluateAll((all) => all.map((c) => (c.matches(".block") ? "#" : c.textContent || ".")).join("")),
    /** The places of the cells whose spoken name has this word. */
    tagged: (word) =>
      cells.evaluateAll(
        (all, word) => all.flatMap((c, place) => (c.ariaLabel.includes(word) ? [place] : [])),
        word,
      ),
    /** The texts of the recent puzzles, the latest first. The list is left on the screen. */
    async recent() {
      await page.goto(`${page.url().split("#")[0]}#recent`);
      await page.getByRole("heading", { name: "Recent puzzles" }).waitFor();
      return page.getByRole("listitem").allInnerTexts();
    },
    /** Opens a puzzle from that list. */
    async reopen(text) {
      await press(page.getByRole("listitem").filter({ hasText: text }).getByRole("button").first());
      await cells.first().waitFor();
    },
    async paste(text) {
      await tap(new URL(page.url()).hash ? "Paste" : "Paste or open a puzzle");
      await page.getByLabel("The puzzle's text").fill(text);
      await tap("Read");
    },
  };
}
