// Calls a player back to the phone: at their turn, when their clock is nearly out, for a question,
// and when autopilot has taken over.
import { isUrgent } from "./clocks.js";
import { drawOverlayBar } from "./overlay.js";
import { chime } from "./signals.js";
import { isMyTurn, isOver, mySeat, view } from "./view.js";

const lastCalled = {};
let title = document.title;
let staysOn = false;
let wakeLock = null;

function callOnce(name, occasion) {
  if (occasion && lastCalled[name] !== occasion) chime(name);
  lastCalled[name] = occasion;
}

export function setTitle(text) {
  document.title = title = text;
}

export function callIfWanted() {
  if (!view.you || view.link !== "open") return drawOverlayBar("");
  const { leave, countdown } = view.table;
  const deadline = isMyTurn() && mySeat().deadline;
  const isAsked =
    leave?.waiting_for?.includes(view.you.seat) ||
    (countdown?.kind !== "next_hand" && countdown?.seats.includes(view.you.seat));
  callOnce("turn", deadline);
  callOnce("hurry", deadline && isUrgent(deadline) && deadline);
  callOnce("notice", !!isAsked || mySeat().autopilot === "timeouts");
  const wanted = isMyTurn() ? `● ${gettext("Your turn")}` : title;
  if (document.title !== wanted) document.title = wanted;
  drawOverlayBar(isMyTurn() ? gettext("Your turn") : isAsked ? gettext("The table is waiting for you") : "");
}

/** A phone that goes to sleep leaves the table. Browsers allow this only over HTTPS. */
export function keepScreenOn(evenBetweenMatches = staysOn) {
  staysOn = evenBetweenMatches;
  if (!staysOn && (!view.you || isOver())) {
    wakeLock?.then((lock) => lock?.release());
  } else if (!wakeLock && !document.hidden) {
    wakeLock = navigator.wakeLock?.request("screen").catch(() => null);
    wakeLock?.then((lock) => lock?.addEventListener("release", () => (wakeLock = null)));
  }
}
