// Send an input to the server, and show its progress and errors on whichever page is open.
"use strict";

const sending = (() => {
  let request = null;

  class Refusal extends Error {}

  class Unreadable extends Refusal {
    constructor(files) {
      const names = fileList.name(files.map(({ path }) => path));
      super(`The browser can no longer read ${names} (changed or moved since, or not kept over a reload).`);
      this.files = files;
    }
  }

  function showError(message) {
    document.querySelector("#error").textContent = message;
    if (message) document.querySelector("#error").scrollIntoView({ block: "nearest" });
  }

  // `share` is the part that is done, where that is known.
  function showBusy(message, share) {
    const busy = document.querySelector("#busy");
    busy.hidden = !message;
    busy.querySelector("span").textContent = message;
    if (share === undefined) busy.querySelector("progress").removeAttribute("value");
    else busy.querySelector("progress").value = share;
  }

  function checkSize({ text, files }, rules) {
    if (files.length > rules.files) {
      throw new Refusal(`That is more than the ${rules.files} files that this server takes. Remove some, or send an archive.`);
    }
    if (chosenFiles.bytesOf(files) + new Blob([text]).size > rules.megabytes * 1e6) {
      throw new Refusal(`That is more than the ${rules.megabytes} MB that this server takes. Remove some, or compress it.`);
    }
  }

  async function bodyFor({ text, redact, files, sample }) {
    const contents = await chosenFiles.contentsOf(files);
    const lost = files.filter((entry) => !contents.get(entry));
    if (lost.length) throw new Unreadable(lost);
    const body = new FormData();
    body.append("text", text);
    if (redact) body.append("redact", "on");
    if (sample) body.append("sample", "1");
    body.append("modified", files.map(({ modified }) => modified / 1000).join());
    for (const [entry, file] of contents) body.append("files", file, entry.path);
    return body;
  }

  // How it ended: "load", "error" or "abort". Unlike fetch, XMLHttpRequest tells an upload's progress.
  function post(own, address, body) {
    return new Promise((resolve) => {
      own.open("POST", address);
      own.upload.onprogress = ({ loaded, total }) => {
        showBusy(`Uploading: ${Math.round(loaded / 1e6)} of ${Math.ceil(total / 1e6)} MB`, loaded / total);
      };
      own.upload.onload = () => showBusy("Analyzing…");
      own.onload = own.onerror = own.onabort = ({ type }) => resolve(type);
      own.send(body);
    });
  }

  async function whyNoAnswer({ files }) {
    const unreadable = await chosenFiles.unreadable(files);
    if (unreadable.length) return new Unreadable(unreadable);
    return new Refusal("The server did not answer. Is it still running? Your input is kept, so you can try again.");
  }

  function reasonIn({ responseText, status, statusText }) {
    const said = new DOMParser().parseFromString(responseText, "text/html").querySelector("#error")?.textContent;
    return said || `The server, or a proxy in front of it, answered ${status} ${statusText}.`;
  }

  function cancel() {
    request?.abort();
    request = null;
    showBusy("");
  }

  // The page that answers, or null if the user cancelled or moved on. Throws a Refusal.
  async function send(address, input, rules) {
    cancel();
    showError("");
    checkSize(input, rules);
    const own = (request = new XMLHttpRequest());
    showBusy("Uploading…");
    try {
      const body = await bodyFor(input);
      const end = own === request ? await post(own, address, body) : "abort";
      if (end === "abort") return null;
      if (end === "error") throw await whyNoAnswer(input);
      if (own.status !== 200) throw new Refusal(reasonIn(own));
      return own.responseText;
    } finally {
      if (own === request) showBusy("");
    }
  }

  return { Refusal, Unreadable, cancel, send, showBusy, showError };
})();
