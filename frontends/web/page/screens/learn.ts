// Choosing what to learn: a whole solution, or one technique.

import { box, button, element, header, statusLine } from "../dom";
import { go } from "../route";
import { solver } from "../solver/engine";
import { invent } from "./games";

/** Those that new Sudokus need often enough for an exercise to be found soon. */
const TECHNIQUES = {
  Singles: ["hidden-single", "naked-single"],
  "Intersections and subsets": [
    "pointing",
    "claiming",
    "naked-pair",
    "hidden-pair",
    "naked-triple",
    "hidden-triple",
  ],
  Fish: ["x-wing", "swordfish", "finned-x-wing"],
  "One digit": ["skyscraper", "two-string-kite", "empty-rectangle", "simple-colouring"],
  "Wings and chains": ["xy-wing", "xyz-wing", "w-wing", "unique-rectangle", "xy-chain"],
};

export function learn(): Node[] {
  const note = statusLine();
  const walk = (): unknown =>
    invent("sudoku", "hard").then(({ id }) => go(`#play/${id}/steps`), note.complain);
  const link = (name: string) => element("a", { href: `#learn/${name}`, class: "chip" }, name);
  const groups = Object.entries(TECHNIQUES).flatMap(([name, own]) => [
    element("h3", {}, name),
    box("chips", ...own.map(link)),
  ]);
  solver.warm();
  return [
    header("Learn", "#"),
    box(
      "shelf narrow",
      element("h2", {}, "Follow a solution"),
      element("p", {}, "For a puzzle of your own, tap Steps in its game or under its solution."),
      box("actions", button("Step through a hard Sudoku", walk, "primary")),
      note.root,
      element("h2", {}, "Practise a technique"),
      ...groups,
    ),
  ];
}
