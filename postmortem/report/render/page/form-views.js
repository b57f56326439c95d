// Which page is shown: the form, or an answer. Each has an entry in the browser's history and a record in the store.
// An answer's key is in the address, where it survives the links within a report. The form's is in `history.state`.
"use strict";

class Views {
  // The answer on screen, as { key, html, input }, where `input` is a key too. Null while the form is.
  answer = null;

  #form;
  #formTitle = document.title;

  constructor(form) {
    this.#form = form;
  }

  static answerKey() {
    return new URLSearchParams(location.search).get("report");
  }

  static address(parameters = {}) {
    const address = new URL(location.href);
    address.hash = "";
    address.searchParams.delete("report");
    for (const [name, value] of Object.entries(parameters)) if (value) address.searchParams.set(name, value);
    return address;
  }

  // Show what the current entry of the history stands for.
  async restore() {
    const key = Views.answerKey();
    if (key && key === this.answer?.key) return; // a link within the report
    const [answer, input] = await Promise.all([key && store.get(key), history.state?.input && store.get(history.state.input)]);
    if (key !== Views.answerKey()) return; // the user has moved on
    if (answer) return this.#showAnswer({ key, ...answer });
    const wasKept = history.state?.input;
    history.replaceState({ input: wasKept ?? store.newKey() }, "", Views.address());
    this.#showForm(input ?? (wasKept || this.answer ? InputForm.EMPTY : undefined));
    if (key) sending.showError("This browser does not have that report. To pass one on, use its “Save as HTML”.");
  }

  openForm(input) {
    history.pushState({ input: store.newKey() }, "", Views.address());
    this.#showForm(input);
    scrollTo(0, 0);
    document.querySelector("#text").focus();
  }

  async openAnswer(html, input) {
    const key = store.newKey();
    const isKept = await store.keep(key, { html, input });
    history.pushState(null, "", Views.address({ report: key }));
    this.#showAnswer({ key, html, input });
    document.querySelector("#unkept").hidden = isKept;
    document.querySelector("h1").focus();
  }

  rememberScroll() {
    if (this.answer) history.replaceState({ scrollY }, "");
  }

  #showForm(input) {
    this.answer = null;
    this.#swap(this.#formTitle, this.#form.body);
    this.#form.fill(history.state.input, input);
  }

  #showAnswer(answer) {
    const page = new DOMParser().parseFromString(answer.html, "text/html");
    this.answer = answer;
    this.#swap(page.title, page.body);
    scrollTo(0, history.state?.scrollY ?? 0);
  }

  #swap(title, body) {
    sending.cancel();
    document.title = title;
    if (document.body !== body) document.body = body;
    sending.showError("");
  }
}
