// The card that a mention shows on hover, on focus or on a first tap.
const results = document.querySelector("#results");
const LINGER_MS = 200;
let data = {};
let open = null;
let closing = null;
let wasOpenAtTouch = true;

function made(name, properties, ...children) {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children.filter(Boolean));
  return element;
}

function cardOf(mention) {
  const source = results.querySelector("#cards");
  if (data.source !== source) data = { source, ...JSON.parse(source.textContent), all: [...results.querySelectorAll(".mention")] };
  const { title, types, description } = data.concepts[mention.dataset.concept];
  const { score, why, candidates } = data.mentions[data.all.indexOf(mention)];
  const row = (...cells) => made("div", { className: "row" }, ...cells);
  const others = candidates.map((other) => row(made("a", { href: other.url }, other.title), made("small", {}, other.score.toFixed(2))));
  return made(
    "div",
    { id: "mention-card", className: `mention-card ${mention.classList[1]}` },
    row(made("a", { className: "name", href: mention.href, tabIndex: -1 }, title), made("span", { className: "tag" }, `score ${score.toFixed(2)}`)),
    types.length && made("small", {}, types.join(" · ")),
    description && made("p", {}, description),
    why && made("small", {}, why),
    others.length && made("div", { className: "others" }, made("small", {}, "Other candidates"), ...others),
  );
}

function show(mention) {
  clearTimeout(closing);
  if (open?.mention === mention) return;
  close();
  const card = cardOf(mention);
  // Next to the mention, so that Tab reaches the other candidates.
  mention.after(card);
  mention.setAttribute("aria-describedby", card.id);
  const lines = mention.getClientRects();
  const [first, last] = [lines[0], lines[lines.length - 1]];
  const isAbove = last.bottom + card.offsetHeight + 12 > innerHeight && first.top > card.offsetHeight + 12;
  const left = Math.min((isAbove ? first : last).left, document.documentElement.clientWidth - card.offsetWidth - 12);
  card.style.left = `${scrollX + Math.max(12, left)}px`;
  card.style.top = `${scrollY + (isAbove ? first.top - card.offsetHeight - 6 : last.bottom + 6)}px`;
  open = { mention, card };
  light(mention.dataset.concept);
}

function close() {
  const closed = open;
  open = null;
  closed?.mention.removeAttribute("aria-describedby");
  closed?.card.remove();
  light(null);
}

function light(concept) {
  for (const element of results.querySelectorAll(".lit")) element.classList.remove("lit");
  if (!concept) return;
  for (const element of results.querySelectorAll(`[data-concept="${CSS.escape(concept)}"]`)) element.classList.add("lit");
}

function follow({ target }) {
  if (target.matches(".mention")) return show(target);
  clearTimeout(closing);
  if (target.closest(".mention-card")) return;
  if (open) closing = setTimeout(close, LINGER_MS);
  else light(target.closest("tr")?.dataset.concept);
}

document.addEventListener("pointerdown", (event) => (wasOpenAtTouch = event.pointerType !== "touch" || open?.mention === event.target));
document.addEventListener("mouseover", follow);
document.addEventListener("focusin", follow);
results.addEventListener("click", (event) => {
  if (event.target.matches(".mention") && event.detail && !wasOpenAtTouch) event.preventDefault();
});
addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !open) return;
  if (open.card.contains(document.activeElement)) open.mention.focus();
  close();
});
