// A constructor's own word list. It is too large for the shelves, so it is kept in IndexedDB.

import { askToPersist } from "./shelf";

const [DATABASE, STORE, KEY] = ["quandary", "files", "words"];

interface Kept {
  version: 1;
  name: string;
  bytes: ArrayBuffer;
}

function inStore<Result>(
  mode: IDBTransactionMode,
  use: (store: IDBObjectStore) => IDBRequest<Result>,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, mode);
      const request = use(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

export async function loadList(): Promise<File | undefined> {
  const kept: Kept | undefined = await inStore("readonly", (store) => store.get(KEY)).catch(() => undefined);
  return kept && new File([kept.bytes], kept.name);
}

/** With no list, the stored one is deleted. */
export async function saveList(list?: File): Promise<void> {
  const kept: Kept | undefined = list && { version: 1, name: list.name, bytes: await list.arrayBuffer() };
  await inStore("readwrite", (store) => store.put(kept, KEY));
  askToPersist();
}
