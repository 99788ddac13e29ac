// Serves the built page from a sub-path, and opens it in Chromium.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { gzipSync } from "node:zlib";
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
  ".ttf": "font/ttf",
  ".txt": "text/plain",
  ".wasm": "application/wasm",
};

/**
 * A static host, which compresses as one would. Closing it is the surest way to be offline. `sent` has the size of
 * each answer so far, and a test can set `answer` to stand in for a file.
 */
export async function serve() {
  const host = { sent: [], answer: () => undefined };
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const name = pathname.slice(PATH.length) || "index.html";
    const own = await host.answer(name, response);
    if (response.headersSent) return;
    const body = pathname.startsWith(PATH) && (own ?? (await readFile(join(DIST, name)).catch(() => false)));
    if (!body) return response.writeHead(404).end();
    const isPacked = /\.(png|wasm)$/.test(name);
    const sent = isPacked ? body : gzipSync(body, { level: name.endsWith(".ttf") ? 1 : 6 });
    const headers = { "content-type": TYPES[extname(name)], "cache-control": "no-store" };
    host.sent.push(sent.length);
    response.writeHead(200, isPacked ? headers : { ...headers, "content-encoding": "gzip" }).end(sent);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  return Object.assign(host, { address: `http://127.0.0.1:${server.address().port}${PATH}`, close });
}

/** The browser that a variable names, or else the first of these on the path. */
export function browserPath(variable, ...names) {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  const path = process.env[variable] ?? onPath.find(existsSync);
  assert.ok(path, `put ${names[0]} on PATH, or name a browser in ${variable}`);
  return path;
}

function options() {
  // Chromium cannot start its sandbox as root.
  return { executablePath: browserPath("CHROMIUM", "chromium"), chromiumSandbox: process.getuid?.() !== 0 };
}

export function launch() {
  return chromium.launch(options());
}

/** A browser whose profile is in a folder, and so outlasts it. */
export function launchIn(folder, device) {
  return chromium.launchPersistentContext(folder, { ...options(), ...device });
}

/** The bytes that a first visit downloads until it has solved the classic sample. */
export async function bytesForAFirstSudoku(page, host) {
  let bytes;
  // The page installs itself as it shows the solution.
  host.answer = (name) => {
    if (name === "service-worker.js") bytes ??= host.sent.reduce((sum, own) => sum + own);
  };
  await page.goto(host.address);
  await user(page).tap("Classic");
  await user(page).tap("Solve");
  await user(page).sees("This is the only solution.");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  return bytes;
}

/** What a user does and sees. */
export function user(page, hasTouch = true) {
  // A screen stays in place for a moment while the next is made. It is then busy.
  const cells = page.locator("main:not([aria-busy])").getByRole("gridcell");
  const settled = () => page.locator("main[aria-busy]").waitFor({ state: "detached" });
  const press = (target) => settled().then(() => (hasTouch ? target.tap() : target.click()));
  const allCells = () =>
    cells
      .first()
      .waitFor({ state: "attached" })
      .then(() => cells);
  const tap = (name) => press(page.getByRole("button", { name, exact: true }));
  return {
    page,
    tap,
    tapCell: (place) => press(cells.nth(place)),
    follow: (name) => press(page.getByRole("link", { name })),
    sees: (text) => page.getByText(text).first().waitFor(),
    grid: async () =>
      (await allCells()).evaluateAll((all) =>
        all.map((c) => (c.matches(".block") ? "#" : c.textContent || ".")).join(""),
      ),
    choose: (label, option) => page.getByLabel(label, { exact: true }).selectOption(option),
    /** The spoken name of a cell. */
    spoken: (place) => cells.nth(place).getAttribute("aria-label"),
    /** Drags a finger or the mouse through the middles of some cells. */
    async drag(...places) {
      const boxes = await Promise.all(places.map((place) => cells.nth(place).boundingBox()));
      const [first, ...rest] = boxes.map(({ x, y, width, height }) => ({
        x: x + width / 2,
        y: y + height / 2,
      }));
      if (hasTouch) {
        const session = await page.context().newCDPSession(page);
        const touch = (type, ...touchPoints) =>
          session.send("Input.dispatchTouchEvent", { type, touchPoints });
        await touch("touchStart", first);
        for (const point of rest) await touch("touchMove", point);
        return touch("touchEnd");
      }
      await page.mouse.move(first.x, first.y);
      await page.mouse.down();
      for (const { x, y } of rest) await page.mouse.move(x, y, { steps: 3 });
      await page.mouse.up();
    },
    /** The name and the bytes of the file that a button downloads. */
    async download(name) {
      const [file] = await Promise.all([page.waitForEvent("download"), tap(name)]);
      return { name: file.suggestedFilename(), buffer: await readFile(await file.path()) };
    },
    upload: (name, content) =>
      page
        .locator("input[type=file]")
        .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) }),
    /** The places of the cells whose spoken name has this word. */
    tagged: async (word) =>
      (await allCells()).evaluateAll(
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
