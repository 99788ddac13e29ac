// Shows the screen that the address names. Those beyond solving are loaded when they are first used.

import "./style.css";
import { showBanners } from "./banners";
import { box, button, element, header, sentence } from "./dom";
import { drafts } from "./keeping/draft";
import { installWhenIdle } from "./offline";
import { read } from "./opening";
import { asFirstShown } from "./route";
import { crosswordEntry } from "./screens/crossword";
import { recent } from "./screens/recent";
import { solution } from "./screens/solution";
import { sudokuEntry } from "./screens/sudoku";
import { welcome } from "./screens/welcome";
import { shieldSecondTaps } from "./shield";
import { Cancelled, solver, Unavailable } from "./solver/engine";
import { downloads } from "./solver/modules";

/** A screen that takes less leaves the last one in place meanwhile. */
const UNSEEN_MS = 400;
const main = document.body.appendChild(element("main"));
/** Aborted when its screen is left. */
let visit = new AbortController();

function part<Part>(loading: Promise<Part>): Promise<Part> {
  return loading.catch(() => Promise.reject(new Unavailable("a part of the page could not be downloaded")));
}

async function screen(fragment: string, signal: AbortSignal): Promise<Node[]> {
  // Unlike decodeURIComponent, this lets a stray % through to the reader, which names its place.
  const link = new URLSearchParams(fragment.slice(1).replaceAll("+", "%2B").replaceAll("&", "%26"));
  if (fragment.startsWith("#solve=")) return solution(await read(link.get("solve") ?? ""), "#", signal);
  if (fragment.startsWith("#play="))
    return (await part(import("./screens/games"))).linked(link.get("play") ?? "");
  const [name, view = "", ...rest] = fragment.slice(1).split("/");
  if (name === "recent") return recent("#");
  if (name === "play" && view) return (await part(import("./screens/play"))).play(view, rest, signal);
  if (name === "play") return (await part(import("./screens/games"))).gameList();
  if (name === "learn" && view)
    return (await part(import("./screens/practise"))).practise(view, Number(rest[0]), signal);
  if (name === "learn") return (await part(import("./screens/learn"))).learn();
  if (name === "set") return view ? recent("#set") : (await part(import("./screens/set"))).set(signal);
  if (name === "fill") return view ? recent("#fill") : (await part(import("./screens/fill"))).fill(signal);
  if (name !== "sudoku" && name !== "crossword") return welcome();
  const { sheet, notes } = drafts[name];
  if (view === "recent") return recent(`#${name}`);
  if (view === "solution") return solution(asFirstShown({ sheet, notes }), `#${name}`, signal);
  if (view === "watch") return (await part(import("./screens/watch"))).watch(drafts[name], signal);
  if (view === "steps")
    return (await part(import("./screens/steps"))).steps(sheet, `#${name}`, Number(rest[0]), signal);
  return name === "sudoku" ? sudokuEntry(signal) : crosswordEntry(signal);
}

function refusal(error: Error): Node[] {
  const isLink = /^#\w+=/.test(location.hash) && !(error instanceof Unavailable);
  const title =
    error instanceof Cancelled ? "Cancelled" : isLink ? "This link holds no puzzle" : "This cannot be shown";
  const reason = element("p", { role: "alert" }, error.message && sentence(error.message));
  const again =
    error instanceof Unavailable || error instanceof Cancelled
      ? [button("Try again", () => location.reload(), "primary")]
      : [];
  return [
    header("Quandary", "#"),
    box("hero", box("verdict bad", element("h2", {}, title), reason), ...again),
  ];
}

function show(): void {
  visit.abort();
  solver.cancel();
  for (const open of document.querySelectorAll("dialog")) open.close();
  visit = new AbortController();
  const { signal } = visit;
  main.ariaBusy = "true";
  const mount = (parts: Node[]): void => {
    clearTimeout(timer);
    if (signal.aborted) return;
    main.replaceChildren(...parts);
    main.ariaBusy = null;
    main.querySelector("h1")?.focus();
    scrollTo(0, 0);
  };
  const back = element("a", { href: "#" }, "Back to the start");
  const timer = setTimeout(
    () => mount([box("hero", element("p", { role: "status" }, "Loading…"), back)]),
    UNSEEN_MS,
  );
  screen(location.hash, signal).catch(refusal).then(mount);
}

// The page's own script has said so if the browser is too old.
if (!document.getElementById("too-old")) {
  addEventListener("hashchange", show);
  showBanners();
  shieldSecondTaps();
  installWhenIdle(() => downloads.size > 0);
  show();
}
