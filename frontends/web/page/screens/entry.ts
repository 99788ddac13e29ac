// What the screens that edit a draft share: the board, the note under it, the keyboard, and the common buttons.

import { Board, type Picture } from "../board/board";
import { box, button, counted, sentence, statusLine } from "../dom";
import { knownFault } from "../faults";
import type { Draft } from "../keeping/draft";
import { isFor, listenToKeys } from "../keys";
import { askForPuzzle, open, play } from "../opening";
import { go } from "../route";
import { reader } from "../solver/engine";
import type { Review } from "../solver/protocol";
import { unreadNotice } from "../unread";

export interface Editor {
  label: string;
  /** What the note says when nothing is wrong. */
  hint(look: Review): string;
  /** Takes a key for the selected cell; an empty one erases. */
  type(key: string): void;
  /** Brings the screen's own controls up to date, and says what it adds to the board. */
  update(look?: Review): Partial<Picture> | undefined;
}

export class Entry {
  readonly board: Board;
  readonly note = statusLine();
  readonly undo = button("Undo", () => this.act(() => this.#draft.undo()), "tool", "undo");
  readonly redo = button("Redo", () => this.act(() => this.#draft.redo()), "tool", "redo");
  /** Those that put another puzzle on the board. */
  readonly tools = [
    button("Clear", () => this.act(() => this.#draft.clear()), "tool", "clear"),
    button("Paste", () => askForPuzzle(this.#draft.sheet.kind), "tool", "open"),
    button("Recent", () => go(`${location.hash.split("/")[0]}/recent`), "tool", "recent"),
  ];
  /** Shows only for a puzzle whose file has parts that were not read. */
  readonly unread = box("details");
  #draft: Draft;
  #editor: Editor;
  #look?: Review;

  constructor(draft: Draft, editor: Editor, signal: AbortSignal) {
    [this.#draft, this.#editor, this.board] = [draft, editor, new Board(editor.label, true)];
    listenToKeys(
      this.board,
      { type: editor.type, undo: () => this.undo.click(), redo: () => this.redo.click() },
      signal,
    );
    document.addEventListener("paste", (event) => this.#paste(event), { signal });
  }

  /** What can be done with a puzzle that has been entered. */
  actions(): HTMLElement {
    const { kind } = this.#draft.sheet;
    return box(
      "actions",
      button("Watch", () => go(`#${kind}/watch`)),
      button("Play", () => play(this.#draft.sheet).catch(this.note.complain)),
      button("Solve", () => go(`#${kind}/solution`), "primary"),
    );
  }

  /** Makes a change and shows it at once. Its clashes follow from the worker. */
  act(change?: () => void): Promise<void> {
    change?.();
    this.show();
    const { sheet } = this.#draft;
    const take = (look: Review) => {
      if (sheet !== this.#draft.sheet) return;
      this.#look = look;
      this.show();
      this.#remark(look);
      this.#offerUnread(look);
    };
    return reader.call("review", { sheet }).then(take, this.note.complain);
  }

  show(): void {
    const [{ sheet, canUndo, canRedo }, look] = [this.#draft, this.#look];
    const [own, fault] = [this.#editor.update(look), knownFault(sheet)];
    const isFaulty = (place: number) =>
      (!!sheet.cells[place] && look?.clashes.includes(place)) || fault?.cells.includes(place);
    this.board.show({
      ...sheet,
      look,
      ...own,
      tags: (place) => [isFaulty(place) && "clash", ...(own?.tags?.(place) ?? [])],
    });
    [this.undo.disabled, this.redo.disabled] = [!canUndo, !canRedo];
  }

  #offerUnread(look: Review): void {
    const answer = (ignoresUnread: boolean): unknown => this.act(() => this.#draft.change({ ignoresUnread }));
    this.unread.replaceChildren(...unreadNotice(this.#draft.sheet, look, answer));
  }

  #remark(look: Review): void {
    const [{ broken, obstacle, rules }, { notes, sheet }, { say }] = [look, this.#draft, this.note];
    const [others, fault] = [
      broken.length > 2 ? ` and ${counted(broken.length - 2, "other rule")}` : "",
      knownFault(sheet),
    ];
    if (broken.length > 0)
      say(`Clash in ${broken.slice(0, 2).join(others ? ", " : " and ")}${others}.`, "bad");
    else if (fault) say(`No solution. ${fault.text}`, "bad");
    else if (obstacle) say([sentence(obstacle), ...notes].join(" "), sheet.words ? "bad" : "");
    else
      say([this.#editor.hint(look), ...(rules ? [`Extra rules: ${rules}.`] : []), ...notes].join(" ").trim());
  }

  #paste(event: ClipboardEvent): void {
    const pasted = event.clipboardData?.files[0] ?? event.clipboardData?.getData("text");
    if (pasted && !isFor(event, "dialog, textarea, input"))
      open(pasted, this.#draft.sheet.kind).catch(this.note.complain);
  }
}
