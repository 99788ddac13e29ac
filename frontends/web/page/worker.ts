// Runs the WebAssembly module off the page's thread.

import load, { explain, generate, open, review, solve, Watch } from "../generated/quandary_web";
import type { Calls, Request, Response } from "./protocol";

const loaded = load();
let watched: Watch | undefined;

const calls: Calls = {
  open: (bytes, expected) => JSON.parse(open(bytes, expected)),
  generate: (side, seed) => JSON.parse(generate(side, seed)),
  review: (sheet) => JSON.parse(review(JSON.stringify(sheet))),
  solve: (sheet, limit) => JSON.parse(solve(JSON.stringify(sheet), limit)),
  explain: (sheet) => JSON.parse(explain(JSON.stringify(sheet))),
  watch(sheet, preset) {
    const next = new Watch(JSON.stringify(sheet), preset);
    watched?.free();
    watched = next;
    return calls.advance(0);
  },
  advance: (steps) => JSON.parse(watched?.advance(steps) ?? "null"),
};

self.onmessage = async ({ data: { id, name, values } }: MessageEvent<Request>) => {
  try {
    await loaded;
    postMessage({ id, result: Reflect.apply(calls[name], calls, values) } satisfies Response);
  } catch (error) {
    // The module throws its own refusals as strings.
    const isFatal = typeof error !== "string";
    postMessage({ id, error: isFatal ? `the solver stopped (${error})` : error, isFatal } satisfies Response);
  }
};
