// The chosen files: how several drops add up. Each is { path, size, modified, skipped, drop, index }, and its content
// is the File at `index` of the list that the store keeps under `drop`.
"use strict";

const chosenFiles = (() => {
  const MOST_KEPT_BYTES = 200e6; // of one drop: the browser stores a copy of them
  const BLOCK = 1 << 20;
  const FILES_AT_ONCE = 64;

  const topOf = ({ path }) => path.split("/")[0];
  const nameOf = ({ path }) => path.split("/").at(-1);
  const bytesOf = (files) => files.reduce((sum, { size }) => sum + size, 0);
  const looksOf = (entry) => `${nameOf(entry)} ${entry.size} ${entry.modified}`;

  // The File of each entry; undefined where the browser no longer has it.
  async function contentsOf(files) {
    const lists = new Map();
    for (const { drop } of files) if (!lists.has(drop)) lists.set(drop, await store.get(drop));
    return new Map(files.map((entry) => [entry, lists.get(entry.drop)?.[entry.index]]));
  }

  // A File cannot be read once it has changed on disk.
  async function isReadable(file) {
    return Boolean(await file?.slice(0, 1).arrayBuffer().catch(() => false));
  }

  async function haveSameBytes(one, other) {
    const blockOf = async (file, start) => new Uint8Array(await file.slice(start, start + BLOCK).arrayBuffer());
    for (let start = 0; start < one.size; start += BLOCK) {
      const [these, those] = await Promise.all([blockOf(one, start), blockOf(other, start)]);
      if (these.some((byte, at) => byte !== those[at])) return false;
    }
    return true;
  }

  // The logs of two nodes can have one name, size and time.
  async function areTheSame(one, other, contents) {
    return one.size === other.size && haveSameBytes(contents.get(one), contents.get(other)).catch(() => false);
  }

  // As `web/places.py` does it: nothing, then (b) to (z), (aa) and so on.
  function labelFor(number) {
    const letters = (n) => (n < 26 ? "" : letters(Math.floor(n / 26) - 1)) + String.fromCharCode(97 + (n % 26));
    return number ? `(${letters(number)}) ` : "";
  }

  async function clashes(group, label, byPath, contents) {
    // One that can no longer be read gives way.
    async function clash(entry) {
      const old = byPath.get(label + entry.path);
      return old && !(await areTheSame(old, entry, contents)) && isReadable(contents.get(old));
    }
    for (let start = 0; start < group.length; start += FILES_AT_ONCE) {
      if ((await Promise.all(group.slice(start, start + FILES_AT_ONCE).map(clash))).some(Boolean)) return true;
    }
    return false;
  }

  // A folder takes a label as a whole, so that two nodes' trees stay apart.
  async function place(group, byPath, contents) {
    let number = 0;
    while (await clashes(group, labelFor(number), byPath, contents)) number++;
    for (const entry of group) byPath.set((entry.path = labelFor(number) + entry.path), entry);
  }

  // Those that were also chosen as part of a folder further up.
  async function repeatsIn(files, contents) {
    const byPath = new Map(files.map((entry) => [entry.path, entry]));
    const repeats = new Set();
    for (const entry of files) {
      for (const slash of entry.path.matchAll("/")) {
        const twin = byPath.get(entry.path.slice(slash.index + 1));
        const mayBe = twin && twin.drop !== entry.drop && looksOf(twin) === looksOf(entry);
        if (mayBe && (await areTheSame(twin, entry, contents))) repeats.add(twin);
      }
    }
    return repeats;
  }

  // A checkpoint is sent without its content, so that the report lists it as the command line's does.
  function entriesFor(found, rules) {
    const drop = store.newKey();
    const entries = found.map(({ path, file }, index) => {
      const skipped = rules.suffixes[path.toLowerCase().match(/(?<=[^/])\.\w+$/)?.[0]];
      return { path, size: skipped ? 0 : file.size, modified: file.lastModified, skipped, drop, index };
    });
    const contents = found.map(({ file }, index) => (entries[index].size ? file : new Blob()));
    store[bytesOf(entries) <= MOST_KEPT_BYTES ? "keep" : "remember"](drop, contents);
    return entries;
  }

  // The list with the files of one more drop.
  async function add(files, found, rules) {
    const added = entriesFor(found, rules);
    const contents = await contentsOf([...files, ...added]);
    const byPath = new Map(files.map((entry) => [entry.path, entry]));
    const groups = Map.groupBy(added, (entry) => (entry.path.includes("/") ? topOf(entry) : entry));
    for (const group of groups.values()) await place(group, byPath, contents);
    const all = [...byPath.values()];
    const repeats = await repeatsIn(all, contents);
    const { compare } = new Intl.Collator("en", { numeric: true });
    return all.filter((entry) => !repeats.has(entry)).sort((one, other) => compare(one.path, other.path));
  }

  async function unreadable(files) {
    const contents = await contentsOf(files);
    const readable = await Promise.all([...contents.values()].map(isReadable));
    return files.filter((_, at) => !readable[at]);
  }

  return { add, bytesOf, contentsOf, unreadable };
})();
