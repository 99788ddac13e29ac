// Gets each WebAssembly module once, and shows how that is going. A download that fails waits for a retry.

import type { ModuleName } from "./protocol";
import type { Unpacking } from "./unpack";

/** A download that takes less is not shown. */
const UNSEEN_MS = 400;
/** One that stands still for so long can be started again. */
const STALLED_MS = 5000;

export interface Download {
  /** From 0 to 1. */
  share: number;
  state: "running" | "stalled" | "failed";
  retry(): void;
}

/** Fires `change` as these do. */
export const downloading = new EventTarget();
export const downloads = new Map<ModuleName, Download>();

const loads = new Map<ModuleName, Promise<WebAssembly.Module>>();
const loaded = new Set<ModuleName>();

export function isLoaded(name: ModuleName): boolean {
  return loaded.has(name);
}

export function load(name: ModuleName): Promise<WebAssembly.Module> {
  const module = loads.get(name) ?? new Promise<WebAssembly.Module>((resolve) => attempt(name, resolve));
  loads.set(name, module);
  return module;
}

function attempt(name: ModuleName, resolve: (module: WebAssembly.Module) => void): void {
  const worker = new Worker(new URL("./unpack.ts", import.meta.url), { type: "module" });
  let share = 0;
  let timer = downloads.has(name) ? 0 : setTimeout(run, UNSEEN_MS);

  function tell(state?: Download["state"]): void {
    clearTimeout(timer);
    if (state) downloads.set(name, { share, state, retry });
    else downloads.delete(name);
    downloading.dispatchEvent(new Event("change"));
  }

  function run(): void {
    tell("running");
    // Once it has all come, only unpacking is left.
    if (share < 1) timer = setTimeout(() => tell("stalled"), STALLED_MS);
  }

  function retry(): void {
    worker.terminate();
    clearTimeout(timer);
    attempt(name, resolve);
  }

  worker.onerror = () => tell("failed");
  worker.onmessage = ({ data }: MessageEvent<Unpacking>) => {
    if (data === "failed") return tell("failed");
    if (typeof data === "number") {
      share = data;
      return downloads.has(name) && run();
    }
    loaded.add(name);
    resolve(data);
    tell();
    worker.terminate();
  };
  worker.postMessage(name);
  if (downloads.has(name)) run();
}
