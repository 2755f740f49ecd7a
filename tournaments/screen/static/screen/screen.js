// A player's one screen: the table's page, with their tournaments around it. It moves from table to table.
import { showPanel } from "../referee/seat.js";
import { keepScreenOn } from "../table/attention.js";
import { byId, element, redraw, setText } from "../table/dom.js";
import { connection, showTable } from "../table/main.js";
import { callThroughOverlay, closeOverlayUnlessTyping } from "../table/overlay.js";
import { chime, needsTapForSound, speak } from "../table/signals.js";
import { isOver, view } from "../table/view.js";
import { cardElement, whereToGo } from "./card.js";
import { isLeftBehind, newCall, newNotice, tableToOpen } from "./course.js";

/** @typedef {import("./card.js").Card} Card */

/** @type {Card[] | null} */
let cards = null;
// The table last asked for. One that is refused is asked for again only when the cards change.
let asked = "";
// Opening the page takes the seat from another device, but being moved by a new round does not.
let isByOwnAct = true;
let latestKey = "";
/** @type {Card | null} The one whose news is in the overlay's bar, until its heading changes. */
let announced = null;
// Announcements that were in sight between matches. They do not come back over the cards.
const read = new Set();

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (byId(id));
const isSeated = () => !!view.table && !!view.you;
const isPlaying = () => isSeated() && !isOver();
const isWaitingForCalls = () => !!cards && (!cards.length || cards.some((card) => !card.is_over));

/** A page that is out of sight only chimes: the others must not take its player for present. */
function moveOn() {
  const isOpening = !!view.key && !view.table;
  const key = cards && !isOpening && tableToOpen(cards, { key: view.key, isPlaying: isPlaying() });
  if (!key || key === asked || document.hidden) return;
  asked = key;
  connection.transmit({ type: "open", table: key, resume: !isByOwnAct });
  closeOverlayUnlessTyping();
}

/**
 * @param {Card} card
 * @param {"call" | "notice"} sound
 * @param {string} words
 */
function announce(card, sound, words) {
  chime(sound);
  part("stage").scrollTop = 0;
  callThroughOverlay(words);
  announced = card;
}

/** @param {Card[]} fresh */
function takeCards(fresh) {
  const call = cards && newCall(cards, fresh);
  const notice = cards && newNotice(cards, fresh);
  isByOwnAct = cards === null;
  cards = fresh;
  asked = "";
  if (call) {
    const { card, seat, isNewMatch } = call;
    announce(card, seat.has_started ? "call" : "notice", seat.has_started ? whereToGo(seat) : card.heading);
    speak(whereToGo(seat));
    // A score sheet is of no more use once the next table is known, or that there is none.
    if (isNewMatch && card.sheet) closeOverlayUnlessTyping();
  } else if (notice) {
    announce(notice, "notice", notice.heading);
    if (!notice.seat && !notice.table) closeOverlayUnlessTyping();
  } else if (!fresh.some(({ id, heading }) => id === announced?.id && heading === announced.heading)) {
    callThroughOverlay("");
  }
}

/**
 * Over the cards, in the few words that there is room for.
 * @param {Card[]} all
 * @param {Card | undefined} here
 */
function notices(all, here) {
  const elsewhere = all.flatMap((card) =>
    card !== here && card.seat?.has_started ? [element("p.host-notice.notice", `${card.name} · ${whereToGo(card.seat)}`)] : [],
  );
  const announcements = (here ?? all[0])?.announcements ?? [];
  return [
    ...(here ? elsewhere : []),
    ...announcements.map(({ text }, n) =>
      element(
        n || (isPlaying() && read.has(text)) ? "p.host-action.notice" : "p.host-notice.notice",
        element("b", gettext("Announcement")),
        " ",
        text,
      ),
    ),
  ];
}

/** @param {Card[]} all */
function draw(all) {
  const here = all.find(({ table }) => table?.key === view.key);
  const isCancelled = isSeated() && /** @type {{status: string} | null} */ (view.table)?.status === "closed";
  if (here) latestKey = view.key;
  const isAway = !isSeated() || (isOver() && (isCancelled || isLeftBehind(all, view.key, latestKey === view.key)));
  document.body.classList.toggle("between-tables", isAway);
  document.body.classList.toggle("at-latest-table", !!here);
  if (!view.table) document.body.dataset.scene = "none";
  const table = (here ?? (isAway ? all[0] : undefined))?.table ?? null;
  if (table) showTable(isAway ? { ...table, title: all[0].name } : table);
  if (all.length) setText(part("screen-owner"), all[0].owner);
  showPanel(table);
  part("outside-bot-notice").hidden = !(isPlaying() && table?.has_outside_bot);
  part("no-cards").hidden = all.length > 0 || !isAway;
  const shown = isPlaying() ? [] : all;
  redraw(part("screen"), shown, () => shown.map(cardElement));
  if (!document.hidden && !all.some((card) => card.table?.is_live)) {
    for (const { text } of shown.flatMap((card) => card.announcements)) read.add(text);
  }
  setText(part("this-table"), (isPlaying() && table?.title) || "");
  setText(part("last-result"), (isPlaying() && here?.result) || "");
  redraw(part("screen-notices"), [all, !!here, isPlaying()], () => notices(all, here));
  keepScreenOn(isWaitingForCalls());
}

document.addEventListener("table:message", (event) => {
  const { type, cards: fresh } = /** @type {CustomEvent} */ (event).detail;
  if (type === "screen") takeCards(fresh);
  if (!cards || !["screen", "table", "update"].includes(type)) return;
  moveOn();
  draw(cards);
});
document.addEventListener("visibilitychange", () => {
  moveOn();
  // A phone drops its wake lock whenever the page is hidden.
  keepScreenOn();
});
setInterval(() => (part("allow-sound").hidden = !isWaitingForCalls() || isPlaying() || !needsTapForSound()), 250);
part("allow-sound").addEventListener("click", () => setTimeout(() => chime("notice"), 200));
