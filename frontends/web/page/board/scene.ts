// A step on the board, and the key to its colours.

import { box, element } from "../dom";
import { written } from "../keeping/sheet";
import type { Review, Scene, Sheet } from "../solver/protocol";
import type { Picture } from "./board";

const PARTS = {
  pattern: "in the pattern",
  exception: "the other case",
  removed: "removed",
  placed: "placed",
};

/** The numbers of a codeword, or else those by which steps name a crossword's slots. */
export function cornersOf({ codes, slots }: Review): string[] {
  const corners = [...codes];
  if (codes.length === 0) for (const { cells, number } of slots) corners[cells[0] ?? 0] = String(number);
  return corners;
}

export function pictureOf(sheet: Sheet, look: Review, scene: Scene): Picture {
  const cells = written(sheet.cells, scene.known);
  const tags = (place: number) => [
    sheet.cells[place] ? "given" : cells[place] && "found",
    scene.tinted.includes(place) && "look",
  ];
  return { ...sheet, cells, look, tags, marks: scene.marks, links: scene.links, corners: cornersOf(look) };
}

export function keyTo({ marks, links }: Scene): HTMLElement {
  const parts = Object.entries(PARTS).filter(([part]) => marks.some((mark) => mark.part === part));
  const lines = [true, false]
    .filter((isStrong) => links.some((link) => link.isStrong === isStrong))
    .map((isStrong) => (isStrong ? ["strong", "not both false"] : ["weak", "not both true"]));
  return box(
    "legend",
    ...[...parts, ...lines].map(([name = "", words = ""]) => element("span", { class: name }, words)),
  );
}
