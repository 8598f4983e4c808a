// Passes the player's input to the engine, and its replies to the screen and to storage.
import { ask, isBusy } from "./engine.js";
import * as screen from "./screen.js";
import * as storage from "./storage.js";
import * as table from "./table.js";

const { $ } = screen;
const NOT_SAVING = "You can play on, but this game will be lost when the page closes.";
const BUTTON_KEYS = { n: "#new", u: "#undo", r: "#redo", h: "#hint", p: "#pause, #resume" };

let latest = null; // the engine's last reply; null while the game is stopped
let saving = true;

async function open(save = readSave()) {
  const reply = await ask("open", save);
  if (reply.damage) return reportDamage(reply.damage, save);
  screen.closeDialogs();
  show(reply);
  if (!reply.phase) screen.showLevels(reply);
}

function readSave() {
  try {
    return storage.read();
  } catch {
    stopSaving("This browser does not let the page save.");
    return null;
  }
}

function stopSaving(why) {
  saving = false;
  screen.warn(`${why} ${NOT_SAVING}`);
}

function keep() {
  if (!saving || !latest?.save) return;
  try {
    storage.write(latest.save);
    screen.warn("");
  } catch (error) {
    if (error instanceof storage.Conflict) reportOtherTab();
    else screen.warn(`The browser's storage is full or locked. ${NOT_SAVING}`);
  }
}

function reportDamage(damage, save) {
  const text = `Your saved game cannot be opened. It has been left as it is.\n\nThe cause: ${damage}`;
  screen.showTrouble(text, {
    "Play without saving": () => {
      stopSaving("The old save is being left alone.");
      open(null);
    },
    "Download it": () => screen.offerFile("golf.json", save),
    "Erase it and start afresh": () => {
      storage.erase();
      open();
    },
  });
}

function reportOtherTab() {
  if (!saving || !latest) return;
  latest = null;
  screen.showTrouble("This game has gone on in another tab.", { "Continue here": () => open() });
}

function show(reply, moved) {
  latest = reply;
  screen.showGame(reply);
  table.draw(reply.picture ?? "", moved);
  if (reply.phase === "won" || reply.phase === "lost") screen.showResult(reply);
  keep();
}

async function act(action, ...args) {
  if (!latest) return;
  document.body.ariaBusy = "true";
  const reply = await ask(action, ...args);
  document.body.ariaBusy = String(isBusy());
  if (!latest) return; // another tab took over meanwhile
  if (action === "deal" && reply.refusal) {
    $("#refusal").textContent = reply.refusal;
    return;
  }
  if (action.startsWith("deal")) screen.closeDialogs();
  const move = action === "move" ? args[0] : undefined;
  show(reply, reply.refusal ? undefined : move);
  if (reply.refusal) table.shake(move);
}

async function tick() {
  if (!latest || $("#pause").disabled || isBusy()) return;
  const reply = await ask("tick");
  if (latest) screen.showMeters((latest = reply));
}

function deal(...request) {
  if (document.body.ariaBusy !== "true") act(...request); // a second tap would lose the first deal
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || $("dialog[open]")) return;
  const key = event.key.toLowerCase();
  if (key in BUTTON_KEYS) $(`:is(${BUTTON_KEYS[key]}):enabled`)?.click();
  else if (key === "d" && !$("#table").inert) act("move", "draw");
  else if (!table.steer(event.key)) return;
  event.preventDefault();
}

table.onMove((move) => act("move", move));
for (const id of ["undo", "redo", "hint", "pause", "resume", "give_up"]) {
  $(`#${id}`).onclick = () => act(id);
}
$("#new").onclick = $("#other").onclick = () => screen.showLevels(latest);
$("#again").onclick = () => deal("deal_again");
$("#levels").onclick = ({ target }) => {
  const level = target.closest("button")?.value;
  if (level) deal("deal", level, $("#number").value);
};
$("#trouble").onclose = () => latest || $("#trouble").open || $("#trouble").showModal();
addEventListener("keydown", onKey);

addEventListener("pagehide", keep);
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) return;
  keep(); // the worker may never answer again
  $("#pause").click();
});
addEventListener("unhandledrejection", ({ reason }) => {
  latest = null;
  screen.showTrouble(`Something went wrong: ${reason.message}`, { Reload: () => location.reload() });
});
storage.watch(reportOtherTab);
setInterval(tick, 250);
ask("describe").then(() => open()); // only now, since another tab may save while Python loads
