// Downloads, unpacks and compiles a module, off the page's thread.

import { XzReadableStream } from "xz-decompress";
import first from "../../generated/first.xz.wasm?url";
import whole from "../../generated/whole.xz.wasm?url";
import type { ModuleName } from "./protocol";

/** The share that has come, and then the end. */
export type Unpacking = number | WebAssembly.Module | "failed";

/** The build knows them, where a host that compresses may not say. */
declare const MODULE_BYTES: Record<ModuleName, number>;

async function compile(name: ModuleName): Promise<WebAssembly.Module> {
  const { ok, body } = await fetch({ first, whole }[name]);
  if (!ok || !body) throw new Error("its file is missing");
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, out) {
      bytes += chunk.length;
      postMessage((bytes / MODULE_BYTES[name]) satisfies Unpacking);
      out.enqueue(chunk);
    },
  });
  const packed = await new Response(body.pipeThrough(counter)).blob();
  return WebAssembly.compile(await new Response(new XzReadableStream(packed.stream())).arrayBuffer());
}

self.onmessage = async ({ data }: MessageEvent<ModuleName>) =>
  postMessage((await compile(data).catch(() => "failed" as const)) satisfies Unpacking);
