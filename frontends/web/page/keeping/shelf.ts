// Records that survive a reload. Each has a key to itself, so that no tab ever writes another's.

export interface Stored {
  id: string;
  /** When it was last opened or changed. */
  time: number;
}

/** The records that the browser refused, as JSON by their keys. They last as long as the tab. */
const unsaved = new Map<string, string>();
/** Fires `change` after each attempt to store. */
export const saving = new EventTarget();
let hasAskedToPersist = false;

/** Storage throws when it is full or turned off, and so does damaged JSON. */
export function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export function areTexts(texts: unknown): boolean {
  return Array.isArray(texts) && texts.every((text) => typeof text === "string");
}

export function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join();
}

export function areAllSaved(): boolean {
  return unsaved.size === 0;
}

/** For when the user has put work into something. */
export function askToPersist(): void {
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(console.warn);
  hasAskedToPersist = true;
}

/** Those that were refused before are tried again, since there may be room by now. */
function flush(): void {
  for (const [key, json] of unsaved) {
    attempt(() => {
      localStorage.setItem(key, json);
      unsaved.delete(key);
    });
  }
  saving.dispatchEvent(new Event("change"));
}

export class Shelf<Kept extends Stored> {
  constructor(
    readonly prefix: string,
    readonly version: number,
    readonly isSound: (kept: Kept) => boolean,
  ) {}

  /** A record that is damaged, or from a later release, is passed over and left as it is. */
  load(id: string): Kept | undefined {
    const key = this.prefix + id;
    return attempt(() => {
      const { version, ...record } = JSON.parse(unsaved.get(key) ?? localStorage.getItem(key) ?? "");
      const kept: Kept = { ...record, id };
      return version === this.version && Number.isFinite(kept.time) && this.isSound(kept) ? kept : undefined;
    });
  }

  /** The latest first. */
  loadAll(): Kept[] {
    const keys = new Set([...(attempt(() => Object.keys(localStorage)) ?? []), ...unsaved.keys()]);
    const ids = [...keys]
      .filter((key) => key.startsWith(this.prefix))
      .map((key) => key.slice(this.prefix.length));
    return ids.flatMap((id) => this.load(id) ?? []).sort((one, other) => other.time - one.time);
  }

  save({ id, ...record }: Kept): void {
    unsaved.set(this.prefix + id, JSON.stringify({ version: this.version, ...record }));
    flush();
  }

  remove(id: string): void {
    unsaved.delete(this.prefix + id);
    attempt(() => localStorage.removeItem(this.prefix + id));
    flush();
  }

  isSaved(id: string): boolean {
    return !unsaved.has(this.prefix + id);
  }
}
