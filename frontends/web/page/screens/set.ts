// Setting a Sudoku: drawing its marks, while its verdict, true candidates and rating follow.

import type { Picture } from "../board/board";
import { followDrags } from "../board/dragging";
import { box, button, choice, element, field, header, statusLine } from "../dom";
import { clashing } from "../faults";
import { drafts } from "../keeping/draft";
import { isFor } from "../keys";
import { reader, solver } from "../solver/engine";
import type { Assessment, Review, Sheet } from "../solver/protocol";
import { Entry } from "./entry";
import { DIGITS, ERASE, TOOLS, type Tool } from "./marks";
import { share } from "./sharing";
import { sudokuSizes } from "./sizes";
import { padFor } from "./sudoku";

function verdictOf({ status, marks, rating, explanation }: Assessment): [string, string] {
  if (status === "none")
    return [`No solution. ${explanation ? clashing(explanation).text : "Looking for the clash…"}`, "bad"];
  if (status === "unique") return [`One solution. ${rating ? `It is ${rating}.` : "Rating it…"}`, "good"];
  if (status === "multiple")
    return [`Several solutions.${marks ? "" : " Finding the true candidates…"}`, "mixed"];
  return [status ? "No verdict: there may be a rule that was not read." : "Solving…", "mixed"];
}

export async function set(signal: AbortSignal): Promise<Node[]> {
  const [draft, verdict] = [drafts.sudoku, statusLine()];
  const [pad, sizes] = [padFor(() => entry), sudokuSizes(draft, (change) => entry.act(change))];
  const entry: Entry = new Entry(draft, { label: "Your Sudoku", hint, type, update }, signal);
  const [menu, number] = [choice("Draw", [[DIGITS, DIGITS]], choose), field("Number", "", () => {})];
  const [adder, dropper] = [button("Add", add, "primary"), button("Cancel", () => pick([]))];
  const drawing = box("actions even", number.field, dropper, adder);
  let [tool, picked]: [Tool | undefined, number[]] = [undefined, []];
  let [assessed, known]: [Sheet | undefined, Assessment] = [undefined, {}];
  /** Each mark is drawn on the rules that the one before it has left. */
  let edits: Promise<unknown> = Promise.resolve();

  function hint(): string {
    const isZoomed = entry.board.zoom.ariaPressed === "true";
    return tool ? `${tool.guide}${isZoomed && !tool.cells ? " A drag scrolls until you zoom out." : ""}` : "";
  }

  function choose(name: string): void {
    [tool, picked] = [Object.values(TOOLS).find((group) => name in group)?.[name], []];
    entry.act();
  }

  function type(key: string): void {
    if (!tool) pad.type(key, draft.sheet.cells[entry.board.selected]);
    else if (key === " ") toggle(entry.board.selected);
    else if (/^\d?$/.test(key))
      number.input.value = key ? number.input.value + key : number.input.value.slice(0, -1);
  }

  function pick(cells: number[]): void {
    picked = cells;
    if (picked.length === tool?.cells) add();
    entry.show();
  }

  function toggle(place: number): void {
    pick(picked.includes(place) ? picked.filter((own) => own !== place) : [...picked, place]);
  }

  /** Dragging back takes the last cell away. */
  function enter(place: number): void {
    if (picked.at(-2) === place) pick(picked.slice(0, -1));
    else if (!picked.includes(place)) pick([...picked, place]);
  }

  function add(): void {
    const [cells, [place], own] = [picked, picked, tool];
    if (!own || place === undefined) return;
    const [given, isWhole] = [own.number ? number.input.value.trim() : "", own.cells !== undefined];
    const edit = async (): Promise<void> => {
      if (!/^\d*$/.test(given)) throw new Error(`the ${own.number?.toLowerCase()} must be a whole number`);
      const [{ sheet }, heading] = [draft, `${own.heading} ${given}`.trim()];
      const rules = await (heading === ERASE
        ? reader.call("erase", { sheet, place })
        : reader.call("draw", { sheet, heading, cells }));
      if (sheet.rules === draft.sheet.rules) await entry.act(() => draft.change({ rules }));
    };
    // What was refused comes back, to be mended.
    const refuse = (error: Error): void => {
      if (!isWhole && picked.length === 0 && tool === own) [picked, number.input.value] = [cells, given];
      entry.show();
      entry.note.complain(error);
    };
    [picked, number.input.value, edits] = [[], "", edits.then(edit).catch(refuse)];
    entry.show();
  }

  function assess(sheet: Sheet): void {
    const learn = (news: Assessment): void => {
      if (sheet !== assessed) return;
      known = { ...known, ...news };
      verdict.say(...verdictOf(known));
      entry.show();
    };
    [assessed, known] = [sheet, {}];
    verdict.say(...verdictOf(known));
    solver.cancel();
    solver.call("assess", { sheet }, learn).then(learn, verdict.complain);
  }

  function update(look?: Review): Partial<Picture> {
    const { sheet } = draft;
    if (
      !signal.aborted &&
      (["cells", "rules", "ignoresUnread"] as const).some((part) => sheet[part] !== assessed?.[part])
    )
      assess(sheet);
    sizes.update();
    if (look) pad.show(look.symbols);
    [pad.root.hidden, drawing.hidden, number.field.hidden] = [!!tool, !tool, !tool?.number];
    number.field.firstChild?.replaceWith(element("span", {}, tool?.number ?? ""));
    adder.disabled = dropper.disabled = picked.length === 0;
    entry.board.root.classList.toggle("dragged", !!tool);
    const tags = (place: number) => [
      picked.includes(place) && "picked",
      known.explanation?.clashes.includes(place) && "clash",
    ];
    // In a large grid, a cell that can still be anything stays empty.
    const counts = sheet.cells.map(() => 0);
    for (const { place } of known.marks ?? []) counts[place] = (counts[place] ?? 0) + 1;
    const marks = known.marks?.filter(({ place }) => sheet.columns <= 9 || counts[place] !== sheet.columns);
    return { marks, tags };
  }

  function press(event: KeyboardEvent): void {
    if (event.key === "Escape") pick([]);
    if (event.key === "Enter" && !isFor(event, "button, select, a, dialog")) add();
  }

  for (const [label, group] of Object.entries(TOOLS))
    menu.select.append(element("optgroup", { label }, ...Object.keys(group).map((name) => new Option(name))));
  number.input.inputMode = "numeric";
  entry.board.onTap = () => tool && toggle(entry.board.selected);
  followDrags(
    entry.board,
    () => !!tool,
    { enter, end: () => tool?.number || tool?.heading.endsWith("region") || add() },
    signal,
  );
  document.addEventListener("keydown", press, { signal });
  const tools = box("tools", entry.undo, entry.redo, ...entry.tools);
  const actions = box(
    "actions",
    menu.field,
    button("Share", () => share(draft), "", "upload"),
  );
  await entry.act();
  return [
    header("Set", "#", entry.board.zoom, ...sizes.fields),
    entry.board.root,
    box("panel", verdict.root, entry.note.root, entry.unread, box("dock", tools, pad.root, drawing, actions)),
  ];
}
