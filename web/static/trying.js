// Runs the examples of the API's reference.
addEventListener("click", async ({ target }) => {
  if (!target.matches("[data-call]")) return;
  const { call, body } = target.dataset;
  const output = target.nextElementSibling ?? Object.assign(document.createElement("pre"), { tabIndex: 0 });
  output.setAttribute("aria-live", "polite");
  target.after(output);
  try {
    const reply = await fetch(call, body && { method: "POST", body, headers: { "Content-Type": "application/json" } });
    const isJson = reply.headers.get("Content-Type").includes("json");
    const text = isJson ? JSON.stringify(await reply.json(), null, 2) : await reply.text();
    output.textContent = `${reply.status} ${reply.statusText}\n${text}`;
  } catch {
    output.textContent = "The server did not answer. Is it still running?";
  }
});
