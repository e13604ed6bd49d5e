// Links without leaving the page. The server draws the results, so what is shown is what a call returns.
const form = document.querySelector("#linking");
const results = document.querySelector("#results");
const { text, file, min_score: score } = form.elements;
const hidden = new Set();
let shown = results.querySelector("[data-summary]") && new FormData(form);
let latest = null;

const post = (body, signal) => fetch(form.action, { method: "POST", body, signal, headers: { Accept: "text/html" } });
const pageOf = async (reply) => new DOMParser().parseFromString(await reply.text(), "text/html");

function failure(message = "The server did not answer. Check that it is still running, and try again.") {
  const note = Object.assign(document.createElement("p"), { className: "note wrong", textContent: message });
  note.setAttribute("role", "alert");
  return note;
}

async function link() {
  latest?.abort();
  const { signal } = (latest = new AbortController());
  const body = new FormData(form);
  results.setAttribute("aria-busy", true);
  try {
    const page = await pageOf(await post(body, signal));
    const content = page.querySelector("#results")?.children;
    results.replaceChildren(...(content ?? [failure(page.querySelector("[role=alert]")?.textContent)]));
    shown = body;
  } catch {
    if (signal.aborted) return;
    results.replaceChildren(failure());
  }
  results.setAttribute("aria-busy", false);
  const summary = results.querySelector("[data-summary]")?.textContent ?? "";
  document.querySelector("#announcement").textContent = summary;
  if (summary) text.rows = 4;
  filter();
}

// It repeats the call whose results are shown, whatever has been typed since.
async function download(format) {
  const body = new FormData();
  for (const entry of [...shown, ["download", format], ...[...hidden].map((kind) => ["hide", kind])]) body.append(...entry);
  try {
    const reply = await post(body);
    if (!reply.ok) return results.prepend(failure((await pageOf(reply)).querySelector("[role=alert]")?.textContent));
    const href = URL.createObjectURL(await reply.blob());
    Object.assign(document.createElement("a"), { href, download: `mentions.${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch {
    results.prepend(failure());
  }
}

function filter() {
  for (const element of results.querySelectorAll("[data-kind]")) {
    const isOff = hidden.has(element.dataset.kind);
    if (element.matches("button")) element.setAttribute("aria-pressed", !isOff);
    else if (element.matches("tr")) element.hidden = isOff;
    else element.tabIndex = element.classList.toggle("off", isOff) ? -1 : 0;
  }
}

function showFiles() {
  const names = [...file.files].map(({ name }) => name).join(", ");
  file.nextElementSibling.textContent = names || "Choose a file";
  file.parentElement.classList.toggle("chosen", Boolean(names));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.submitter?.name === "download") download(event.submitter.value);
  else link();
});
form.addEventListener("change", ({ target }) => {
  showFiles();
  if (target === file ? file.files.length : target !== text && shown) link();
});
score.addEventListener("input", () => {
  const label = form.querySelector("[data-score]");
  label.textContent = Number(score.value).toFixed(2);
});
text.addEventListener("input", () => {
  file.value = "";
  showFiles();
});
text.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) link();
});
results.addEventListener("click", ({ target }) => {
  const kind = target.closest(".legend button")?.dataset.kind;
  if (kind === undefined) return;
  if (!hidden.delete(kind)) hidden.add(kind);
  filter();
});

for (const name of ["dragover", "dragleave", "drop"]) {
  addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", name === "dragover");
    if (name !== "drop") return;
    file.files = event.dataTransfer.files;
    file.dispatchEvent(new Event("change", { bubbles: true }));
  });
}
