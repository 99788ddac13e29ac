// What the two entry screens share: the board, the note under it, the keyboard, and the common buttons.

import { Board } from "../board";
import { box, button, counted, element, reportTo, sentence } from "../dom";
import type { Draft } from "../draft";
import { reader } from "../engine";
import { askForPuzzle, open } from "../opening";
import type { Review } from "../protocol";
import { go } from "../route";
import { unreadNotice } from "../unread";

export interface Editor {
  label: string;
  /** What the note says when nothing is wrong. */
  hint(look: Review): string;
  /** Takes a key for the selected cell; an empty one erases. */
  type(key: string): void;
  /** Brings the screen's own controls up to date. */
  update(look?: Review): void;
}

export class Entry {
  readonly board: Board;
  readonly note = element("p", { role: "status", class: "note" });
  readonly undo = button("Undo", () => this.act(() => this.#draft.undo()), "tool", "undo");
  readonly tools = [
    this.undo,
    button("Clear", () => this.act(() => this.#draft.clear()), "tool", "clear"),
    button("Paste", () => askForPuzzle(this.#draft.sheet.kind), "tool", "open"),
    button("Recent", () => go(`#${this.#draft.sheet.kind}/recent`), "tool", "recent"),
  ];
  /** Shows only for a puzzle whose file has parts that were not read. */
  readonly unread = box("details");
  readonly actions: HTMLElement;
  readonly complain = reportTo((message) => this.#say(message, "bad"));
  #draft: Draft;
  #editor: Editor;
  #look?: Review;

  constructor(draft: Draft, editor: Editor, signal: AbortSignal) {
    [this.#draft, this.#editor, this.board] = [draft, editor, new Board(editor.label, true)];
    const { kind } = draft.sheet;
    this.actions = box(
      "actions",
      button("Watch", () => go(`#${kind}/watch`), "", "play"),
      button("Solve", () => go(`#${kind}/solution`), "primary"),
    );
    document.addEventListener("keydown", (event) => this.#press(event), { signal });
    document.addEventListener("paste", (event) => this.#paste(event), { signal });
  }

  /** Makes a change and shows it at once. Its clashes follow from the worker. */
  act(change?: () => void) {
    change?.();
    this.#show();
    const { sheet } = this.#draft;
    const take = (look: Review) => {
      if (sheet !== this.#draft.sheet) return;
      this.#look = look;
      this.#show();
      this.#remark(look);
      this.#offerUnread(look);
    };
    return reader.call("review", sheet).then(take, this.complain);
  }

  #show() {
    const [{ sheet, canUndo }, look] = [this.#draft, this.#look];
    const clashes = new Set(look?.clashes);
    this.board.show({
      ...sheet,
      look,
      tags: (place) => [!!sheet.cells[place] && clashes.has(place) && "clash"],
    });
    this.undo.disabled = !canUndo;
    this.#editor.update(look);
  }

  #offerUnread(look: Review): void {
    const answer = (ignoresUnread: boolean): unknown => this.act(() => this.#draft.change({ ignoresUnread }));
    this.unread.replaceChildren(...unreadNotice(this.#draft.sheet, look, answer));
  }

  #remark(look: Review) {
    const [{ broken, obstacle, rules }, { notes, sheet }] = [look, this.#draft];
    const others = broken.length > 2 ? ` and ${counted(broken.length - 2, "other rule")}` : "";
    if (broken.length > 0)
      this.#say(`Clash in ${broken.slice(0, 2).join(others ? ", " : " and ")}${others}.`, "bad");
    else if (obstacle) this.#say([sentence(obstacle), ...notes].join(" "), sheet.words ? "bad" : "");
    else
      this.#say(
        [this.#editor.hint(look), ...(rules ? [`Extra rules: ${rules}.`] : []), ...notes].join(" "),
        "",
      );
  }

  #say(text: string, tone: string) {
    this.note.className = `note ${tone}`;
    if (this.note.textContent !== text) this.note.textContent = text;
  }

  #press(event: KeyboardEvent) {
    const { key, ctrlKey, metaKey, altKey } = event;
    if (isFor(event, "dialog, textarea, select") || altKey || (key === " " && isFor(event, "button"))) return;
    if (ctrlKey || metaKey) {
      if (key !== "z") return;
      this.undo.click();
    } else if (key === "Backspace" || key === "Delete") this.#editor.type("");
    else if ([...key].length === 1) this.#editor.type(key);
    else if (key.startsWith("Arrow") && !isFor(event, "[role=grid]")) this.board.select(this.board.selected);
    else return;
    event.preventDefault();
  }

  #paste(event: ClipboardEvent) {
    const pasted = event.clipboardData?.files[0] ?? event.clipboardData?.getData("text");
    if (pasted && !isFor(event, "dialog, textarea"))
      open(pasted, this.#draft.sheet.kind).catch(this.complain);
  }
}

function isFor({ target }: Event, selector: string) {
  return target instanceof Element && target.closest(selector) !== null;
}
