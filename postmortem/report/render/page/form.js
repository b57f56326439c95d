// Tie the form's parts to the user's actions. A paste and plain files can be sent without any of this.
"use strict";

if (Views.answerKey() && location.protocol !== "file:") document.documentElement.classList.add("restoring");

document.addEventListener("DOMContentLoaded", async () => {
  const isServed = Boolean(document.querySelector("#input")); // else it is a report in a file
  document.documentElement.classList.toggle("live", isServed);
  if (isServed) await startForm();
  document.documentElement.classList.remove("restoring");
});

async function startForm() {
  const form = new InputForm(document.body);
  const views = new Views(form);

  // `question` names the jobs to open. Throws a Refusal.
  async function ask(input, key, question) {
    const html = await sending.send(Views.address(question), input, form.rules);
    if (html) await views.openAnswer(html, key);
  }

  async function analyze(input) {
    const key = store.newKey();
    store.keep(key, input);
    try {
      await ask(input, key);
    } catch (error) {
      if (!(error instanceof sending.Unreadable)) throw error;
      await form.remove(error.files);
      throw new sending.Refusal(`${error.message} Such files are now off the list: add them again, or go on without them.`);
    }
  }

  async function openJob({ job, before }) {
    const key = views.answer.input;
    const input = await store.get(key);
    const advice = "Choose “Change the input”, and add the logs again.";
    if (!input) throw new sending.Refusal(`The browser no longer has these logs. ${advice}`);
    try {
      await ask(input, key, { job, before });
    } catch (error) {
      throw error instanceof sending.Unreadable ? new sending.Refusal(`${error.message} ${advice}`) : error;
    }
  }

  async function changeInput() {
    const sent = await store.get(views.answer.input);
    const input = sent?.sample ? await store.get(sent.setAside) : sent;
    views.openForm(input ?? InputForm.EMPTY);
  }

  async function forget() {
    await store.forgetAll();
    form.fill(history.state.input, InputForm.EMPTY);
    sending.showError("");
  }

  // From the page as it was served, so that nothing of the form's input can be in it.
  function save({ file }) {
    const page = new DOMParser().parseFromString(views.answer.html, "text/html");
    for (const control of page.querySelectorAll("[data-live]")) control.remove();
    page.querySelector(".brand").textContent = "postmortem";
    const html = `<!DOCTYPE html>\n<!-- postmortem report -->\n${page.documentElement.outerHTML}\n`;
    download(new Blob([html], { type: "text/html" }), file);
  }

  const actions = {
    "#analyze": async () => analyze(await form.read()),
    "#sample": () => analyze({ ...InputForm.EMPTY, sample: true, setAside: history.state.input }),
    "#cancel": sending.cancel,
    "#forget": forget,
    "#save": (button) => save(button.dataset),
    "#edit": changeInput,
    "[data-job]": (button) => openJob(button.dataset),
    '.brand a[href=""]': () => views.openForm(InputForm.EMPTY),
  };

  document.addEventListener("click", async (event) => {
    const selector = Object.keys(actions).find((each) => event.target.matches(each));
    if (!selector) return;
    event.preventDefault();
    try {
      await actions[selector](event.target);
    } catch (error) {
      if (!(error instanceof sending.Refusal)) throw error;
      sending.showError(error.message);
    }
  });

  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) document.querySelector("#analyze")?.click();
  });

  // A drop on a report starts a new input. The browser would leave the page to show the file.
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dragging", type === "dragover");
      if (type !== "drop") return;
      if (views.answer) views.openForm(InputForm.EMPTY);
      form.drop(event.dataTransfer);
    });
  }

  addEventListener("popstate", () => views.restore());
  addEventListener("scrollend", () => views.rememberScroll());
  store.forgetOld();
  await views.restore();
}
