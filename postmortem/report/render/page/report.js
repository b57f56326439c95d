// Copying and downloading. The report can be read without this.
"use strict";

async function copy(text, shownOn) {
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(text);
  } else {
    // Plain HTTP on a cluster's network is no secure context.
    const field = document.body.appendChild(Object.assign(document.createElement("textarea"), { value: text }));
    field.select();
    document.execCommand("copy");
    field.remove();
  }
  shownOn.classList.add("copied");
  setTimeout(() => shownOn.classList.remove("copied"), 1200);
}

function download(blob, name) {
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name }).click();
}

document.addEventListener("click", ({ target }) => {
  const exported = () => target.parentElement.querySelector("textarea").value;
  if (target.matches(".copy")) copy(target.textContent, target);
  if (target.matches(".copy-command")) copy(target.previousElementSibling.textContent, target);
  if (target.matches("[data-copy]")) copy(exported(), target);
  if (target.matches("[data-download]")) download(new Blob([exported()]), target.dataset.download);
});

document.addEventListener("keydown", (event) => {
  if (event.target.matches(".copy") && (event.key === "Enter" || event.key === " ")) {
    event.preventDefault();
    event.target.click();
  }
});
