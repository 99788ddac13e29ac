// Dialogs: for any content, for a wait that can be cancelled, and before deleting.

import { box, button, element } from "./dom";
import { solver } from "./solver/engine";

/** Work that takes less gets no dialog. */
const UNSEEN_MS = 300;

/** Opens a dialog, which leaves the page when it closes. */
export function dialog(title: string, ...children: (Node | string)[]): HTMLDialogElement {
  const made = element("dialog", { "aria-label": title }, element("h2", {}, title), ...children);
  made.addEventListener("close", () => made.remove());
  document.body.append(made);
  made.showModal();
  return made;
}

export function closeButton(): HTMLButtonElement {
  const made = button("Close", () => made.closest("dialog")?.close());
  return made;
}

/** Does the solver's work, with a way to cancel it if it takes a while. The work can `tell` how far it is. */
export async function working<Result>(
  title: string,
  work: (tell: (text: string) => void) => Promise<Result>,
): Promise<Result> {
  const news = element("p", { class: "note" });
  let shown: HTMLDialogElement | undefined;
  const timer = setTimeout(() => {
    const cancel = button("Cancel", () => solver.cancel());
    shown = dialog(title, element("progress", { "aria-label": title }), news, box("actions", cancel));
    shown.oncancel = () => solver.cancel();
  }, UNSEEN_MS);
  try {
    return await work((text) => news.replaceChildren(text));
  } finally {
    clearTimeout(timer);
    shown?.close();
  }
}

export function confirmDeleting(what: string, erase: () => void): void {
  const agree = (): void => {
    asking.close();
    erase();
  };
  const actions = box(
    "actions",
    button("Keep", () => asking.close()),
    button("Delete", agree, "danger"),
  );
  const asking = dialog("Delete this puzzle?", element("p", {}, what), actions);
}
