// Show the chosen files as a tree. A folder's rows are made only once it is opened, so thousands of files cost little.
"use strict";

const fileList = (() => {
  const ROWS_AT_A_TIME = 200;
  const opened = new Set();

  function describeSize(bytes) {
    if (bytes >= 1e6) return `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)} MB`;
    return bytes ? `${Math.ceil(bytes / 1e3)} kB` : "empty";
  }

  function describe(files) {
    const [count, bytes] = [files.length, chosenFiles.bytesOf(files)];
    return `${count.toLocaleString("en")} file${count > 1 ? "s" : ""}${bytes ? `, ${describeSize(bytes)}` : ""}`;
  }

  function link(text, onclick) {
    return Object.assign(document.createElement("button"), { type: "button", className: "link", textContent: text, onclick });
  }

  function fillFile(row, name, entry, { rules }) {
    row.querySelector(".path").textContent = name;
    row.querySelector(".note").textContent = entry.skipped ? `not read: ${entry.skipped}` : describeSize(entry.size);
    row.querySelector(".note").classList.toggle("warning", entry.skipped === rules.image);
  }

  function fillFolder(row, name, path, files, context) {
    const rows = row.appendChild(document.createElement("ul"));
    const toggle = row.querySelector(".path").appendChild(link(name, () => setOpen(!opened.has(path))));
    function setOpen(isOpen) {
      opened[isOpen ? "add" : "delete"](path);
      toggle.setAttribute("aria-expanded", isOpen);
      rows.replaceChildren();
      if (isOpen) addRows(rows, path, childrenOf(path, files), context);
    }
    row.querySelector(".note").textContent = describe(files);
    setOpen(opened.has(path));
  }

  // Pairs of a name and its files. A folder's name ends in a slash.
  function childrenOf(folder, files) {
    return [...Map.groupBy(files, ({ path }) => path.slice(folder.length).match(/[^/]*\/?/)[0])];
  }

  function rowFor(folder, name, files, context) {
    const row = context.template.cloneNode(true);
    const remove = row.querySelector("button");
    remove.setAttribute("aria-label", `Remove ${folder}${name}`);
    remove.onclick = () => context.remove(files);
    if (name.endsWith("/")) fillFolder(row, name, folder + name, files, context);
    else fillFile(row, name, files[0], context);
    return row;
  }

  function addRows(list, folder, children, context) {
    const rest = children.slice(ROWS_AT_A_TIME);
    list.append(...children.slice(0, ROWS_AT_A_TIME).map(([name, files]) => rowFor(folder, name, files, context)));
    if (!rest.length) return;
    const more = list.appendChild(document.createElement("li"));
    more.append(link(`Show more (${rest.length.toLocaleString("en")} left)`, () => {
      more.remove();
      addRows(list, folder, rest, context);
    }));
  }

  // `remove` is called with the files that the user takes off the list.
  function show(body, files, rules, remove) {
    const template = body.querySelector("#chosen-row").content.firstElementChild;
    const list = body.querySelector("#chosen > ul");
    const { scrollTop } = list;
    body.querySelector("#chosen").hidden = !files.length;
    body.querySelector("#chosen-total").replaceChildren(describe(files), link("Remove all", () => remove(files)));
    list.replaceChildren();
    addRows(list, "", childrenOf("", files), { template, rules, remove });
    list.scrollTop = scrollTop;
  }

  // The first few by name, for a sentence.
  function name(paths) {
    return paths.slice(0, 3).join(", ") + (paths.length > 3 ? ` and ${paths.length - 3} more` : "");
  }

  return { show, name };
})();
