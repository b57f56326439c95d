// What must outlive a reload is kept in this browser's IndexedDB, which takes files and large pastes.
"use strict";

const store = (() => {
  const LIFETIME = 24 * 3600 * 1000;
  const remembered = new Map(); // Back and Forward work from here even where the browser stores nothing
  let database;

  function open() {
    return new Promise((resolve, reject) => {
      const request = indexedDB.open("postmortem");
      request.onupgradeneeded = () => request.result.createObjectStore("kept").createIndex("time", "time");
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
  }

  // The result of the request that `ask` makes, or undefined if storage is full or turned off.
  async function transact(mode, ask) {
    try {
      const transaction = (await (database ??= open())).transaction("kept", mode);
      const request = ask(transaction.objectStore("kept"));
      return await new Promise((resolve) => {
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = () => resolve(undefined);
      });
    } catch {
      return undefined;
    }
  }

  return {
    newKey: () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36),

    remember: (key, value) => remembered.set(key, value),

    // Whether it will outlive a reload. An older value never stands in for one that could not be stored.
    async keep(key, value) {
      remembered.set(key, value);
      if (await transact("readwrite", (kept) => kept.put({ time: Date.now(), value }, key))) return true;
      await transact("readwrite", (kept) => kept.delete(key));
      return false;
    },

    async get(key) {
      return remembered.get(key) ?? (await transact("readonly", (kept) => kept.get(key)))?.value;
    },

    forgetOld() {
      return transact("readwrite", (kept) => {
        const old = kept.index("time").getAllKeys(IDBKeyRange.upperBound(Date.now() - LIFETIME));
        old.onsuccess = () => old.result.forEach((key) => kept.delete(key));
        return old;
      });
    },

    forgetAll() {
      remembered.clear();
      return transact("readwrite", (kept) => kept.clear());
    },
  };
})();
