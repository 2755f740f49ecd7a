import { setServerTime } from "../site/countdown.js";
import { startActions } from "./actions.js";
import { callIfWanted, keepScreenOn, setTitle } from "./attention.js";
import { drawBanners } from "./banners.js";
import { tickClocks } from "./clocks.js";
import { connect, randomHex } from "./connection.js";
import { startDialogs } from "./dialogs.js";
import { byId } from "./dom.js";
import { startKeyboard } from "./keyboard.js";
import { drawMenu, startMenu } from "./menu.js";
import { Moves } from "./moves.js";
import { narrate } from "./narrator.js";
import { startOverlay, yieldsToOuterPage } from "./overlay.js";
import { startPreferences } from "./preferences.js";
import { drawScoreboard } from "./scoreboard.js";
import { drawSeats } from "./seats.js";
import { drawStage } from "./stage.js";
import { mySeat, view } from "./view.js";

const { key, socket: path, signIn } = byId("table").dataset;
view.key = key;
export const connection = connect({ key, path, isSignedIn: !!signIn }, { onMessage, onState });
const actions = startActions(connection);
const moves = new Moves(connection);
let stirred = null;

function onState(link) {
  view.link = link;
  drawBanners(actions);
}

function onMessage(message) {
  if (message.now) setServerTime(message.now);
  if (message.type === "people") Object.assign(view.people, message.people);
  if (message.type === "update") onUpdate(message);
  if (message.type === "table" && message.key !== view.key) changeTable(message.key);
  if (message.type === "screen" && view.link !== "open") onState("open");
  // For the scripts of the table's host.
  document.dispatchEvent(new CustomEvent("table:message", { detail: message }));
}

function changeTable(next) {
  Object.assign(view, { key: next, seq: 0, table: null, hand: null, you: null });
  moves.awaitedSeq = 0;
  delete document.body.dataset.seq;
  byId("toasts").textContent = "";
  drawBanners(actions);
}

/** For a host that moves the page to a table: what the server would have written for it. */
export function showTable({ title, replay }) {
  const shown = byId("table").dataset;
  if (shown.replay === replay && shown.title === title) return;
  Object.assign(shown, { replay, title });
  setTitle(title);
  for (const heading of document.querySelectorAll(".table-title")) heading.textContent = title;
  for (const link of document.querySelectorAll(".replay-link")) Object.assign(link, { href: replay, hidden: false });
}

function onUpdate({ seq, table, hand, you, events }) {
  const news = view.table ? events.filter((event) => event.seq > view.seq) : [];
  Object.assign(view, { seq, table, hand, you, link: "open" });
  drawStage();
  drawBanners(actions);
  drawScoreboard();
  drawSeats(news);
  drawMenu();
  moves.follow();
  narrate(news);
  keepScreenOn();
  stir();
  document.body.dataset.seq = seq;
}

// With this device's randomness in the shuffle, the server alone cannot choose a deal.
// For the first deal it goes with "ready", which spares a round's start a write for each player.
function stir() {
  if (!view.you?.may_stir || !mySeat().ready || stirred === view.table.commitment) return;
  stirred = view.table.commitment;
  connection.command("entropy", { entropy: randomHex(16) });
}

startPreferences(() => moves.draw());
startDialogs();
startMenu();
startOverlay();
startKeyboard(moves);
if (!yieldsToOuterPage(byId("table").dataset)) connection.reopen();
setInterval(() => {
  tickClocks();
  callIfWanted();
}, 200);
