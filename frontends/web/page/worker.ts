// Runs the WebAssembly module off the page's thread.

import { XzReadableStream } from "xz-decompress";
import load, { explain, generate, open, review, solve, Watch } from "../generated/quandary_web";
import type { Calls, Reply, Request } from "./protocol";

let loaded: Promise<unknown> | undefined;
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

/** Unpacks and compiles the module, and hands it to the page for later workers. */
async function compile(): Promise<WebAssembly.Module> {
  const { ok, body } = await fetch(new URL("../generated/module.xz.wasm", import.meta.url));
  if (!ok || !body) throw new Error("its file is missing");
  const module = await WebAssembly.compile(await new Response(new XzReadableStream(body)).arrayBuffer());
  postMessage({ module } satisfies Reply);
  return module;
}

self.onmessage = async ({ data: { id, name, values, module } }: MessageEvent<Request>) => {
  try {
    loaded ??= load({ module_or_path: module ?? compile() });
    await loaded;
    postMessage({ id, result: Reflect.apply(calls[name], calls, values) } satisfies Reply);
  } catch (error) {
    // The module throws its own refusals as strings.
    const isFatal = typeof error !== "string";
    postMessage({ id, error: isFatal ? `the solver stopped (${error})` : error, isFatal } satisfies Reply);
  }
};
