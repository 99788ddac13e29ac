// Sending a finished puzzle out: links and files.

import { closeButton, dialog } from "../dialogs";
import { box, button, element, field, statusLine } from "../dom";
import { downloadAs } from "../files";
import type { Draft } from "../keeping/draft";
import { reader } from "../solver/engine";

/** A text with spaces as `+` would be shorter, but a stray `+` must mean itself. */
function linkTo(text: string): string {
  return `${location.href.split("#")[0]}#play=${encodeURIComponent(text).replaceAll("%3A", ":")}`;
}

export function share(draft: Draft): void {
  const [note, links] = [statusLine(), box("details")];
  const title = field("Title", draft.sheet.title, (title) => {
    draft.change({ title }, "title");
    showLinks();
  });

  async function linkField(
    label: string,
    form: string,
    address: (text: string) => string,
  ): Promise<HTMLElement> {
    const text = await reader.call("export", { sheet: draft.sheet, form }).then((file) => file.text());
    const own = field(label, address(text.trim()), () => {});
    own.input.readOnly = true;
    own.input.onfocus = () => own.input.select();
    const write = async (): Promise<void> => navigator.clipboard.writeText(own.input.value);
    const copy = (): unknown =>
      write().then(
        () => note.say("Copied."),
        () => note.say("Select the link, and copy it.", "bad"),
      );
    return box("actions", own.field, button(`Copy: ${label}`, copy, "round", "copy"));
  }

  async function showLinks(): Promise<void> {
    const refusal = (label: string) => (error: Error) =>
      element("p", { class: "note" }, `${label}: ${error.message}.`);
    const made = [
      linkField("Link to play", "variant", linkTo).catch(refusal("No link")),
      linkField("SudokuPad link", "link", String).catch(refusal("No SudokuPad link")),
    ];
    links.replaceChildren(...(await Promise.all(made)));
  }

  showLinks();
  offer("Share", draft, ["pdf"], [title.field, links], note);
}

export function exportFill(draft: Draft, report: string): void {
  const texts = (["title", "author"] as const).map((part) => {
    const label = part === "title" ? "Title" : "Author";
    return field(label, draft.sheet[part] ?? "", (text) => draft.change({ [part]: text }, part)).field;
  });
  offer(
    "Export",
    draft,
    ["ipuz", "puz", "pdf"],
    [...texts, element("blockquote", { tabindex: "0" }, report)],
    statusLine(),
  );
}

function offer(
  title: string,
  draft: Draft,
  forms: Parameters<typeof downloadAs>[0][],
  parts: Node[],
  note: ReturnType<typeof statusLine>,
): void {
  const labels = { pdf: "PDF", ipuz: "ipuz", puz: ".puz" };
  const savers = forms.map((form) =>
    button(labels[form], () => downloadAs(form, draft.sheet).catch(note.complain), "", "download"),
  );
  dialog(title, ...parts, note.root, box("actions even", ...savers), box("actions", closeButton()));
}
