// Moving between screens. The address's fragment names the screen, so Back and reloading work.

/** With `replaces`, Back skips the screen that is left. */
export function go(fragment: string, replaces = false): void {
  if (location.hash !== fragment && !replaces) {
    location.hash = fragment;
    return;
  }
  history.replaceState(null, "", fragment);
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** What this screen showed when it was first come to, so that Back shows the same again. */
export function asFirstShown<Shown>(now: Shown): Shown {
  if (!history.state) history.replaceState(now, "");
  return history.state ?? now;
}
