// Everything on the page but the table. Whatever comes from a save goes in as text.
export const $ = (selector) => document.querySelector(selector);

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function showFigures(list, figures = {}) {
  const rows = Object.entries(figures).map(([name, figure]) =>
    element("div", element("dt", name), element("dd", figure)),
  );
  $(list).replaceChildren(...rows);
}

export const showMeters = (reply) => showFigures("#meters", reply.meters);

export function showGame(reply) {
  const phase = (document.body.dataset.phase = reply.phase ?? "none");
  const running = phase === "playing" || phase === "stuck";
  $("h1").textContent = reply.title ?? "Golf";
  $("#advice").textContent = reply.refusal ?? reply.advice ?? "";
  $("#table").inert = !running;
  $("#new").disabled = false;
  $("#undo").disabled = !reply.can_undo;
  $("#redo").disabled = !reply.can_redo;
  $("#hint").disabled = $("#pause").disabled = !running;
  $("#resume").disabled = phase !== "paused";
  showMeters(reply);
  if (phase === "paused") $("#resume").focus();
}

export function showLevels(reply) {
  const buttons = reply.levels.map(({ name, title, about, record }) => {
    const parts = [element("b", title), element("i", record), element("small", about)];
    return Object.assign(element("button", ...parts), { type: "button", value: name });
  });
  $("#levels").replaceChildren(...buttons);
  $("#forfeit").hidden = !["playing", "stuck", "paused"].includes(reply.phase);
  $("#number").value = $("#refusal").textContent = "";
  $("#chooser").showModal();
  (buttons.find((button) => button.value === reply.level) ?? buttons[0]).focus();
}

export function showResult(reply) {
  $("#ending h2").textContent = reply.phase === "won" ? "You won!" : "Game over";
  $("#ending h3").textContent = `Your record at ${reply.title}`;
  showFigures("#result", reply.result);
  showFigures("#record", reply.record);
  $("#ending").showModal();
}

/** A line above the table that stays until it is cleared with "". */
export function warn(text) {
  if ($("#warning").textContent !== text) $("#warning").textContent = text;
}

/** Stops the game until the player takes one of the `ways` on, each a label and its action. */
export function showTrouble(text, ways) {
  closeDialogs();
  $("#trouble p").textContent = text;
  const buttons = Object.entries(ways).map(([label, action]) =>
    Object.assign(element("button", label), { onclick: action }),
  );
  $("#trouble menu").replaceChildren(...buttons);
  $("#trouble").showModal();
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

export function offerFile(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(element("a"), { href, download: name }).click();
}
