// Ties a page's one replay to its keyboard, its address, and whatever the host shows beside it.
import { indexOfEvent, isEvent, isMove } from "./hand.js";
import { Player } from "./player.js";
import { startReview } from "./review.js";
import { captionText } from "./wording.js";

const KEYS = { ArrowLeft: "back", ArrowRight: "forward", ArrowUp: "trick-back", ArrowDown: "trick-forward", Home: "start", End: "end" };
// Safari refuses to change the address more often than about three times a second.
const ADDRESS_DELAY_MS = 350;

const root = document.querySelector("[data-replay]");
const { source } = root.dataset;
const player = new Player(root, onStep);
let addressTimer;

const canRewind = (step) => isMove(step) && !step.taken_back;

function onStep(step, view) {
  const detail = {
    deal: view.hand.deal,
    event: step.seq,
    type: step.type,
    seat: step.seat ?? null,
    isMove: isMove(step),
    canRewind: view.hand.live && canRewind(step),
  };
  fillIn();
  document.dispatchEvent(new CustomEvent("replay:step", { detail }));
  clearTimeout(addressTimer);
  if (source) addressTimer = setTimeout(() => showInAddress(step), ADDRESS_DELAY_MS);
}

function fillIn() {
  const step = player.steps[player.index];
  for (const input of document.querySelectorAll("input[data-replay-event]")) input.value = step.seq;
  for (const input of document.querySelectorAll("input[data-replay-deal]")) input.value = player.view.hand.deal;
  for (const caption of document.querySelectorAll("[data-replay-caption]")) caption.textContent = captionText(step, player.view);
}

function showInAddress(step) {
  const address = new URL(window.location);
  address.searchParams.set("at", step.seq);
  address.searchParams.delete("attempt");
  if (step.type === "Refused") address.searchParams.set("attempt", step.index - indexOfEvent(player.steps, step.seq));
  window.history.replaceState(null, "", address);
}

function firstIndex() {
  const query = new URLSearchParams(window.location.search);
  if (source && query.get("at")) return indexOfEvent(player.steps, Number(query.get("at")), Number(query.get("attempt")));
  return player.view.hand.live || player.view.hand.refused_move ? Infinity : 0;
}

async function refresh() {
  const data = await fetch(source).then((response) => response.json()).catch(() => null);
  document.querySelector("[data-replay-failure]").hidden = data !== null;
  if (data === null) return;
  const step = player.steps[player.index];
  const wasAtEnd = player.index === player.steps.length - 1;
  player.load(data);
  player.goTo(wasAtEnd ? Infinity : isEvent(step) ? indexOfEvent(player.steps, step.seq) : step.index);
  if (!data.live) document.querySelector(".replay-live")?.remove();
}

function showBefore(event) {
  player.goTo(indexOfEvent(player.steps, event - 1));
  root.querySelector(".replay-board").scrollIntoView({ block: "nearest" });
}

/** To the nearest move before (-1) or after (1) that still stands. */
function goToMove(direction) {
  const moves = player.steps.flatMap((step, index) => (canRewind(step) && (index - player.index) * direction > 0 ? [index] : []));
  if (moves.length) player.goTo(direction > 0 ? moves[0] : moves[moves.length - 1]);
}

const review = root.querySelector("[data-review]");
if (review) startReview(review, player.view.hand, showBefore);

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.closest("input:not([type=range]), textarea, select, dialog");
  if (isTyping || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (event.key in KEYS) player.go(KEYS[event.key]);
  else if (event.key === " " && (event.target.closest(".replay-timeline") || !event.target.closest("button:not([data-go]), summary"))) player.toggleAutoplay();
  else return;
  event.preventDefault();
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-replay-refresh]")) refresh();
  const stepper = event.target.closest("[data-replay-move]");
  if (stepper) goToMove(Number(stepper.dataset.replayMove));
  const number = Number(event.target.closest("[data-replay-at]")?.dataset.replayAt);
  // A link to an event that this page does not have is followed like any other.
  if (number >= player.steps[0].seq && number <= player.steps[player.steps.length - 1].seq) {
    event.preventDefault();
    player.goTo(indexOfEvent(player.steps, number));
  }
});

document.addEventListener("replay:refresh", refresh);
document.addEventListener("htmx:load", fillIn);
document.querySelector(".replay-heading [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
player.goTo(firstIndex());
// Once more for the host's scripts, which come later in the page and have only now begun to listen.
document.addEventListener("DOMContentLoaded", () => player.goTo(player.index));
