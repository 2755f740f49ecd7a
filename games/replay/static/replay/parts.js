// Small pieces that the board, the caption and the timeline share.
import { cardRow } from "../cards/card.js";
import { seatName } from "../cards/words.js";
import { badge, element } from "./dom.js";
import { SEATS } from "./hand.js";
import { autoText, secondsText } from "./wording.js";

export function seatChip(seat) {
  return SEATS.includes(seat) ? element("span", `replay-chip side-${seat % 2}`, seatName(seat)) : null;
}

export function stepBadges(step) {
  return [
    autoText(step) && badge(autoText(step), step.auto === "timeout" ? "error" : "info"),
    step.taken_back && badge(gettext("Taken back"), "warning"),
  ];
}

export function thinkingTime(step, view) {
  if (!view.hand.timed || step.thinking_ms === undefined || step.auto === "bot" || step.auto === "autopilot") return null;
  const time = element("span", "replay-time", secondsText(step.thinking_ms));
  time.title = gettext("Thinking time, without pauses and outages");
  return time;
}

export function attemptedCards(step, view) {
  const shown = step.type === "Refused" && step.cards.length && view.sees(step.seat);
  return shown ? cardRow(step.cards, step.picture.level) : null;
}

/** How a step stands out in the timeline and on the scrubber, if it does. */
export function toneOf(step) {
  if (step.sign) return "sign";
  if (step.type === "Refused") return "refused";
  if (["Ruled", "HandRewound", "HandOverruled", "ResultRevised", "MatchReopened"].includes(step.type)) return "ruling";
  return step.auto === "timeout" || step.type === "Disconnected" ? "trouble" : "";
}
