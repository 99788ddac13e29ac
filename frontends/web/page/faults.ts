// Why a puzzle has no solution, in words and cells. The latest finding is kept for the screen where it is mended.

import { listed, sentence } from "./dom";
import { cellName, isSame } from "./keeping/sheet";
import type { Explanation, Sheet } from "./solver/protocol";

export interface Fault {
  text: string;
  cells: number[];
}

let latest: { sheet: Sheet; fault: Fault } | undefined;

export function rememberFault(sheet: Sheet, fault: Fault): void {
  latest = { sheet, fault };
}

export function forgetFault(): void {
  latest = undefined;
}

export function knownFault(sheet: Sheet): Fault | undefined {
  return latest && isSame(latest.sheet, sheet) ? latest.fault : undefined;
}

export function advised({ advice, suspects }: Pick<Explanation, "advice" | "suspects">): Fault {
  return { text: advice.map(sentence).join(" "), cells: suspects };
}

export function clashing({ clues, rules, clashes }: Explanation): Fault {
  const others = rules.filter((rule) => !clues.includes(rule));
  const involved = others.length > 0 ? ` See ${listed(others)}.` : "";
  const marked = `The marked ${clues.length === 1 ? "clue cannot hold" : "clues cannot hold together"}: ${listed(clues)}.`;
  return {
    text: (clues.length > 0 ? marked : "The rules cannot all hold, whatever is given.") + involved,
    cells: clashes,
  };
}

/** The likeliest typos if some given alone is at fault, and else the whole clash. */
export function faultOf(sheet: Sheet, explanation: Explanation): Fault {
  const { typos, advice, clues } = explanation;
  if (advice.length > 0) return advised(explanation);
  if (typos.length === 0 || (typos.length === clues.length && !typos[0]?.meant.length))
    return clashing(explanation);
  const named = typos.map(({ place, meant }) => {
    const instead = meant.length > 0 ? ` (perhaps ${meant.join(" or ")})` : "";
    return `the ${sheet.cells[place]} in ${cellName(sheet, place)}${instead}`;
  });
  const text = `The likeliest ${typos.length === 1 ? "typo is" : "typos are"} ${listed(named)}.`;
  return { text, cells: typos.map(({ place }) => place) };
}
