// Turn a drop or a choice into a flat list of { path, file }.
"use strict";

const drops = (() => {
  async function childrenOf(folder) {
    const reader = folder.createReader();
    const children = [];
    for (;;) {
      const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      if (!batch.length) return children; // Chromium gives 100 at a time
      children.push(...batch);
    }
  }

  async function walk(entry, rules, found) {
    const path = entry.fullPath.slice(1);
    if (found.files.length > rules.files) return; // too many to send already, as in a home folder
    try {
      if (entry.isFile) {
        found.files.push({ path, file: await new Promise((resolve, reject) => entry.file(resolve, reject)) });
        return;
      }
      const children = (await childrenOf(entry)).filter((child) => !rules.folders.includes(child.name));
      await Promise.all(children.map((child) => walk(child, rules, found)));
    } catch {
      found.unreadable.push(path);
    }
  }

  return {
    async fromDrop(transfer, rules) {
      const found = { files: [], unreadable: [] };
      // The browser empties `transfer` at the first await. What is not dragged from a disk has no entry.
      const items = [...transfer.items].filter((item) => item.kind === "file");
      for (const [entry, file] of items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()])) {
        if (entry) await walk(entry, rules, found);
        else if (file) found.files.push({ path: file.name, file });
      }
      return found;
    },

    fromList(list, rules) {
      const files = [...list].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
      const mayBeALog = ({ path }) => !path.split("/").slice(1).some((name) => rules.folders.includes(name));
      return { files: files.filter(mayBeALog), unreadable: [] };
    },
  };
})();
