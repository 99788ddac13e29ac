// The page's handle on a worker: calls as promises, and cancelling.

import { isLoaded, load } from "./modules";
import type { Call, Calls, ModuleName, News, Reply, Request } from "./protocol";

export class Cancelled extends Error {}
/** A part of the page could not be downloaded, so trying again may help. */
export class Unavailable extends Error {}

interface Waiting {
  resolve(result: unknown): void;
  reject(error: Error): void;
  hear?(news: never): void;
}

/** A worker that runs one module. It holds calls back until that has come. */
class Runner {
  readonly waiting = new Map<number, Waiting>();
  isEnded = false;
  #worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });

  constructor(start: ModuleName) {
    load(start).then((module) => this.post({ start, module }));
    this.#worker.onerror = () => this.end(new Unavailable("the solver could not be loaded"));
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      const waiting = this.waiting.get(data.id);
      if ("news" in data) return waiting?.hear?.(data.news as never);
      if ("result" in data) waiting?.resolve(data.result);
      else if (data.isFatal) this.end(new Error(data.error));
      else waiting?.reject(new Error(data.error));
      this.waiting.delete(data.id);
    };
  }

  post(request: Request): void {
    this.#worker.postMessage(request);
  }

  end(cause: Error): void {
    this.#worker.terminate();
    this.isEnded = true;
    for (const { reject } of this.waiting.values()) reject(cause);
    this.waiting.clear();
  }
}

function moduleFor({ name, question: { sheet } }: Call): ModuleName {
  const isClassic = sheet?.kind === "sudoku" && /^(box: \w+)?$/.test(sheet.rules);
  const isSimple = name === "openClassic" || (isClassic && (name === "review" || name === "solve"));
  return isSimple && !isLoaded("whole") ? "first" : "whole";
}

class Engine {
  #runners = new Map<ModuleName, Runner>();
  #calls = 0;

  call<Name extends keyof Calls>(
    name: Name,
    question: Parameters<Calls[Name]>[0],
    hear?: (news: News<Name>) => void,
  ): Promise<ReturnType<Calls[Name]>> {
    const call = { id: this.#calls++, name, question } as Call;
    const runner = this.#runner(moduleFor(call));
    runner.post(call);
    return new Promise((resolve, reject) => runner.waiting.set(call.id, { resolve, reject, hear }));
  }

  /** Starts the whole module before it is needed. */
  warm(): void {
    this.#runner("whole");
  }

  /** A busy worker reads no messages, so it is ended. The next call starts another. */
  cancel(): void {
    for (const runner of this.#runners.values()) if (runner.waiting.size > 0) runner.end(new Cancelled());
  }

  #runner(name: ModuleName): Runner {
    const known = this.#runners.get(name);
    const runner = known && !known.isEnded ? known : new Runner(name);
    this.#runners.set(name, runner);
    return runner;
  }
}

/** For what follows each key, which must not wait behind a search. */
export const reader = new Engine();
/** For whatever may take long. */
export const solver = new Engine();

export function newSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
}
