// Runs a WebAssembly module off the page's thread, a call at a time.

import * as first from "../../generated/first";
import * as whole from "../../generated/whole";
import type { Call, Reply, Request } from "./protocol";

const BUILT_IN = "built-in";
const TAKE_WORDS = ["invent", "explain", "fill", "slotWords", "mistakes", "pencil", "hint", "step"];

let glue: typeof first | typeof whole = first;
let started: (module: Promise<unknown>) => void;
let queue: Promise<unknown> = new Promise((resolve) => {
  started = resolve;
});
/** Which word list the module has. */
let words: string | undefined;

async function useWords(list?: File): Promise<void> {
  const name = list ? [list.name, list.size, list.lastModified].join() : BUILT_IN;
  if (words === name) return;
  const file = list ?? new Blob([(await import("./words")).commonWords()]);
  glue.call("useWords", "{}", new Uint8Array(await file.arrayBuffer()));
  words = name;
}

async function answer({ name, question }: Call): Promise<unknown> {
  if (name === "useWords") return useWords(question.file as File);
  const kind = question.family ?? question.sheet?.kind ?? "";
  if (TAKE_WORDS.includes(name) && ["fill", "fill-in", "codeword"].includes(kind))
    await useWords(question.list);
  const bytes = new Uint8Array((await question.file?.arrayBuffer()) ?? []);
  const reply = glue.call(name, JSON.stringify(question), bytes) as Uint8Array<ArrayBuffer>;
  return name === "export" || name === "print"
    ? new Blob([reply])
    : JSON.parse(new TextDecoder().decode(reply));
}

async function run(call: Call): Promise<void> {
  const { id } = call;
  const reportProgress = (json: string) => postMessage({ id, news: JSON.parse(json) } satisfies Reply);
  Object.assign(self, { reportProgress });
  try {
    postMessage({ id, result: await answer(call) } satisfies Reply);
  } catch (error) {
    // The module throws its own refusals as strings.
    const isFatal = typeof error !== "string";
    postMessage({ id, error: isFatal ? `the solver stopped (${error})` : error, isFatal } satisfies Reply);
  }
}

self.onmessage = ({ data }: MessageEvent<Request>) => {
  if ("start" in data) {
    glue = { first, whole }[data.start];
    started(glue.default({ module_or_path: data.module }).catch(console.error));
  } else queue = queue.then(() => run(data));
};
