// Installs the page for use with no network. That downloads every part of it, so it waits for the first solution,
// or until the user has done nothing for a while.

const IDLE_MS = 4000;

export function install(): void {
  // A browser may refuse, as in a private window. The page then needs the network, and is otherwise the same.
  navigator.serviceWorker?.register("./service-worker.js").catch(console.warn);
}

export function installWhenIdle(isBusy: () => boolean): void {
  let timer = 0;
  const wait = (): void => {
    clearTimeout(timer);
    timer = window.setTimeout(() => (isBusy() ? wait() : install()), IDLE_MS);
  };
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, wait, true);
  wait();
}
