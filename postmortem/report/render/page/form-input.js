// The form's input: { text, redact, files }. Each visit to the form in the browser's history has its own.
"use strict";

class InputForm {
  static EMPTY = { text: "", redact: false, files: [] };

  #key;
  #files = [];
  #changes = Promise.resolve();

  constructor(body) {
    this.body = body;
    this.rules = JSON.parse(body.querySelector("#input").dataset.rules);
    this.#listen();
  }

  // Once the drops that are still being read are in it.
  async read() {
    await this.#changes;
    return this.#now();
  }

  // From now on, changes are kept under `key`. Without `input`, what was typed so far stays.
  fill(key, input = this.#now()) {
    this.#key = key;
    this.body.querySelector("#text").value = input.text;
    this.body.querySelector("#redact").checked = input.redact;
    this.#setFiles(input.files);
  }

  remove(files) {
    const gone = new Set(files);
    this.#change(() => this.#files.filter((entry) => !gone.has(entry)));
    return this.#changes;
  }

  #now() {
    const [text, redact] = [this.body.querySelector("#text").value, this.body.querySelector("#redact").checked];
    return { text, redact, files: this.#files };
  }

  async #keep() {
    if (this.#key) this.body.querySelector("#unkept").hidden = await store.keep(this.#key, this.#now());
  }

  #setFiles(files) {
    this.#files = files;
    fileList.show(this.body, files, this.rules, async (unwanted) => {
      sending.showError("");
      await this.remove(unwanted);
      this.body.querySelector(this.#files.length ? "#chosen-total" : "[data-choose]").focus();
    });
    this.#keep();
  }

  // One after the other, since a large folder may still be read when the next drop comes.
  #change(newFiles) {
    this.#changes = this.#changes.then(newFiles).then((files) => this.#setFiles(files)).catch(reportError);
  }

  #add(finding) {
    this.#change(async () => {
      sending.showBusy("Reading the list of files…");
      const found = await finding;
      const files = await chosenFiles.add(this.#files, found.files, this.rules);
      sending.showBusy("");
      sending.showError(this.#problemsWith(found).join(" "));
      return files;
    });
  }

  #problemsWith({ files, unreadable }) {
    const isImage = (path) => this.rules.suffixes[path.toLowerCase().match(/^[^/]+(\.\w+)$/)?.[1]] === this.rules.image;
    const images = files.map(({ path }) => path).filter(isImage);
    return [
      unreadable.length && `The browser could not read ${fileList.name(unreadable)}.`,
      images.length && `A screenshot cannot be read (${fileList.name(images)}): paste the text of the log instead.`,
      files.length > this.rules.files && `That is more than the ${this.rules.files} files that this server takes.`,
      !files.length && !unreadable.length && "There are no files in that folder.",
    ].filter(Boolean);
  }

  #listen() {
    this.body.addEventListener("input", ({ target }) => target.type !== "file" && this.#keep());
    this.body.addEventListener("click", ({ target }) => {
      if (target.dataset.choose) this.body.querySelector(target.dataset.choose).click();
    });
    this.body.addEventListener("change", ({ target }) => {
      if (target.type !== "file") return;
      this.#add(drops.fromList(target.files, this.rules));
      target.value = ""; // so that the same choice can be made again
    });
    this.body.addEventListener("paste", (event) => {
      const { files, types } = event.clipboardData;
      if (!files.length || types.includes("text/plain")) return;
      event.preventDefault();
      this.#add(drops.fromList(files, this.rules));
    });
  }

  drop(transfer) {
    this.#add(drops.fromDrop(transfer, this.rules));
  }
}
