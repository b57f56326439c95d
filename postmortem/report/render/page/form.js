// A paste and chosen files can be sent without this.
"use strict";
const $ = (selector) => document.querySelector(selector);

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) $("#analyze")?.click();
});

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!$("#files") || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop") $("#files").files = event.dataTransfer.files;
  });
}

// The form is sent from here so that its upload shows progress, and an error leaves the chosen files in place.
document.addEventListener("submit", (event) => {
  if (event.submitter?.id === "sample") return;
  event.preventDefault();
  const form = event.target;
  const show = (busy, error = "") => {
    $("#busy").hidden = !busy;
    $("#busy span").textContent = busy;
    $("#analyze").disabled = Boolean(busy);
    $("#error").textContent = error;
  };
  const bytes = [...$("#files").files].reduce((sum, file) => sum + file.size, $("#text").value.length);
  if (bytes > form.dataset.megabytes * 1e6) {
    return show("", `That is more than the ${form.dataset.megabytes} MB that this server takes. Compress it.`);
  }
  const request = new XMLHttpRequest();
  request.open("POST", location.href);
  request.responseType = "document";
  request.upload.onprogress = ({ loaded, total }) => {
    Object.assign($("progress"), { max: total, value: loaded });
    show(`Uploading: ${Math.round(loaded / 1e6)} of ${Math.round(total / 1e6)} MB`);
  };
  request.upload.onload = () => {
    $("progress").removeAttribute("value");
    show("Analyzing…");
  };
  request.onerror = () => show("", "The server did not answer.");
  request.onload = () => {
    const page = request.response;
    show("", request.status === 200 ? "" : page?.querySelector("#error")?.textContent || `Error ${request.status}.`);
    if (request.status !== 200) return;
    const [formBody, formTitle] = [document.body, document.title];
    history.pushState(null, "");
    onpopstate = () => ([document.body, document.title] = [formBody, formTitle]);
    [document.title, document.body] = [page.title, page.body];
    $("#summary").focus();
  };
  request.send(new FormData(form));
  show("Uploading…");
});
