// What is said above every screen: that work is not saved, and how a download is going.

import { button, element } from "./dom";
import { areAllSaved, saving } from "./keeping/shelf";
import { downloading, downloads } from "./solver/modules";

const UNSAVED = "Not saved: this browser's storage is full or turned off, so keep this tab open.";
const STATES = {
  running: "Downloading the solver…",
  stalled: "The solver's download has stalled.",
  failed: "The solver could not be downloaded.",
};

export function showBanners(): void {
  const warning = element("p", { role: "alert", class: "warning" });
  const [words, bar] = [
    element("span", { role: "status" }),
    element("progress", { "aria-label": "Download" }),
  ];
  const retryAll = (): void => {
    for (const { state, retry } of [...downloads.values()]) if (state !== "running") retry();
  };
  const again = button("Try again", retryAll);
  const download = element("aside", { class: "download", "aria-label": "The solver" }, words, bar, again);

  function warnIfUnsaved(): void {
    const text = areAllSaved() ? "" : UNSAVED;
    if (warning.textContent !== text) warning.textContent = text;
  }

  function tell(): void {
    const latest = [...downloads.values()].at(-1);
    if (!latest) {
      download.remove();
      return;
    }
    // All that is outside an open dialog is inert.
    const holder = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
    if (download.parentNode !== holder) holder.prepend(download);
    if (words.textContent !== STATES[latest.state]) words.textContent = STATES[latest.state];
    [bar.value, bar.hidden, again.hidden] = [
      latest.share,
      latest.state === "failed",
      latest.state === "running",
    ];
  }

  document.body.prepend(warning);
  saving.addEventListener("change", warnIfUnsaved);
  downloading.addEventListener("change", tell);
  new MutationObserver(tell).observe(document.body, { childList: true });
  addEventListener("online", retryAll);
  warnIfUnsaved();
}
