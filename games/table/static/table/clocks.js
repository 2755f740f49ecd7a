// Every clock counts down to a time on the server's clock, because a phone's own may be wrong.
import { formatSeconds, serverNow } from "../site/countdown.js";
import { element, setText } from "./dom.js";
import { view } from "./view.js";

const URGENT_SECONDS = 5;

function secondsUntil(time) {
  return Math.max(0, Math.ceil((time - (view.table?.paused?.at ?? serverNow())) / 1000));
}

export const isUrgent = (time) => secondsUntil(time) <= URGENT_SECONDS;

function show(clock) {
  const until = Number(clock.dataset.until);
  const seconds = secondsUntil(until);
  setText(
    clock,
    clock.classList.contains("dial") && seconds < 100 ? String(seconds) : formatSeconds(seconds),
  );
  clock.classList.toggle("urgent", isUrgent(until));
}

/** Minutes and seconds; or, as a `dial`, bare seconds in a ring. */
export function clockElement(until, { dial = false } = {}) {
  const clock = element(dial ? "span.clock.dial" : "span.clock");
  clock.dataset.until = until;
  clock.setAttribute("role", "timer");
  show(clock);
  return clock;
}

export function tickClocks() {
  document.querySelectorAll(".clock").forEach(show);
}
