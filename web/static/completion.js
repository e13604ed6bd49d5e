// Makes the search box a combobox that completes names.
const form = document.querySelector("form.search");
const input = form.elements.q;
const list = Object.assign(document.createElement("ul"), { id: "completions", className: "completions", hidden: true });
let latest = null;
let active = -1;

list.setAttribute("role", "listbox");
list.setAttribute("aria-label", "Concepts");
form.append(list);
input.setAttribute("role", "combobox");
input.setAttribute("aria-autocomplete", "list");
input.setAttribute("aria-controls", list.id);
show([]);

function option({ concept, description }, place) {
  const item = Object.assign(document.createElement("li"), { id: `completion-${place}` });
  item.setAttribute("role", "option");
  item.dataset.url = form.dataset.concepts + encodeURIComponent(concept.id);
  item.append(
    Object.assign(document.createElement("strong"), { textContent: concept.title }),
    Object.assign(document.createElement("small"), { textContent: description || concept.types.join(", ") }),
  );
  return item;
}

function show(suggestions) {
  latest?.abort();
  list.replaceChildren(...suggestions.map(option));
  list.hidden = !suggestions.length;
  input.setAttribute("aria-expanded", !list.hidden);
  activate(-1);
}

function activate(place) {
  active = place;
  [...list.children].forEach((item, own) => item.setAttribute("aria-selected", own === place));
  if (place < 0) input.removeAttribute("aria-activedescendant");
  else input.setAttribute("aria-activedescendant", list.children[place].id);
}

input.addEventListener("input", async () => {
  latest?.abort();
  const { signal } = (latest = new AbortController());
  activate(-1);
  const query = new URLSearchParams({ q: input.value, limit: 7 });
  for (const type of new FormData(form).getAll("type")) query.append("type", type);
  try {
    const reply = await fetch(`${form.dataset.suggest}?${query}`, { signal });
    show(reply.ok ? (await reply.json()).suggestions : []);
  } catch {
    // Plain search still works, and its page says what is wrong.
    if (!signal.aborted) show([]);
  }
});

input.addEventListener("keydown", (event) => {
  if (list.hidden || event.isComposing) return;
  const places = list.children.length + 1;
  if (event.key === "ArrowDown") activate(((active + 2) % places) - 1);
  else if (event.key === "ArrowUp") activate(((active + places) % places) - 1);
  else if (event.key === "Escape") show([]);
  else if (event.key === "Enter" && active >= 0) location.assign(list.children[active].dataset.url);
  else return;
  event.preventDefault();
});
input.addEventListener("blur", () => show([]));
list.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus, and so the list
list.addEventListener("click", ({ target }) => {
  if (target.closest("li")) location.assign(target.closest("li").dataset.url);
});

addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input, textarea, select")) return;
  event.preventDefault();
  input.select();
  input.focus();
});
