// Files in and out.

import { button, element, type Icon } from "./dom";
import { reader } from "./solver/engine";
import type { Sheet } from "./solver/protocol";

const MOST_BYTES = 64 * 2 ** 20;

export function withinLimit<File extends Blob>(file: File): File {
  if (file.size > MOST_BYTES) throw new Error("the file is over the limit of 64 MiB");
  return file;
}

/** A button that asks for a file, and the hidden input that must stand beside it. */
export function filePicker(
  label: string,
  take: (file: File) => unknown,
  style = "",
  picture?: Icon,
): HTMLElement[] {
  const picker = element("input", { type: "file", hidden: "" });
  picker.onchange = () => {
    if (picker.files?.[0]) take(picker.files[0]);
    picker.value = "";
  };
  return [button(label, () => picker.click(), style, picture), picker];
}

export function download(name: string, content: Blob | string): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { download: name, href }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function font(address: URL): Promise<Blob> {
  const response = await fetch(address).catch(() => undefined);
  if (!response?.ok) throw new Error("the fonts for a PDF could not be downloaded");
  return response.blob();
}

/** Downloads a puzzle as the command would write it. */
export async function downloadAs(form: "pdf" | "ipuz" | "puz", sheet: Sheet): Promise<void> {
  const name = `${sheet.title.trim() || (sheet.kind === "sudoku" ? "sudoku" : "crossword")}.${form}`;
  if (form !== "pdf") return download(name, await reader.call("export", { sheet, form }));
  const [regular, bold] = await Promise.all([
    font(new URL("../generated/regular.ttf", import.meta.url)),
    font(new URL("../generated/bold.ttf", import.meta.url)),
  ]);
  download(
    name,
    await reader.call("print", { sheet, file: new Blob([regular, bold]), boldAt: regular.size }),
  );
}
