// The menu, and the host's panel that lives in it. While the menu is shut only the host's notices show.
import { isLastPerson } from "./actions.js";
import { isDialogOpen } from "./dialogs.js";
import { byId, element, redraw } from "./dom.js";
import { openingElement, openingOf } from "./seats.js";
import { chime } from "./signals.js";
import { handDetails, handHeadline } from "./summary.js";
import { isHandLive, isOver, mySeat, nameAt, view } from "./view.js";

const notices = () => [...document.querySelectorAll(".host-notice")];
const seen = new Set();
const putAway = new Set();
let lastHand = [];

function setOpen(open) {
  document.body.classList.toggle("menu-open", open);
  byId("menu-button").setAttribute("aria-expanded", open);
  for (const part of byId("table").children) part.inert = open && !part.matches("#sheet, #backdrop");
  if (open) byId("menu-close").focus();
  else document.activeElement?.blur();
}

// The host replaces its panel as it pleases, so a notice is known by its words, less any running clock.
function wordsOf(notice) {
  const copy = notice.cloneNode(true);
  copy.querySelectorAll("[data-countdown], [data-ends-at]").forEach((clock) => clock.remove());
  return copy.textContent.replace(/\s+/g, " ");
}

function markNotices() {
  for (const notice of notices()) {
    const words = wordsOf(notice);
    notice.classList.toggle("put-away", putAway.has(words));
    if (!seen.has(words)) chime("notice");
    seen.add(words);
  }
}

export function startMenu() {
  byId("menu-button").addEventListener("click", () => setOpen(true));
  for (const closer of document.querySelectorAll("#menu-close, #backdrop, #menu [data-action]")) {
    closer.addEventListener("click", () => setOpen(false));
  }
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !document.body.classList.contains("menu-open") || isDialogOpen()) return;
    setOpen(false);
    byId("menu-button").focus();
  });
  byId("host").addEventListener("click", ({ target }) => {
    const notice = target.closest(".host-notice");
    if (notice && !target.closest("a, button, form, summary")) putAway.add(wordsOf(notice));
    markNotices();
  });
  new MutationObserver(markNotices).observe(byId("host"), { childList: true, subtree: true });
  markNotices();
}

function record() {
  const openings = isHandLive()
    ? [0, 1, 2, 3].map((seat) => [seat, openingOf(seat)]).filter(([, opening]) => opening)
    : [];
  return [
    openings.length > 0 && element("h3", gettext("How this hand began")),
    element(
      "div.openings",
      ...openings.map(([seat, opening]) =>
        element("div", element("b.name", nameAt(seat)), openingElement(opening)),
      ),
    ),
    ...lastHand,
    view.table.commitment &&
      element(
        "details.receipt",
        element("summary", gettext("The hash that seals the shuffle")),
        element("code", view.table.commitment),
      ),
  ];
}

export function drawMenu() {
  const { table, you, hand } = view;
  const seated = !!you && !isOver();
  const playing = seated && table.status === "playing";
  const offered = {
    handOver: playing && !mySeat().autopilot,
    requestLeave: (table.casual ? playing && !isLastPerson() : seated) && !table.leave,
    leave: seated && table.casual,
    concede: seated && !table.casual && !mySeat().conceding,
  };
  for (const control of byId("menu").querySelectorAll("[data-action]"))
    control.hidden = !offered[control.dataset.action];
  // The server drops a hand's summary at the next deal, which is too soon for a slow reader.
  if (table.last_hand)
    lastHand = [element("h3", gettext("The last hand")), element("p", handHeadline()), ...handDetails()];
  redraw(byId("record"), [hand?.deal, hand?.phase, table.last_hand, table.commitment], record);
}
