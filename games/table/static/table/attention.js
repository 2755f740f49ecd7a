// Calls a player back to the phone: at their turn, when their clock is nearly out, for a question,
// and when autopilot has taken over.
import { isUrgent } from "./clocks.js";
import { chime } from "./signals.js";
import { isMyTurn, isOver, mySeat, view } from "./view.js";

const title = document.title;
const lastCalled = {};
let wakeLock = null;

function callOnce(name, occasion) {
  if (occasion && lastCalled[name] !== occasion) chime(name);
  lastCalled[name] = occasion;
}

export function callIfWanted() {
  if (!view.you || view.link !== "open") return;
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
}

/** A phone that goes to sleep leaves the table. Browsers allow this only over HTTPS. */
export function keepScreenOn() {
  if (!view.you || isOver()) {
    wakeLock?.then((lock) => lock?.release());
  } else if (!wakeLock && !document.hidden) {
    wakeLock = navigator.wakeLock?.request("screen").catch(() => null);
    wakeLock?.then((lock) => lock?.addEventListener("release", () => (wakeLock = null)));
  }
}
