// Draws the list of related concepts as a graph. d3-force lays it out.
const list = document.querySelector("ul.related");
const LONGEST_LABEL = 26;
const DRAG_DISTANCE = 4;

function drawn(name, attributes, parent) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  parent?.append(element);
  return element;
}

function nodeOf(item, place, svg) {
  const chip = item.querySelector("a");
  const title = chip.textContent;
  const radius = place ? Math.min(13, 4 + Math.log2(1 + Number(item.dataset.pages))) : 16;
  const style = `${chip.classList[2]} ${place ? "" : "centre"}`;
  const element = drawn("a", { href: chip.href, class: style, "aria-label": title }, svg);
  drawn("circle", { r: radius }, element);
  const label = drawn("text", { y: radius + 14 }, element);
  label.textContent = title.length > LONGEST_LABEL ? `${title.slice(0, LONGEST_LABEL - 1)}…` : title;
  const caption = `${title} (${chip.title}). ${item.dataset.description || `Pages that link to it: ${item.dataset.pages}.`}`;
  return { element, caption, radius, half: Math.max(radius, label.getComputedTextLength() / 2) + 6 };
}

// d3's collision is for circles, and a node with its label is a wide box.
function keepApart(nodes, width, height) {
  for (const [place, one] of nodes.entries()) {
    for (const other of nodes.slice(place + 1)) {
      const [dx, dy] = [other.x - one.x, other.y - one.y];
      const overlapX = one.half + other.half - Math.abs(dx);
      const overlapY = one.radius + other.radius + 24 - Math.abs(dy);
      if (overlapX <= 0 || overlapY <= 0) continue;
      const [axis, push] = overlapX < overlapY ? ["x", overlapX * Math.sign(dx)] : ["y", overlapY * Math.sign(dy || 1)];
      if (one.fx == null) one[axis] -= push / 2;
      if (other.fx == null) other[axis] += push / 2;
    }
    one.x = Math.max(one.half - width / 2, Math.min(width / 2 - one.half, one.x));
    one.y = Math.max(one.radius + 4 - height / 2, Math.min(height / 2 - one.radius - 20, one.y));
  }
}

function draw() {
  const width = list.clientWidth;
  const height = Math.min(width < 500 ? 520 : 400, 140 + 26 * list.children.length);
  const viewBox = `${-width / 2} ${-height / 2} ${width} ${height}`;
  const svg = drawn("svg", { class: "graph", viewBox, role: "group", "aria-label": "Graph of related concepts" });
  const caption = Object.assign(document.createElement("p"), { className: "graph-caption" });
  const hint = (caption.textContent = "A line joins two concepts when one’s page links to the other. A larger dot has more links.");
  list.before(svg, caption);

  const links = JSON.parse(list.dataset.links).map(([source, target]) => {
    return { source, target, element: drawn("line", { class: source && target ? "" : "spoke" }, svg) };
  });
  const nodes = [...list.children].map((item, place) => nodeOf(item, place, svg));
  Object.assign(nodes[0], { fx: 0, fy: 0 });
  const oval = (alpha) => {
    for (const node of nodes.slice(1)) {
      const reach = Math.hypot(node.x / (width * 0.36), node.y / (height * 0.3)) || 1;
      node.vx += node.x * (1 / reach - 1) * alpha * 0.25;
      node.vy += node.y * (1 / reach - 1) * alpha * 0.25;
    }
  };
  const simulation = d3
    .forceSimulation(nodes)
    .force("link", d3.forceLink(links).distance(130).strength(0.012))
    .force("charge", d3.forceManyBody().strength(-330))
    .force("oval", oval)
    .force("apart", () => keepApart(nodes, width, height))
    .on("tick", place)
    .stop()
    .tick(300);
  place();

  function place() {
    for (const { element, x, y } of nodes) element.setAttribute("transform", `translate(${x} ${y})`);
    for (const { element, source, target } of links) {
      const ends = { x1: source.x, y1: source.y, x2: target.x, y2: target.y };
      for (const [name, value] of Object.entries(ends)) element.setAttribute(name, value);
    }
  }

  function light(node) {
    const own = links.filter(({ source, target }) => source === node || target === node);
    const near = new Set([node, ...own.flatMap(({ source, target }) => [source, target])]);
    for (const link of links) link.element.classList.toggle("lit", own.includes(link));
    for (const other of nodes) other.element.classList.toggle("dim", Boolean(node) && !near.has(other));
    caption.textContent = node?.caption ?? hint;
  }

  for (const node of nodes) {
    for (const name of ["pointerenter", "focus"]) node.element.addEventListener(name, () => light(node));
    for (const name of ["pointerleave", "blur"]) node.element.addEventListener(name, () => light(null));
    makeDraggable(node, svg, simulation);
  }
  document.querySelector("[data-graph-hint]").hidden = false;
}

function makeDraggable(node, svg, simulation) {
  let start = null;
  let wasDragged = false;
  node.element.addEventListener("pointerdown", (event) => {
    [start, wasDragged] = [event, false];
    node.element.setPointerCapture(event.pointerId);
  });
  node.element.addEventListener("pointermove", ({ clientX, clientY }) => {
    wasDragged ||= Boolean(start) && Math.hypot(clientX - start.clientX, clientY - start.clientY) > DRAG_DISTANCE;
    if (!start || !wasDragged) return;
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
    const box = svg.viewBox.baseVal;
    node.fx = Math.max(box.x + node.half, Math.min(-box.x - node.half, x));
    node.fy = Math.max(box.y + node.radius, Math.min(-box.y - node.radius - 20, y));
    simulation.alpha(0.1).restart();
  });
  node.element.addEventListener("lostpointercapture", () => (start = null));
  node.element.addEventListener("dragstart", (event) => event.preventDefault());
  node.element.addEventListener("click", (event) => wasDragged && event.detail && event.preventDefault());
}

if (list && list.dataset.links !== "[]") draw();
