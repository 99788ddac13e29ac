// The page's handle on a worker: calls as promises, and cancelling.

import type { Calls, Reply, Request } from "./protocol";

export class Cancelled extends Error {}

let compiled: WebAssembly.Module | undefined;

class Engine {
  #worker?: Worker;
  #waiting = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
  #calls = 0;

  call<Name extends keyof Calls>(name: Name, ...values: Parameters<Calls[Name]>) {
    const id = this.#calls++;
    const module = this.#worker ? undefined : compiled;
    this.#worker ??= this.#start();
    this.#worker.postMessage({ id, name, values, module } satisfies Request);
    const reply = new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
    return reply as Promise<ReturnType<Calls[Name]>>;
  }

  /** A busy worker reads no messages, so it is ended. The next call starts another. */
  cancel() {
    if (this.#waiting.size > 0) this.#end(new Cancelled());
  }

  #start() {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onerror = () => this.#end(new Error("the solver could not be loaded"));
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("module" in data) {
        compiled = data.module;
        return;
      }
      if ("result" in data) this.#waiting.get(data.id)?.resolve(data.result);
      else if (data.isFatal) this.#end(new Error(data.error));
      else this.#waiting.get(data.id)?.reject(new Error(data.error));
      this.#waiting.delete(data.id);
    };
    return worker;
  }

  #end(cause: Error) {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const { reject } of this.#waiting.values()) reject(cause);
    this.#waiting.clear();
  }
}

/** For reading and reviewing, which must not wait behind a search. */
export const reader = new Engine();
/** For whatever may take long. */
export const solver = new Engine();
