// What the page says of the parts of a puzzle's file that may state a rule, and were not read.

import { closeButton, dialog } from "./dialogs";
import { box, button, element, listed, sentence } from "./dom";
import type { Report, Review, Sheet } from "./solver/protocol";

type Answer = (ignoresUnread: boolean) => unknown;

/** Why there is no verdict. */
export function doubt({ finding }: Report): string {
  return `This puzzle may have a rule that was not read. ${finding ? sentence(finding) : ""}`.trim();
}

/** A button that names what was not read, if there is any such thing. */
export function unreadNotice(sheet: Sheet, look: Review | undefined, answer: Answer): Node[] {
  if (!look?.unread.length) return [];
  const stance = sheet.ignoresUnread ? "You said that this adds no rule." : "Does this add a rule?";
  const notice = button(
    `Not read: ${listed(look.unread)}.`,
    () => ask(sheet, look, answer),
    "notice",
    "next",
  );
  notice.append(element("strong", {}, stance));
  return [notice];
}

/** Shows what was not read, and lets the user affirm that it adds no rule, or take that back. */
function ask(sheet: Sheet, look: Review, answer: Answer): void {
  const reply = (): void => {
    shown.close();
    answer(!sheet.ignoresUnread);
  };
  const stance = sheet.ignoresUnread
    ? "You said that this adds no rule, so answers go by the rules that were read."
    : "This may state a rule, so you get only answers that no rule could change. If it states none, say so.";
  const shown = dialog(
    "What was not read",
    element("ul", {}, ...look.unread.map((part) => element("li", {}, part))),
    ...(look.prose ? [element("blockquote", {}, look.prose)] : []),
    element("p", {}, stance),
    box(
      "actions even",
      closeButton(),
      button(sheet.ignoresUnread ? "It may add a rule" : "It adds no rule", reply),
    ),
  );
}
