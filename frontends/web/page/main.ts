// Shows the screen that the address names, and installs the page for use with no network.

import "./style.css";
import { box, element, header, reportTo } from "./dom";
import { drafts } from "./draft";
import { solver } from "./engine";
import { read } from "./opening";
import { crosswordEntry } from "./screens/crossword";
import { recent } from "./screens/recent";
import { solution } from "./screens/solution";
import { sudokuEntry } from "./screens/sudoku";
import { watch } from "./screens/watch";
import { welcome } from "./screens/welcome";
import { shieldSecondTaps } from "./shield";
import { areAllSaved, saving } from "./storage";

const LINK = "#solve=";
const UNSAVED = "Not saved: this browser's storage is full or turned off, so keep this tab open.";
const warning = document.body.appendChild(element("p", { role: "alert", class: "warning" }));
const main = document.body.appendChild(element("main"));
/** Aborted when its screen is left. */
let visit = new AbortController();

async function screen(fragment: string, signal: AbortSignal) {
  if (fragment.startsWith(LINK)) {
    // Unlike decodeURIComponent, this lets a stray % through to the reader, which names its place.
    const line = new URLSearchParams(fragment.slice(1).replaceAll("+", "%2B").replaceAll("&", "%26"));
    return solution(await read(line.get("solve") ?? ""), "#", signal);
  }
  const [kind, view] = fragment.slice(1).split("/");
  if (kind === "recent") return recent("#");
  if (kind !== "sudoku" && kind !== "crossword") return welcome();
  if (view === "recent") return recent(`#${kind}`);
  if (view === "solution") return solution(drafts[kind], `#${kind}`, signal);
  if (view === "watch") return watch(drafts[kind], signal);
  return kind === "sudoku" ? sudokuEntry(signal) : crosswordEntry(signal);
}

function show() {
  visit.abort();
  solver.cancel();
  visit = new AbortController();
  const { signal } = visit;
  const mount = (parts: Node[]) => {
    if (signal.aborted) return;
    document.querySelector("dialog")?.close();
    main.replaceChildren(...parts);
    main.querySelector("h1")?.focus();
    scrollTo(0, 0);
  };
  const refuse = (message: string) => {
    const reason = element("p", { role: "alert" }, message);
    const verdict = box("verdict bad", element("h2", {}, "This link holds no puzzle"), reason);
    mount([header("Solution", "#"), box("hero", verdict)]);
  };
  screen(location.hash, signal).then(mount, reportTo(refuse));
}

function warnIfUnsaved(): void {
  const text = areAllSaved() ? "" : UNSAVED;
  if (warning.textContent !== text) warning.textContent = text;
}

addEventListener("hashchange", show);
saving.addEventListener("change", warnIfUnsaved);
shieldSecondTaps();
warnIfUnsaved();
show();
// A browser may refuse, as in a private window. The page then needs the network, and is otherwise the same.
navigator.serviceWorker?.register("./service-worker.js").catch(console.warn);
