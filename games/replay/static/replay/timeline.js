// The list of steps, the short list of those worth a look, and their marks on the scrubber.
import { button, element, fill } from "./dom.js";
import { isEvent, isMove } from "./hand.js";
import { attemptedCards, seatChip, stepBadges, thinkingTime, toneOf } from "./parts.js";
import { signText, stepText, trickText } from "./wording.js";

/** Gives the function that marks a step as the present one. */
export function drawTimeline({ timeline, notable, marks, board }, view, goTo) {
  const { steps } = view.hand;
  const rows = steps.map((step) => row(step, view, goTo));
  fill(timeline, ...steps.flatMap((step) => [
    ...(step.leads ? [element("li", "replay-trick", trickText(step.trick))] : []),
    element("li", "", rows[step.index]),
  ]));
  const worthALook = steps.filter((step) => step.sign || step.type === "Refused");
  const goAndShow = (index) => {
    goTo(index);
    board.scrollIntoView({ block: "nearest" });
  };
  notable.hidden = worthALook.length === 0;
  fill(notable.querySelector("ol"), ...worthALook.map((step) => element("li", "", notableRow(step, view, goAndShow))));
  fill(marks, ...steps.filter(toneOf).map((step) => mark(step, steps.length)));
  let current = null;
  return (index) => {
    current?.removeAttribute("aria-current");
    current = rows[index];
    current.setAttribute("aria-current", "step");
    reveal(timeline, current);
  };
}

function row(step, view, goTo) {
  const words = element("span", "replay-words", element("span", "replay-what", stepText(step, view)), attemptedCards(step, view), ...stepBadges(step));
  const made = button(`replay-row ${toneOf(step)}`, () => goTo(step.index), seatChip(step.seat), words, thinkingTime(step, view));
  made.classList.toggle("taken-back", Boolean(step.taken_back));
  made.classList.toggle("passed", step.type === "Passed");
  made.toggleAttribute("data-move", isMove(step));
  if (isEvent(step)) made.dataset.event = step.seq;
  // The arrow keys step through these; Tab should not have to.
  made.tabIndex = -1;
  return made;
}

function notableRow(step, view, goTo) {
  const words = element("span", "replay-words", step.sign ? signText(step) : stepText(step, view));
  const trick = step.trick > 0 && element("span", "replay-time", trickText(step.trick));
  return button(`replay-row ${toneOf(step)}`, () => goTo(step.index), seatChip(step.seat), words, trick);
}

function mark(step, count) {
  const made = element("span", toneOf(step));
  made.style.left = `${(100 * step.index) / Math.max(1, count - 1)}%`;
  return made;
}

/** Scrolls the list alone: scrollIntoView would move a phone's page away from the cards. */
function reveal(list, item) {
  const top = item.offsetTop - list.scrollTop;
  const margin = item.offsetHeight;
  if (top < margin || top + 2 * margin > list.clientHeight) list.scrollTop = item.offsetTop - list.clientHeight / 2;
}
